"""The figures that `fit` reports, under the names that its JSON gives them."""

from typing import Any

import numpy as np

from lfd_gui.document.data import Data, RowSet
from lfd_gui.document.labels import class_values, values_as_written
from lfd_gui.document.points import split
from lfd_gui.files.export.exported_fit import ExportedFit, by_output
from lfd_gui.model.catalogue.words import flags_of
from lfd_gui.model.explain.derivation import least_gradient
from lfd_gui.model.inference.figures import fit_figures, variance_inflation
from lfd_gui.model.inference.influence import influence, residuals
from lfd_gui.model.inference.likelihood import (
    WeightTests,
    adjusted_r2,
    contrasts,
    pearson_dispersion,
    weight_tests,
)
from lfd_gui.results.judging import Judgement, judged
from lfd_gui.results.scoring import Scores, confusion_table, root_of, scores

Figures = dict[str, Any]
_SUFFIXES = {RowSet.TRAIN: "", RowSet.VALIDATION: "_val", RowSet.TEST: "_out"}
_OF_EACH_SET = "rmse", "auc", "precision", "recall"


def figures_of(exported: ExportedFit, folds: int | str | None) -> Figures:
    """The fields of `fit --json`. Those that do not apply are left out."""
    fit = exported.fit
    h = None if exported.weightless else exported.hypothesis
    found = scores(exported.document, exported.exact if h else fit, h)
    optional = {
        "classes": _class_values(exported.document.data),
        "confusion": _confusion(exported, found),
        "e_val": found.e_val,
        "e_out": found.e_out,
        "loss_in": _mean_loss(exported, RowSet.TRAIN),
        "loss_val": _mean_loss(exported, RowSet.VALIDATION),
        "loss_out": _mean_loss(exported, RowSet.TEST),
        "e_cv": None if folds is None else exported.e_cv,
        "r2": None if found.r2 is None else found.r2.squeeze(),
        "uncentred": True if found.r2 is not None and not exported.linear.r2_is_centred else None,
        **_set_figures(exported, found),
        "judged": _judged_figures(exported) if exported.judge_by else None,
        **(_whole_fit_figures(exported) if h else {}),
        **(_inference_figures(exported) if h else {}),
        **_cost_figures(exported),
        "rank": exported.linear.rank if h else None,
        "steps": int(fit.run.steps[-1]) if fit.run else None,
        "status": fit.status,
        "distance": fit.run.distance if fit.run else None,
    }
    return {
        "rows": fit.sample.rows,
        "terms": exported.terms if h else None,
        "weights": by_output(h.theta) if h else None,
        "e_in": found.e_in,
    } | {name: value for name, value in optional.items() if value is not None}


def row_figures(exported: ExportedFit) -> Figures:
    """The fields of `--diagnostics`: a figure for each training row."""
    fit = exported.fit
    misses = residuals(fit.settings, exported.h(fit.sample.x), fit.sample.y)
    found = {"residuals": by_output(misses)}
    if not exported.weightless and (rows := influence(exported.linear)):
        found["leverage"] = by_output(rows.leverage)
        found["cooks_distance"] = by_output(rows.cooks_distance)
    if not exported.weightless:
        found["vif"] = variance_inflation(exported.exact)
    return found


def compared_figures(exported: ExportedFit) -> Figures:
    """The field of `--compare`: the other models and then the present one, on the same rows."""
    models = []
    for model in exported.compared.models:
        found = {name: v for name, v in model.figures._asdict().items() if v not in (None, "")}
        if model.nested:
            place, test = model.nested
            found["nested"] = {"against": place, **test._asdict()}
        models.append({"inputs": model.inputs, "flags": flags_of(model.settings), **found})
    return {"compare": models}


def _class_values(data: Data) -> list[str | float | None] | None:
    """The negative class, which is None if it is several values, and the positive; or many."""
    if not data.labels:
        return None
    if data.labels.more:
        return list(values_as_written(data))
    column = data.table[data.outputs[0]]
    positive, negative = data.labels.positive, data.labels.negative
    others = set(class_values(column).values()) - {positive}
    if negative is None and len(others) == 1:
        negative = others.pop()
    levels = column.levels
    values = negative, positive
    return [levels[int(value)] if levels and value is not None else value for value in values]


