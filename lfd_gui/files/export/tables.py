"""The exports that are tables: weights, data, predictions and the path of a run."""

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from lfd_gui.document.computing import rows_named, undefined_rows
from lfd_gui.document.data import RowSet, RowSets
from lfd_gui.document.document import Document
from lfd_gui.document.edits import release
from lfd_gui.document.points import points_at, split
from lfd_gui.document.table import Column, Table
from lfd_gui.files.export.cells import csv_blocks
from lfd_gui.files.export.exported_fit import ExportedFit
from lfd_gui.files.formats.model_file import Classes, ClassList
from lfd_gui.model.data.cells import passes_for_data
from lfd_gui.model.data.columns import InputColumns
from lfd_gui.model.data.tasks import winners
from lfd_gui.model.errors import InputError
from lfd_gui.model.features.computed import Formula
from lfd_gui.model.features.kernels import Expansion
from lfd_gui.model.fitting import linear_fit
from lfd_gui.model.inference.influence import residuals
from lfd_gui.model.inference.intervals import Intervals
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array, Mask
from lfd_gui.model.typed_surface import VARIABLES
from lfd_gui.results.comparison import Comparison, compare
from lfd_gui.results.prediction import optimum_intervals
from lfd_gui.results.result import Result


def weights(exported: ExportedFit, delimiter: str = ",") -> bytes:
    if sums := exported.expansion:
        columns = _support_vectors(exported, sums)
    else:
        columns = _local_model(exported) if exported.local else _weights(exported)
    return _encoded(columns + _notes(exported.warnings + exported.notes, columns), delimiter)


def data(exported: ExportedFit) -> bytes:
    return whole_table(exported.document)


def whole_table(document: Document) -> bytes:
    own = release(document).data
    columns = own.table.columns
    numeric = [column.name for column in columns if column.kind != "text"]
    if any(map(_mostly_pass_for_data, (numeric, own.table.names))):
        # A header of numbers would be read back as a row of data.
        columns = tuple(
            replace(c, name=f"'{c.name}") if passes_for_data(c.name) else c for c in columns
        )
    return _encoded(_with_sets(columns, own.sets))


def predictions(exported: ExportedFit) -> bytes:
    """The rows in use with all their columns, then what is predicted of them and the residuals."""
    own = release(exported.document).data
    settings = exported.fit.settings
    rows = split(own).rows
    points = points_at(own, rows)
    signal = exported.signal(points.x)
    added = predicted_columns(signal, own.outputs, exported.classes, settings)
    misses = residuals(settings, settings.respond(signal), points.y)
    added += [
        Column(f"residual {name}", r)
        for name, r in zip(exported.signal_names, misses.T, strict=True)
    ]
    added += _optimum_intervals(exported, points.x, np.ones(len(rows), bool))
    columns = [replace(column, values=column.values[rows]) for column in own.table.columns]
    joined = _with_sets(_joined(columns, added, exported), own.sets[rows])
    return _encoded([*joined, *_notes(exported.warnings, joined)])


def predictions_for(exported: ExportedFit, table: Table) -> tuple[bytes, list[str]]:
    """A table of inputs with each row's prediction and intervals, and notes on those with none."""
    data = exported.document.data
    fit = exported.fit
    x, notes = inputs_in(table, fit.sample.columns, data.table.formulas(data.inputs))
    complete = np.asarray(~np.isnan(x).any(axis=1))
    if not complete.any():
        raise InputError(" ".join(["No row has every input that the model needs.", *notes]))

    signal = _on_every_row(exported.signal(x[complete]), complete)
    added = predicted_columns(signal, data.outputs, exported.classes, fit.settings)
    added += _optimum_intervals(exported, x[complete], complete)
    if (undefined := complete & np.isnan(signal).any(axis=1)).any():
        notes.append(no_prediction(undefined, "h has no finite value"))
    return _encoded(_joined(table.columns, added, exported)), exported.warnings + notes


def interval_columns(intervals: Intervals, outputs: Sequence[str], rows: Mask) -> list[Column]:
    """The edges of each interval, which are known for some `rows`."""
    return [
        Column(f"{name}, {words}, {side}", values)
        for words, edges in intervals.named.items()
        for side, edge in zip(("low", "high"), edges, strict=True)
        for name, values in zip(outputs, _on_every_row(edge, rows).T, strict=True)
    ]


