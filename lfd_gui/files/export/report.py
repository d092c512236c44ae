"""The present work as one HTML page, which needs no other file and runs no script."""

import shlex
from collections.abc import Sequence
from html import escape

import numpy as np

from lfd_gui.document.computing import column_flags, on_undefined, on_unpredicted, rows_named
from lfd_gui.document.data import Data, RowSet
from lfd_gui.document.points import split
from lfd_gui.files.export import report_plots
from lfd_gui.files.export.cost import cost_in_words
from lfd_gui.files.export.exported_fit import ExportedFit
from lfd_gui.model.catalogue.models import model_name, named_models
from lfd_gui.model.catalogue.words import flags_of
from lfd_gui.model.data.notes import listed, quoted
from lfd_gui.model.data.tasks import MANY_CLASSES
from lfd_gui.model.inference import caveats, likelihood
from lfd_gui.model.inference.figures import CAPTIONS, fit_figures, variance_inflation
from lfd_gui.model.parameters import changed, declared
from lfd_gui.model.solvers import Direct
from lfd_gui.model.support.number_text import number
from lfd_gui.results.compare_table import Cell, cells, notes
from lfd_gui.results.confusion_text import confusion_cells
from lfd_gui.results.equation import equation_of
from lfd_gui.results.judging import SETS, Judgement, judged
from lfd_gui.results.wording import counted, model_title

_MOST_PLOTTED = 6  # outputs
_SET_TITLES = {
    "rmse": "its root, in y’s units",
    "auc": "AUC",
    "false_positive_rate": "FP rate",
}
_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ font: 15px/1.5 system-ui, sans-serif; color: #1c232b; background: #fff;
       max-width: 800px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }}
