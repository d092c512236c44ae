"""What `fit` prints: its figures as JSON or as a table, and its warnings."""

import json
from typing import Any

import numpy as np

from lfd_gui.cli.console import printable
from lfd_gui.document.document import Data, Document, RowSet
from lfd_gui.document.labels import class_values, values_as_written
from lfd_gui.document.points import split
from lfd_gui.files.export.exported_fit import ExportedFit, by_output
from lfd_gui.files.formats.versions import encode
from lfd_gui.model.catalogue.words import flag_of, flags_of, words_of
from lfd_gui.model.data.column_type import units_of
from lfd_gui.model.data.tasks import MANY_CLASSES, TWO_CLASSES
from lfd_gui.model.explain.derivation import least_gradient
from lfd_gui.model.inference.figures import CAPTIONS, fit_figures, variance_inflation
from lfd_gui.model.inference.influence import influence, residuals, why_no_influence
from lfd_gui.model.inference.likelihood import (
    CONTRAST,
    EXACT_FIT,
    WeightTests,
    adjusted_r2,
    contrasts,
    pearson_dispersion,
    statistic_name,
    weight_tests,
)
from lfd_gui.model.parameters import declared
from lfd_gui.model.studies.validation import on_unseen, unseen_rows
from lfd_gui.results import compare_table
from lfd_gui.results.confusion_text import confusion_cells
from lfd_gui.results.judging import Judgement, judged
from lfd_gui.results.notices import Notice, dropped_rows, notices
from lfd_gui.results.result import Result
from lfd_gui.results.scoring import Scores, confusion_table, root_of, scores

Figures = dict[str, Any]
_SUFFIXES = {RowSet.TRAIN: "", RowSet.VALIDATION: "_val", RowSet.TEST: "_out"}
_CAPTIONS = {
    "rows": "rows",
    "rank": "rank",
    "e_in": "E_in",
    "e_val": "E_val",
    "e_out": "E_out",
    "e_cv": "E_cv",
    "rmse": "√E_in, in y’s units",
    "rmse_val": "√E_val",
    "rmse_out": "√E_out",
    "loss_in": "mean loss, training",
    "loss_val": "mean loss, validation",
    "loss_out": "mean loss, test",
    "r2": "R²",
    "adjusted_r2": "adjusted R²",
    "dispersion": "dispersion",
    **CAPTIONS,
    "sigma": "residual std. error",  # a console may not join a hat to its letter
    **{
        name + suffix: caption + of_set
        for suffix, of_set in (("", ""), ("_val", ", validation"), ("_out", ", test"))
        for name, caption in (("auc", "AUC"), ("precision", "precision"), ("recall", "recall"))
    },
    "support_vectors": "support vectors",
    "margin": "margin",
    "dual": "dual",
    "gap": "duality gap",
    "status": "outcome",
    "steps": "steps",
    "distance": "distance from optimum",
}


def figures(exported: ExportedFit, folds: int | str | None) -> Figures:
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


def row_warnings(exported: ExportedFit) -> list[str]:
    """Why `--diagnostics` gives only residuals, if it does."""
    reason = exported.fit.why_no_weights or why_no_influence(exported.linear)
    return [f"No leverage or Cook’s distance: {reason}."] if reason else []


def as_json(figures: Figures) -> str:
    """The figures as JSON in ASCII, which every console can carry."""
    return json.dumps(json.loads(encode(figures)))


def as_table(exported: ExportedFit, figures: Figures) -> str:
    data = exported.document.data
    settings = exported.fit.settings
    captions = {name: caption for name, caption in _CAPTIONS.items() if name in figures}
    if "r2" in figures:
        captions = {n: c.replace("R²", exported.linear.r2_name) for n, c in captions.items()}
    facts = [[caption, _shown(figures[name])] for name, caption in captions.items()]
    if (classes := exported.classes) and settings.task == TWO_CLASSES:
        facts.insert(0, ["classes", "{} is +1, {} is -1".format(*classes.names)])
    if exported.local:
        facts.insert(0, ["τ", _shown(exported.local.tau)])
    elif exported.fit.margins:
        facts.append(["J", _shown(figures["cost"])])
    elif not exported.weightless:
        automatic = [
            exported.linear.automatic(output) for output in range(exported.fit.sample.outputs)
        ]
        for name, param in declared(type(settings.loss)).items():
            facts.append([param.label, _shown([values[name] for values in automatic])])
    if settings.solver.has("alpha"):
        facts.append(["α", _shown(exported.run.rates[0])])
    if exported.fit.run and "cost" in exported.run.figures:
        facts.append([f"J ({settings.cost})", _shown(exported.run.costs[-1])])
        facts.append(["∇J", _shown(np.ravel(figures["gradient"]))])
    heading = f"{', '.join(data.outputs)} from {', '.join(data.inputs)} ({exported.which})"
    blocks = [printable(heading)]
    if not exported.weightless:
        blocks += [
            _weights(exported, figures, output) for output in range(exported.fit.sample.outputs)
        ]
    blocks.append(_aligned(facts))
    if settings.task.kind == MANY_CLASSES:
        for part, each in judged(exported.document, exported.h).items():
            header, counts = confusion_cells(each, exported.signal_names, part.word)
            blocks.append(_aligned([header, *([_rounded(c) for c in row] for row in counts)]))
    if against := figures.get("judged"):
        rows = [
            [caption, _shown(against[name])]
            for name, caption in _CAPTIONS.items()
            if name in against
        ]
        blocks.append(_aligned([["judged against", against["column"]], *rows]))
    if "compare" in figures:
        header, models = compare_table.cells(exported.document, exported.compared)
        table = _aligned(
            [header, *(["" if c is None else _shown(c) for c in row] for row in models)]
        )
        blocks.append(f"{table}\n{printable(compare_table.notes(exported.compared))}")
    if "residuals" in figures:
        blocks += [
            _rows(exported, figures, output) for output in range(exported.fit.sample.outputs)
        ]
    return "\n\n".join(blocks)