def _confusion(exported: ExportedFit, found: Scores) -> list[list[int]] | None:
    """The training rows of each true class, by the class called, in the order of `classes`."""
    if counts := found.confusion_in:
        return [
            [counts.true_negative, counts.false_positive],
            [counts.false_negative, counts.true_positive],
        ]
    sample = exported.fit.sample
    return confusion_table(exported.h(sample.x), sample.y).tolist() if exported.classes else None


def _cost_figures(exported: ExportedFit) -> Figures:
    """J and ∇J at the reported weights, in the scaled units that the solver works in."""
    if found := exported.fit.margins:
        return {
            "cost": found.primal,
            "dual": found.dual,
            "gap": found.gap,
            "support_vectors": len(found.support),
            "margin": found.margin,
        }
    if exported.weightless:
        return {"support_vectors": len(exported.expansion.vectors)} if exported.expansion else {}
    if exported.fit.why_no_one_cost:
        return {}
    h = exported.hypothesis
    with np.errstate(over="ignore", invalid="ignore"):
        gradient = least_gradient(exported.exact, h.scaled)
    return {"cost": exported.exact.cost_of(h), "gradient": by_output(gradient)}


def _inference_figures(exported: ExportedFit) -> Figures:
    differences = contrasts(exported.exact, exported.hypothesis)
    of_softmax = {} if differences is None else {"contrasts": differences.T[1:]}
    if not (tests := weight_tests(exported.exact)):
        return of_softmax
    if of_softmax:
        tests = WeightTests(*(each[:, 1:] for each in tests))
    adjusted = adjusted_r2(exported.exact)
    dispersion = pearson_dispersion(exported.linear)
    tested = not np.isnan(tests.t_values).all()
    return of_softmax | {
        "dispersion": None if dispersion is None else dispersion.squeeze(),
        "adjusted_r2": None if adjusted is None else adjusted.squeeze(),
        "std_errors": by_output(tests.std_errors),
        "t_values": by_output(tests.t_values) if tested else None,
        "p_values": by_output(tests.p_values) if tested else None,
        "intervals": np.stack([by_output(tests.low), by_output(tests.high)], axis=-1),
    }


def _whole_fit_figures(exported: ExportedFit) -> Figures:
    found = fit_figures(exported.exact)._asdict()
    return {name: values.squeeze() for name, values in found.items() if values is not None}


def _set_figures(exported: ExportedFit, found: Scores) -> Figures:
    """For each set: the root of the error of a curve, or how well the classes are told apart."""
    if exported.classes:
        return _by_set(judged(exported.document, exported.h))
    errors = {"rmse": found.e_in, "rmse_val": found.e_val, "rmse_out": found.e_out}
    return {name: root_of(error) for name, error in errors.items()}


def _judged_figures(exported: ExportedFit) -> Figures:
    found = judged(exported.document, exported.h, exported.judge_by)
    errors = {f"e{_SUFFIXES[part] or '_in'}": each.error for part, each in found.items()}
    return {"column": exported.judge_by, **errors, **_by_set(found)}


def _by_set(found: dict[RowSet, Judgement]) -> Figures:
    return {
        name + _SUFFIXES[part]: value
        for part, each in found.items()
        for name, value in each.figures.items()
        if name in _OF_EACH_SET and value is not None
    }


def _mean_loss(exported: ExportedFit, part: RowSet) -> float | None:
    """The mean of ℓ over one set, with no penalty. None if the set is empty."""
    points = split(exported.document.data)[part]
    if not len(points):
        return None
    loss = exported.fit.settings.loss if exported.weightless else exported.linear.loss
    with np.errstate(over="ignore", invalid="ignore"):
        losses = loss.value(exported.signal(points.x), exported.fit.settings.targets(points.y))
        return float(np.mean(losses.sum(axis=1) if exported.classes else losses))