h1 {{ font-size: 1.6em; line-height: 1.25 }}
h2 {{ font-size: 1.15em; margin-top: 1.8em; border-bottom: 1px solid #ccd3db; break-after: avoid }}
table {{ border-collapse: collapse; margin: .8em 0; font-size: .9em;
        font-variant-numeric: tabular-nums }}
th, td {{ padding: .15em 0 .15em .75em; text-align: right; white-space: nowrap }}
th {{ color: #66717e; font-weight: normal; border-bottom: 1px solid #ccd3db }}
th:first-child, td:first-child {{ padding-left: 0; text-align: left; white-space: normal }}
pre, .equation {{ background: #f3f5f8; padding: .7em 1em; white-space: pre-wrap }}
.equation span, .key {{ display: inline-block }}
figure {{ display: inline-block; width: 100%; margin: .5em 0; vertical-align: top;
         break-inside: avoid }}
figcaption {{ font-size: .87em; color: #66717e }}
.key {{ margin-left: .6em }}
svg text {{ font-size: 12px; fill: #3d4854 }}
</style>
</head>
<body>
<h1>{title}</h1>
{body}
</body>
</html>
"""


def as_report(exported: ExportedFit) -> bytes:
    data = exported.document.data
    found = judged(exported.document, exported.h)
    outputs = range(min(len(data.outputs), _MOST_PLOTTED))
    sections = {
        "Data": _data(exported),
        "Model": _model(exported),
        "Weights": [] if exported.weightless else _weights(exported),
        "Figures": _figures(exported, found),
        "Fit": [plot for output in outputs for plot in report_plots.fit_plots(exported, output)],
        "Diagnostics": _diagnostics(exported, found, outputs),
        "Compare": _comparison(exported),
        "To reproduce it": _reproduction(exported),
    }
    body = [
        line for name, lines in sections.items() if lines for line in (f"<h2>{name}</h2>", *lines)
    ]
    title = f"{data.title}: {listed(data.outputs)} from {listed(data.inputs)}"
    return _PAGE.format(title=escape(title), body="\n".join(body)).encode()


def command_of(exported: ExportedFit) -> list[str]:
    """The words of the command that gives this fit: from the data's file, or a saved document."""
    data = exported.document.data
    settings = exported.fit.settings
    if exported.record is None and exported.fit.run:
        settings = changed(settings, solver=Direct())
    elif exported.step is not None and exported.record != exported.run.reported():
        settings = settings.with_value("steps", exported.step)
    more = [] if exported.judge_by is None else ["--judge-by", exported.judge_by]
    more += [] if exported.folds is None else ["--folds", str(exported.folds)]
    more += [] if exported.repeats == 1 else ["--repeats", str(exported.repeats)]
    if data.origin is None or data.flags is None:
        if settings != exported.fit.settings:
            more += (
                ["--solver", "direct"] if exported.step is None else ["--steps", str(exported.step)]
            )
        return ["lfd-gui", "fit", f"{data.title}.lfd", *more]
    words = [data.origin.file, *data.flags, *column_flags(data.table)]
    words += ["-x", *data.inputs, "-y", *data.outputs]
    if classes := exported.classes:
        words += classes.flags
    for pin in exported.document.pins:
        inputs = [] if pin.inputs == data.inputs else ["-x", *pin.inputs]
        if pin.step is None:  # the command compares only optima
            more += ["--compare", shlex.join(inputs + flags_of(pin.settings))]
    return ["lfd-gui", "fit", *words, *flags_of(settings), *more]


def _data(exported: ExportedFit) -> list[str]:
    data = exported.document.data
    parts = split(data)
    source = f"the file {quoted(data.origin.file)}" if data.origin else quoted(data.title)
    edited = ", as edited in lfd-gui" if data.origin and data.flags is None else ""
    rows = counted(len(data.table), "row")
    counts = [f"{len(parts[part]):,} for {word}" for part, word in SETS.items() if len(parts[part])]
    sentences = [
        f"The data is {source}{edited}. It has {rows}: {', '.join(counts)}.",
        *([f"Credit: {data.credit}"] if data.credit else []),
        *_left_out(data),
    ]
    return list(map(_paragraph, sentences))


def _left_out(data: Data) -> list[str]:
    table = data.table
    unused = np.ones(len(table), bool)
    unused[split(data).rows] = False
    if not unused.any():
        return ["No row is left out."]
    sentences = [f"Left out: {counted(int(unused.sum()), 'row')}."]
    for name in table.raw(data.inputs + data.outputs):
        if (rows := np.isnan(table[name].values)).any():
            sentences.append(f"{quoted(name)} is missing in {rows_named(rows, most=30)}.")
    sentences += [*on_undefined(data), *split(data).unseen]
    if data.labels and data.labels.negative is not None:
        values = table[data.outputs[0]].values
        others = ~np.isin(values, data.labels.values) & ~np.isnan(values)
        sentences += (
            [f"{'No' if data.labels.more else 'Neither'} class holds {rows_named(others)}."]
            if others.any()
            else []
        )
    return [" ".join(sentences)]


def _model(exported: ExportedFit) -> list[str]:
    fit = exported.fit
    data = exported.document.data
    title = model_title(fit.settings)
    model = named_models(fit.settings.task).get(model_name(fit.settings))
    if model and not title.startswith(model.title):
        title = f"{model.title}, {title}"
    lines = [_paragraph(f"{title} ({exported.which}).")]
    keys = []
    for output in () if exported.weightless else range(fit.sample.outputs):
        pieces, key = equation_of(exported.linear, exported.hypothesis, data, output)
        pieces = [f"For {data.outputs[output]}:", *pieces] if len(data.outputs) > 1 else pieces
        spans = " ".join(f"<span>{escape(piece)}</span>" for piece in pieces)
        lines.append(f'<p class="equation">{spans}</p>')
        keys += [f"{line}." for line in key.splitlines()]
    has_constants = fit.settings.penalised or declared(type(fit.settings.loss))
    cost = cost_in_words(exported) if has_constants or fit.margins else []
    sentences = [*keys, *([" ".join(cost) + "."] if cost else []), *exported.notes]
    if found := fit.margins:
        support = counted(len(found.support), "support vector")
        sentences.append(f"It has {support}, and a margin of {number(found.margin)}.")
    sentences += [*exported.warnings, *caveats.all_of(fit), *on_unpredicted(data, fit.settings)]
    return [*lines, _paragraph(" ".join(dict.fromkeys(sentences)))]


def _weights(exported: ExportedFit) -> list[str]:
    outputs = exported.signal_names
    fit = exported.optimum if exported.record is None else exported.linear
    tests = likelihood.weight_tests(fit)
    header = ["weight"]
    columns = [exported.hypothesis.theta]
    if tests and (contrasts := likelihood.contrasts(fit, exported.hypothesis)) is not None:
        header.append(likelihood.CONTRAST)
        columns.append(contrasts)
    if tests:
        header += ["std. error", likelihood.statistic_name(fit), "p", "2.5%", "97.5%"]
        columns += tests
    vif = [None] * fit.features.intercept + variance_inflation(fit).tolist()
    lines = []
    for output, name in enumerate(outputs):
        figures = (each[:, output].tolist() for each in columns)
        rows = list(zip(exported.terms, *figures, vif, strict=True))
        lines.append(
            _table([f"term, for {name}" if len(outputs) > 1 else "term", *header, "VIF"], rows, 4)
        )
    if not tests:
        lines.append(_paragraph(f"There are no standard errors: {likelihood.why_no_errors(fit)}."))
    elif likelihood.exact_outputs(fit).any():
        lines.append(_paragraph(likelihood.EXACT_FIT))
    return lines


def _figures(exported: ExportedFit, found: dict[RowSet, Judgement]) -> list[str]:
    lines = [_by_set(exported, found, "rows")]
    if exported.judge_by is not None:
        against = judged(exported.document, exported.h, exported.judge_by)
        lines.append(_by_set(exported, against, f"against {exported.judge_by}"))
    whole = {}
    if not exported.weightless:
        fit = exported.optimum if exported.record is None else exported.linear
        whole = {
            fit.r2_name: fit.r2_of(exported.hypothesis),
            f"adjusted {fit.r2_name}": likelihood.adjusted_r2(fit),
            **{CAPTIONS[name]: values for name, values in fit_figures(fit)._asdict().items()},
            "dispersion": likelihood.pearson_dispersion(fit),
        }
    if whole := {name: values for name, values in whole.items() if values is not None}:
        rows = list(zip(exported.document.data.outputs, *whole.values(), strict=True))
        lines.append(_table(["output", *whole], rows))
    if exported.folds is not None:
        error = exported.e_cv
        way = "leaving one out" if exported.folds == "loo" else f"{exported.folds} folds"
        way += f" in each of {exported.repeats} shuffles" if exported.repeats > 1 else ""
        lines.append(_paragraph(f"The cross-validated error, by {way}, is {number(error)}."))
    return lines


def _by_set(exported: ExportedFit, found: dict[RowSet, Judgement], corner: str) -> str:
    titles = _SET_TITLES | {"error": exported.fit.settings.task.error_name}
    names = next((each.figures for each in found.values()), {})
    rows = [[SETS[part], *each.figures.values()] for part, each in found.items()]
    return _table([corner, *(titles.get(name, name) for name in names)], rows)


def _diagnostics(
    exported: ExportedFit, found: dict[RowSet, Judgement], outputs: range
) -> list[str]:
    if exported.fit.settings.task.kind == MANY_CLASSES:
        classes = exported.signal_names
        return [
            _table(*confusion_cells(each, classes, SETS[part]), 4) for part, each in found.items()
        ]
    if exported.classes:
        return [report_plots.roc_plot(found, "ROC curves.")]
    names = exported.document.data.outputs
    lines = []
    for output in outputs:
        lines += [_paragraph(f"For {names[output]}:")] if len(names) > 1 else []
        lines += report_plots.residual_plots(exported, output)
    return lines


def _comparison(exported: ExportedFit) -> list[str]:
    document = exported.document
    if not document.pins:
        return []
    scored = exported.compared
    return [_table(*cells(document, scored)), _paragraph(notes(scored))]


def _reproduction(exported: ExportedFit) -> list[str]:
    data = exported.document.data
    words = command_of(exported)
    if data.flags is None:
        advice = (
            f"No file holds the data as it stands. Save the work as {quoted(words[2])}, and run:"
        )
    else:
        advice = f"Where {quoted(words[2])} can be found, run:"
    return [_paragraph(advice), f"<pre>{escape(shlex.join(words))}</pre>"]


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _table(header: Sequence[str], rows: Sequence[Sequence[Cell]], digits: int = 6) -> str:
    def written(cell: Cell) -> str:
        if isinstance(cell, str):
            return escape(cell)
        return number(None if cell is None or np.isnan(cell) else cell, digits)

    head = "".join(f"<th>{escape(title)}</th>" for title in header)
    body = ("".join(f"<td>{written(cell)}</td>" for cell in row) for row in rows)
    return f"<table>\n<tr>{head}</tr>\n" + "".join(f"<tr>{row}</tr>\n" for row in body) + "</table>"
