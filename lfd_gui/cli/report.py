"""What `fit` prints: its figures as JSON or as a table, and its warnings."""

import json
from typing import Any

import numpy as np

from lfd_gui.cli.console import printable
from lfd_gui.cli.figures import Figures
from lfd_gui.document.document import Document
from lfd_gui.document.points import split
from lfd_gui.files.export.exported_fit import ExportedFit
from lfd_gui.files.formats.versions import encode
from lfd_gui.model.catalogue.words import flag_of, words_of
from lfd_gui.model.data.tasks import MANY_CLASSES, TWO_CLASSES
from lfd_gui.model.inference.figures import CAPTIONS
from lfd_gui.model.inference.influence import why_no_influence
from lfd_gui.model.inference.likelihood import (
    CONTRAST,
    EXACT_FIT,
    statistic_name,
)
from lfd_gui.model.parameters import declared
from lfd_gui.model.studies.validation import on_unseen, unseen_rows
from lfd_gui.results import compare_table
from lfd_gui.results.confusion_text import confusion_cells
from lfd_gui.results.judging import judged
from lfd_gui.results.notices import Notice, dropped_rows, notices
from lfd_gui.results.result import Result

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
    found = notices(Result(document, fit, found_run=fit.run, full=True))
    texts = [notice.text + _advice(notice, document) for notice in found if notice.level != "info"]
    return [dropped_rows(dropped), *texts] if dropped else texts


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
    return "\n".join([table, *data.units])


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
