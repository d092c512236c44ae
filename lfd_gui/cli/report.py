"""What `fit` prints: its figures as JSON or as a table, and its warnings."""

import json
from typing import Any

import numpy as np

from lfd_gui.cli.console import printable
from lfd_gui.cli.model_options import flag_of
from lfd_gui.document.analysis.notices import Notice, dropped_rows, notices
from lfd_gui.document.data.points import split
from lfd_gui.document.document import Document, RowSet
from lfd_gui.document.export.exported_fit import ExportedFit, by_output
from lfd_gui.document.formats.versions import encode
from lfd_gui.document.result import Result, scores
from lfd_gui.model.catalogue.words import words_of
from lfd_gui.model.inference import standard_errors
from lfd_gui.model.parameters import declared

Figures = dict[str, Any]
_CAPTIONS = {
    "rows": "rows",
    "rank": "rank",
    "e_in": "E_in",
    "e_val": "E_val",
    "e_out": "E_out",
    "e_cv": "E_cv",
    "loss_in": "mean loss, training",
    "loss_val": "mean loss, validation",
    "loss_out": "mean loss, test",
    "r2": "R²",
    "status": "outcome",
    "steps": "steps",
    "distance": "distance from optimum",
}


def figures(exported: ExportedFit, folds: int | str | None) -> Figures:
    """The fields of `fit --json`. Those that do not apply are left out."""
    fit = exported.fit
    h = None if exported.local else exported.hypothesis
    found = scores(exported.document, fit, h)
    errors = standard_errors(exported.linear) if h and not fit.run else None
    optional = {
        "e_val": found.e_val,
        "e_out": found.e_out,
        "loss_in": _mean_loss(exported, RowSet.TRAIN),
        "loss_val": _mean_loss(exported, RowSet.VALIDATION),
        "loss_out": _mean_loss(exported, RowSet.TEST),
        "e_cv": None if folds is None else _cross_validated(exported, folds),
        "r2": None if found.r2 is None else found.r2.squeeze(),
        "std_errors": None if errors is None else by_output(errors),
        **(_cost_figures(exported) if h else {}),
        "rank": fit.rank,
        "steps": fit.steps,
        "status": fit.status,
        "distance": fit.run.distance if fit.run else None,
    }
    return {
        "rows": fit.sample.rows,
        "terms": exported.terms if h else None,
        "weights": by_output(h.theta) if h else None,
        "e_in": found.e_in,
    } | {name: value for name, value in optional.items() if value is not None}


def as_json(figures: Figures) -> str:
    """In ASCII, which every console can carry."""
    return json.dumps(json.loads(encode(figures)))


def as_table(exported: ExportedFit, figures: Figures) -> str:
    data, settings = exported.document.data, exported.fit.settings
    facts = [
        [caption, _shown(figures[name])] for name, caption in _CAPTIONS.items() if name in figures
    ]
    if classes := exported.classes:
        facts.insert(0, ["classes", "{} is +1, {} is -1".format(*classes.names)])
    if exported.local:
        facts.insert(0, ["τ", _shown(exported.local.tau)])
    else:
        automatic = exported.linear.automatic()
        for name, param in declared(type(settings.loss)).items():
            facts.append([param.label, _shown(automatic[name])])
    if settings.solver.has("alpha"):
        facts.append(["α", _shown(exported.run.rates[0])])
    if settings.solver.descends:
        facts.append([f"J ({settings.cost})", _shown(exported.run.costs[-1])])
        facts.append(["∇J", _shown(np.ravel(figures["gradient"]))])
    heading = f"{', '.join(data.outputs)} from {', '.join(data.inputs)} ({exported.which})"
    blocks = [printable(heading)]
    if not exported.local:
        blocks += [_weights(exported, figures, output) for output in range(len(data.outputs))]
    return "\n\n".join([*blocks, _aligned(facts)])


def warnings(exported: ExportedFit) -> list[str]:
    document, fit = exported.document, exported.fit
    dropped = split(document.data).dropped
    found = notices(Result(document, fit, run=fit.run, full=True))
    return [dropped_rows(dropped)] * bool(dropped) + [
        notice.text + _advice(notice, document) for notice in found if notice.level != "info"
    ]


def _cost_figures(exported: ExportedFit) -> Figures:
    """J and ∇J at the reported weights, in the scaled units that the solver works in."""
    J, theta = exported.linear.objective, exported.hypothesis.scaled
    with np.errstate(over="ignore", invalid="ignore"):
        cost = J.factor * (J.summed_loss(exported.hypothesis) + J.penalty.value(theta).sum())
        return {"cost": float(cost), "gradient": by_output(J.gradient(theta))}


def _mean_loss(exported: ExportedFit, part: RowSet) -> float | None:
    """The mean of ℓ over one set, with no penalty. None if the set is empty."""
    points = split(exported.document.data)[part]
    if not len(points):
        return None
    loss = exported.fit.settings.loss if exported.local else exported.linear.objective.loss
    with np.errstate(over="ignore", invalid="ignore"):
        return float(np.mean(loss.value(exported.signal(points.x), points.y)))


def _cross_validated(exported: ExportedFit, folds: int | str) -> float:
    from lfd_gui.model.studies.validation import cross_validate

    count = folds if isinstance(folds, int) else None
    return cross_validate(exported.fit.sample, exported.fit.settings, count)


def _weights(exported: ExportedFit, figures: Figures, output: int) -> str:
    h, data, digits = exported.hypothesis, exported.document.data, exported.digits
    title = f"weight for {data.outputs[output]}" if len(data.outputs) > 1 else "weight"
    columns = {title: (h.theta[:, output], digits)}
    if exported.fit.run:
        name = exported.linear.objective.solution_name
        columns[name] = exported.linear.objective.exact_solution.theta[:, output], digits
    if exported.fit.settings.scale != "none":
        columns["scaled"] = h.scaled[:, output], digits
    if "std_errors" in figures:
        columns["std. error"] = np.atleast_2d(figures["std_errors"])[output], 6
    has_dates = any(data.table[name].kind == "date" for name in data.inputs)
    rows = [
        [term, *(f"{values[j]: .{precision}g}" for values, precision in columns.values())]
        for j, term in enumerate(exported.terms)
    ]
    table = _aligned([["term", *(f" {name}" for name in columns)], *rows])
    return table + "\nDates count days since 1970-01-01." * has_dates


def _shown(value: Any) -> str:
    if isinstance(value, str | int):
        return str(value)
    return ", ".join(f"{number:.10g}" for number in np.atleast_1d(value))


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
