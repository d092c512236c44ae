"""The exports that are tables: weights, data, predictions and the path of a run."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lfd_gui.document.document import Document
from lfd_gui.document.edits import release
from lfd_gui.document.export.cells import csv_blocks
from lfd_gui.document.export.subject import Classes, Subject
from lfd_gui.document.points import points_at, split
from lfd_gui.document.reading.cells import passes_for_data
from lfd_gui.document.table import Column
from lfd_gui.model.arrays import Array, Mask
from lfd_gui.model.features import Bumps
from lfd_gui.model.settings import Descent


def weights(subject: Subject, delimiter: str = ",") -> bytes:
    columns = _local_model(subject) if subject.local else _weights(subject)
    return _encoded(columns + _notes(subject, len(columns[0].values)), delimiter)


def weights_with_tabs(subject: Subject) -> bytes:
    return weights(subject, "\t")


def data(subject: Subject) -> bytes:
    return whole_table(subject.document)


def whole_table(document: Document) -> bytes:
    own = release(document).data
    columns = own.table.columns
    numeric = [column.name for column in columns if column.kind != "text"]
    if any(map(_mostly_pass_for_data, (numeric, own.table.names))):
        # A header of numbers would be read back as a row of data.
        columns = tuple(
            replace(c, name=f"'{c.name}") if passes_for_data(c.name) else c for c in columns
        )
    return _encoded(_with_sets(columns, own.test))


def predictions(subject: Subject) -> bytes:
    own = release(subject.document).data
    parts = split(own)
    rows = np.sort(np.concatenate([parts.train.rows, parts.test.rows]))
    used = [own.table[name] for name in own.inputs + own.outputs]
    predicted = predicted_columns(
        subject.signal(points_at(own, rows).x), own.outputs, subject.classes
    )
    columns = [replace(column, values=column.values[rows]) for column in used]
    columns += [replace(column, name=f"{column.name} ({subject.which})") for column in predicted]
    return _encoded(_with_sets(columns, own.test[rows]))


def predicted_columns(
    signal: Array, outputs: Sequence[str], classes: Classes | None
) -> list[Column]:
    """h (m, k) as columns. For classes: the signal, the class it names, and its sign."""
    if not classes:
        return [Column(f"predicted {name}", h) for name, h in zip(outputs, signal.T, strict=True)]
    sign = np.sign(signal[:, 0])
    codes = np.where(sign == 0, np.nan, (1 - sign) / 2)
    named = Column(f"predicted {outputs[0]}", codes, "text", classes.names)
    return [Column("signal", signal[:, 0]), named, Column("sign", sign)]


def path(subject: Subject) -> bytes:
    run, outputs = subject.run, subject.document.data.outputs
    columns = [Column("step", run.steps.astype(float))]
    if isinstance(subject.fit.settings.solver, Descent):
        columns += [Column("cost", run.costs), Column("alpha", run.rates)]
    else:
        columns.append(Column("misclassified", run.costs))
    with np.errstate(over="ignore", invalid="ignore"):
        theta = subject.linear.objective.scaling.to_original(run.path)
    for output, history in zip(outputs, theta.T, strict=True):
        owner = f" for {output}" if len(outputs) > 1 else ""
        pairs = zip(subject.terms, history, strict=True)
        columns += [Column(f"weight of {term}{owner}", values) for term, values in pairs]
    return _encoded(columns + _notes(subject, len(run)))


def _mostly_pass_for_data(names: Sequence[str]) -> bool:
    return 2 * sum(map(passes_for_data, names)) > len(names)


def _weights(subject: Subject) -> list[Column]:
    h, problem, terms = subject.hypothesis, subject.linear.problem, tuple(subject.terms)
    forms = {subject.which: h.theta}
    if subject.fit.settings.scale != "none":
        forms[f"{subject.which} scaled"] = h.scaled
    columns = [Column("term", np.arange(len(terms), dtype=float), "text", terms)]
    for label, matrix in forms.items():
        pairs = zip(subject.document.data.outputs, matrix.T, strict=True)
        columns += [Column(f"{output} ({label})", values) for output, values in pairs]
    if isinstance(bumps := problem.features, Bumps):  # the terms show these rounded
        blank = [np.nan] * problem.intercept
        widths = np.repeat(bumps.widths, bumps.centres.shape[1])
        columns.append(Column("centre", np.append(blank, bumps.centres)))
        columns.append(Column("width", np.append(blank, widths)))
    return columns


def _local_model(subject: Subject) -> list[Column]:
    own, fit = subject.document.data, subject.local
    assert fit is not None
    pairs = zip(own.inputs + own.outputs, [*fit.sample.x.T, *fit.sample.y.T], strict=True)
    columns = [replace(own.table[name], values=values) for name, values in pairs]
    constants = {f"tau ({subject.which})": fit.tau}
    if fit.settings.scale != "none":
        constants |= {f"spread of {n}": s for n, s in zip(own.inputs, fit.spread, strict=True)}
    rows = fit.sample.rows
    return columns + [Column(name, np.full(rows, value)) for name, value in constants.items()]


def _notes(subject: Subject, rows: int) -> list[Column]:
    """A last column, since a comment line would trip most readers of CSV."""
    if not (notes := subject.notes):
        return []
    return [Column("note", np.append(0.0, np.full(rows - 1, np.nan)), "text", (" ".join(notes),))]


def _with_sets(columns: Sequence[Column], test: Mask) -> Sequence[Column]:
    """The new column goes first, so that the last is still the default output."""
    if not test.any():
        return columns
    name, taken = "set", {column.name for column in columns}
    while name in taken:
        name += "_"
    return [Column(name, test.astype(float), "text", ("train", "test")), *columns]


def _encoded(columns: Sequence[Column], delimiter: str = ",") -> bytes:
    return b"".join(block.encode() for block in csv_blocks(columns, delimiter))