def fold_warnings(exported: ExportedFit, folds: int | str) -> list[str]:
    count = folds if isinstance(folds, int) else None
    return on_unseen(unseen_rows(exported.fit.sample, count, exported.fit.settings.seed))


def warnings(exported: ExportedFit) -> list[str]:
    document = exported.document
    fit = exported.fit
    dropped = split(document.data).dropped
    found = notices(Result(document, fit, run=fit.run, full=True))
    texts = [notice.text + _advice(notice, document) for notice in found if notice.level != "info"]
    return [dropped_rows(dropped), *texts] if dropped else texts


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
        if name in _CAPTIONS and value is not None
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


def _weights(exported: ExportedFit, figures: Figures, output: int) -> str:
    h = exported.hypothesis
    data = exported.document.data
    digits = exported.digits
    names = exported.signal_names
    title = f"weight for {names[output]}" if len(names) > 1 else "weight"
    columns = {title: (h.theta[:, output], digits)}
    if exported.fit.run:
        name = exported.linear.solution_name
        columns[name] = exported.exact.solution.theta[:, output], digits
    if exported.fit.settings.scale != "none":
        columns["scaled"] = h.scaled[:, output], digits
    tested = output - ("contrasts" in figures)  # the first class is what the others are set against
    if "std_errors" in figures and tested >= 0:
        if "contrasts" in figures:
            columns[CONTRAST] = figures["contrasts"][tested], digits
        columns["std. error"] = np.atleast_2d(figures["std_errors"])[tested], 6
    if "t_values" in figures and tested >= 0:
        statistic = statistic_name(exported.linear)
        columns[statistic] = np.atleast_2d(figures["t_values"])[tested], 4
        columns["p"] = np.atleast_2d(figures["p_values"])[tested], 3
    if "vif" in figures:
        constant = [np.nan] * exported.fit.settings.intercept
        columns["VIF"] = np.append(constant, figures["vif"]), 4
    rows = [
        [
            term,
            *(
                f"{values[j]: .{precision}g}".replace("nan", "")
                for values, precision in columns.values()
            ),
        ]
        for j, term in enumerate(exported.terms)
    ]
    table = _aligned([["term", *(f" {name}" for name in columns)], *rows])
    if "std_errors" in figures and "t_values" not in figures:
        table += f"\n{EXACT_FIT}"
    return "\n".join([table, *units_of(data.table.types(data.inputs + data.outputs))])


def _rows(exported: ExportedFit, figures: Figures, output: int) -> str:
    data = exported.document.data
    titles = {
        "residuals": f"residual of {exported.signal_names[output]}",
        "leverage": "leverage",
        "cooks_distance": "Cook's distance",
    }
    names = [name for name in titles if name in figures]
    columns = [np.atleast_2d(figures[name])[output] for name in names]
    rows = [
        [str(row + 1), *(f"{value: .6g}" for value in values)]
        for row, *values in zip(split(data).train.rows, *columns, strict=True)
    ]
    return _aligned([["row", *(f" {titles[name]}" for name in names)], *rows])


def _shown(value: Any) -> str:
    if isinstance(value, str | int):
        return str(value)
    return ", ".join(f"{number:.10g}" for number in np.atleast_1d(value))


def _rounded(cell: str | float | None) -> str:
    return cell if isinstance(cell, str) else "" if cell is None else f"{cell:.4g}"


def _aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
    return "\n".join(printable("".join(map(str.ljust, row, widths))).rstrip() for row in rows)


def _advice(notice: Notice, document: Document) -> str:
    """The window's one-click remedies, as flags."""
    ways = [_as_flags(document, remedy[1](document)) for remedy in notice.remedies if remedy]
    return f" Try {' or '.join(filter(None, ways))}." if any(ways) else ""


def _as_flags(before: Document, after: Document) -> str:
    old, new = words_of(before.settings), words_of(after.settings)
    return " ".join(
        f"without {flag_of(word)}" if value is None else f"{flag_of(word)} {value}"
        for word, value in new.items()
        if value != old.get(word, value)
    )