def _optimum_intervals(exported: ExportedFit, x: Array, rows: Mask) -> list[Column]:
    if exported.record is None:
        with suppress(InputError):  # this model has none
            intervals = optimum_intervals(exported.fit, x)
            return interval_columns(intervals, exported.document.data.outputs, rows)
    return []


def _on_every_row(values: Array, rows: Mask) -> Array:
    whole = np.full((len(rows), values.shape[1]), np.nan)
    whole[rows] = np.where(np.isfinite(values), values, np.nan)
    return whole


def inputs_in(
    table: Table, inputs: InputColumns, formulas: Mapping[str, Formula]
) -> tuple[Array, list[str]]:
    """x as the fit codes it, with NaN for what it cannot, and a sentence on any such rows."""
    table = Table(tuple(c for c in table.columns if c.name not in formulas)).with_formulas(formulas)
    x = np.column_stack([table[name].values for name in inputs.names])
    missing = np.any([np.isnan(table[name].values) for name in table.raw(inputs.names)], axis=0)
    causes = [(missing, "an input is missing")]
    for name in formulas:
        if (rows := undefined_rows(table, name)).any():
            causes.append((rows, f"“{name}” is undefined ({rows_named(rows)})"))
    for category in inputs.categories:
        column = table[category.name]
        x[:, category.place], unseen = category.recoded(column.values, column.levels)
        rows = np.isnan(x[:, category.place]) & ~np.isnan(column.values)
        causes.append((rows, category.unseen(unseen)))
    why = ", or ".join(cause for rows, cause in causes if rows.any())
    return x, [no_prediction(np.isnan(x).any(axis=1), why)] if why else []


def no_prediction(rows: ArrayLike, cause: str) -> str:
    return f"No prediction for {np.count_nonzero(rows):,} of {np.size(rows):,} rows, where {cause}."


def _joined(
    columns: Sequence[Column], added: Sequence[Column], exported: ExportedFit
) -> list[Column]:
    """Each added column says which weights and class it is of, and takes no name that is in use."""
    joined = list(columns)
    taken = {column.name for column in columns}
    for column in added:
        name = column.name
        if isinstance(exported.classes, Classes) and name in ("signal", "probability"):
            name += f" of {exported.classes.positive}"
        joined.append(replace(column, name=_unused(f"{name} ({exported.which})", taken)))
    return joined


def predicted_columns(
    signal: Array, outputs: Sequence[str], classes: Classes | ClassList | None, settings: Settings
) -> list[Column]:
    """The predictions from a signal (m, k). For classes: it, any probability, class and sign."""
    h = settings.respond(signal)
    if not classes:
        return [Column(f"predicted {name}", v) for name, v in zip(outputs, h.T, strict=True)]
    if isinstance(classes, ClassList):
        word = "probability" if settings.gives_probabilities else "signal"
        each = zip(classes.names, settings.expected(h).T, strict=True)
        codes = np.where(np.isnan(h).any(axis=1), np.nan, winners(h))
        named = Column(f"predicted {outputs[0]}", codes, "text", classes.names)
        return [*(Column(f"{word} of {name}", values) for name, values in each), named]
    z = signal[:, 0]
    columns = [Column("signal", z)]
    if settings.loss.link:
        columns.append(Column("probability", settings.loss.link.probability(z)))
    sign = np.sign(h[:, 0])
    codes = np.where(sign == 0, np.nan, (1 - sign) / 2)
    named = Column(f"predicted {outputs[0]}", codes, "text", classes.names)
    return [*columns, named, Column("sign", sign)]


def path(exported: ExportedFit) -> bytes:
    """The present run and then each kept one, under a `run` column if there are several."""
    fits = {exported.fit.settings: exported.linear}

    def run_of(settings: Settings) -> Run | None:
        return fits.setdefault(settings, linear_fit(exported.fit.sample, settings)).run

    runs = [_path(exported)]
    comparison = compare(exported.document, run_of)
    runs += [_path(replace(exported, fit=fits[other.settings])) for other, _ in comparison.drawn]
    columns = _stacked(runs, comparison)
    return _encoded(columns + _notes(exported.notes, columns))


def surface_path(result: Result) -> bytes:
    """As `path`, for the runs down a typed surface."""
    if not result.run:
        raise result.error or InputError("There is no run to export.")
    runs = []
    for run in (result.run, *(run for _, run in result.comparison.drawn)):
        places = zip(VARIABLES, run.path[:, :, 0].T, strict=True)
        runs.append({"step": run.steps.astype(float), **run.figures, **dict(places)})
    return _encoded(_stacked(runs, result.comparison))


def _stacked(runs: Sequence[dict[str, Array]], comparison: Comparison) -> list[Column]:
    lengths = [len(run["step"]) for run in runs]
    columns = []
    if len(runs) > 1:
        labels = comparison.label, *(other.label for other, _ in comparison.drawn)
        owners = np.repeat(np.arange(len(runs), dtype=float), lengths)
        columns.append(Column("run", owners, "text", labels))
    for name in dict.fromkeys(name for run in runs for name in run):
        pieces = [run.get(name, np.full(len(run["step"]), np.nan)) for run in runs]
        columns.append(Column(name, np.concatenate(pieces)))
    return columns


def _path(exported: ExportedFit) -> dict[str, Array]:
    run = exported.run
    outputs = exported.signal_names
    columns = {"step": run.steps.astype(float), **run.figures}
    with np.errstate(over="ignore", invalid="ignore"):
        theta = exported.linear.scaling.to_original(run.path)
    for output, history in zip(outputs, theta.T, strict=True):
        owner = f" for {output}" if len(outputs) > 1 else ""
        for term, values in zip(exported.terms, history, strict=True):
            columns[_unused(f"weight of {term}{owner}", columns)] = values  # it may be typed twice
    return columns


def _mostly_pass_for_data(names: Sequence[str]) -> bool:
    return 2 * sum(map(passes_for_data, names)) > len(names)


def _weights(exported: ExportedFit) -> list[Column]:
    h = exported.hypothesis
    terms = tuple(exported.terms)
    forms = {exported.which: h.theta}
    if exported.fit.settings.scale != "none":
        forms[f"{exported.which} scaled"] = h.scaled
    columns = [Column("term", np.arange(len(terms), dtype=float), "text", terms)]
    for label, matrix in forms.items():
        pairs = zip(exported.signal_names, matrix.T, strict=True)
        columns += [Column(f"{output} ({label})", values) for output, values in pairs]
    details = exported.linear.features.details()
    return columns + [Column(name, figures) for name, figures in details.items()]


def _local_model(exported: ExportedFit) -> list[Column]:
    own = exported.document.data
    fit = exported.local
    assert fit is not None
    pairs = zip(own.inputs + own.outputs, [*fit.sample.x.T, *fit.sample.y.T], strict=True)
    columns = [replace(own.table[name], values=values) for name, values in pairs]
    constants = {f"tau ({exported.which})": fit.tau}
    if fit.settings.scale != "none":
        constants |= {f"spread of {n}": s for n, s in zip(own.inputs, fit.spread, strict=True)}
    rows = fit.sample.rows
    return columns + [Column(name, np.full(rows, value)) for name, value in constants.items()]


def _support_vectors(exported: ExportedFit, sums: Expansion) -> list[Column]:
    """A row for each, and a last one for b."""
    own = exported.document.data
    places = np.vstack([sums.vectors, np.full(len(own.inputs), np.nan)]).T
    columns = [replace(own.table[n], values=v) for n, v in zip(own.inputs, places, strict=True)]
    for name, values in zip(
        exported.signal_names, np.vstack([sums.coefficients, sums.b]).T, strict=True
    ):
        columns.append(Column(f"alpha times y, then b ({name}; {sums.kernel.phrase()})", values))
    if exported.fit.settings.scale != "none":
        for kind, values in ("shift", sums.shift), ("spread", sums.spread):
            pairs = zip(own.inputs, values, strict=True)
            columns += [Column(f"{kind} of {n}", np.full(places.shape[1], v)) for n, v in pairs]
    return columns


def _notes(notes: list[str], columns: Sequence[Column]) -> list[Column]:
    """A last column, since a comment line would trip most readers of CSV."""
    rows = len(columns[0].values)
    if not notes:
        return []
    return [Column("note", np.append(0.0, np.full(rows - 1, np.nan)), "text", (" ".join(notes),))]


def _with_sets(columns: Sequence[Column], sets: RowSets) -> Sequence[Column]:
    """The new column goes first, so that the last is still the default output."""
    if not sets.any():
        return columns
    name = _unused("set", {column.name for column in columns})
    return [Column(name, sets.astype(float), "text", tuple(part.word for part in RowSet)), *columns]


def _unused(name: str, taken: Container[str]) -> str:
    return _unused(f"{name}_", taken) if name in taken else name


def _encoded(columns: Sequence[Column], delimiter: str = ",") -> bytes:
    return b"".join(block.encode() for block in csv_blocks(columns, delimiter))
