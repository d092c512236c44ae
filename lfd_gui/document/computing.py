"""The edits that a command can repeat: a computed column, and rows held out by rule or file."""

from dataclasses import replace

import numpy as np

from lfd_gui.document.data import Data, Labels, RowSet, derived
from lfd_gui.document.document import Document
from lfd_gui.document.edits import release, replace_set, with_marks, with_roles
from lfd_gui.document.points import encoding_of, split
from lfd_gui.document.renaming import check_name
from lfd_gui.document.table import Table
from lfd_gui.model.data.names import tidy_name
from lfd_gui.model.data.notes import quoted
from lfd_gui.model.errors import InputError
from lfd_gui.model.expressions.tokens import UnusableValue
from lfd_gui.model.features.computed import Formula
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array, Mask
from lfd_gui.model.support.number_text import number

RULE_FLAGS = {RowSet.TEST: "--test-where", RowSet.VALIDATION: "--validate-where"}
FILE_FLAGS = {RowSet.TEST: "--test", RowSet.VALIDATION: "--validate"}


def with_column(table: Table, text: str, name: str = "") -> Table:
    """One more column, which is called by its formula unless it has a `name`."""
    text = tidy_name(text)
    name = tidy_name(name) or text
    formula = table.read(text)
    check_name(name, table)
    table = table.with_formulas({name: formula})
    if len(table) and np.isnan(table[name].values).all():
        raise InputError(f"{quoted(text)} has no value in any row.")
    return table


def column_flags(table: Table) -> tuple[str, ...]:
    """The flags that make the computed columns which have names of their own."""
    formulas = table.formulas(table.names).items()
    named = (("--column", name, each.text) for name, each in formulas if name != each.text)
    return tuple(word for words in named for word in words)


def add_column(document: Document, text: str, name: str = "") -> Document:
    document = release(document)
    data = document.data
    wider = replace(data, table=with_column(data.table, text, name))
    return replace(document, subject=wider.made_from(data))


def as_input(document: Document, name: str) -> Document:
    data = document.data
    return with_roles(document, (*data.inputs, name), data.outputs, data.labels)


def as_output(document: Document, name: str) -> Document:
    """Predict a computed column: as classes if it is a comparison, and not from its own sources."""
    data = document.data
    table = data.table
    sources = set(table.raw([name]))
    inputs = tuple(each for each in data.inputs if sources.isdisjoint(table.raw([each])))
    formula = table[name].formula
    labels = Labels(1.0, 0.0) if formula and formula.is_rule else None
    return with_roles(document, inputs or data.inputs, (name,), labels)


def hold_out_file(document: Document, table: Table, part: RowSet, file: str | None) -> Document:
    """Make this set the rows of a table, which `fit` would read just so from any `file`."""
    replaced = replace_set(document, table, part)
    if file is None or document.data.rows_in(part).any():
        return replaced
    return replace(replaced, subject=replaced.data.made_from(document.data, FILE_FLAGS[part], file))


def hold_out(document: Document, rule: str, part: RowSet) -> Document:
    """Make this set the rows for which a rule holds. The other held-out set keeps its rows."""
    document = release(document)
    data = document.data
    formula, values = _rule(data.table, rule)
    holds = values == 1
    before = data.rows_in(part)
    others = ~before & ~data.rows_in(RowSet.TRAIN)
    if not (holds & ~others).any():
        raise InputError(f"{quoted(formula.text)} holds for no row that is free to be held out.")
    if (holds | others).all():
        raise InputError(f"{quoted(formula.text)} would leave no row to train on.")
    marks = np.where(others, data.sets, np.where(holds, part.value, RowSet.TRAIN.value))
    marked = with_marks(document, marks.astype(np.int8))
    # The command takes the last rule for each set, and that of the test rows first.
    replaces_rule = RULE_FLAGS[part] in (data.flags or ()) and not others.any()
    is_out_of_order = part is RowSet.TEST and (holds & others).any()
    if is_out_of_order or (before.any() and not replaces_rule):
        return marked
    return replace(marked, subject=marked.data.made_from(data, RULE_FLAGS[part], formula.text))


def on_undecided(table: Table, rule: str) -> list[str]:
    """The sentence that names the rows of which a rule says neither yes nor no."""
    formula, values = _rule(table, rule)
    if not (rows := np.isnan(values)).any():
        return []
    return [
        f"{quoted(formula.text)} has no value in {rows_named(rows)}, so it holds out none there."
    ]


def on_undefined(data: Data, names: tuple[str, ...] | None = None) -> list[str]:
    """Sentences that name the rows in which these columns, or those in use, cannot be computed."""
    table = data.table
    sentences = []
    for name, formula in table.formulas(names or data.inputs + data.outputs).items():
        if (rows := undefined_rows(table, name)).any():
            numbers = (table[each] for each in formula.sources if table[each].kind != "text")
            cells = ", ".join(f"{c.name} = {number(c.values[rows.argmax()], 6)}" for c in numbers)
            where = rows_named(rows, f" ({cells})" if cells else "")
            sentences.append(f"{quoted(name)} is undefined in {where}, which a fit leaves out.")
    return sentences


def with_row_named(error: InputError, document: Document) -> InputError:
    """The error of a fit. If a typed term has no value at a training point, it names the row."""
    if not isinstance(error, UnusableValue) or document.dragged:
        return error
    return error.in_row(str(split(document.data).train.rows[error.rows[0]] + 1))


@derived
def on_unpredicted(data: Data, settings: Settings) -> list[str]:
    """Sentences that name the held-out rows in which a typed term has no value."""
    encoding = encoding_of(data, settings)
    sentences = []
    for part in (RowSet.VALIDATION, RowSet.TEST):
        points = split(data)[part]
        try:
            encoding.basis.check(points.x[:, encoding.numeric])
        except UnusableValue as error:
            rows = np.isin(np.arange(len(data.table)), points.rows[error.rows])
            cost = ", and that counts as wrong" if data.labels else ""
            sentences.append(f"{error} So h has no value in {part.word} {rows_named(rows)}{cost}.")
    return sentences


def undefined_rows(table: Table, name: str) -> Mask:
    """Those in which a computed column has no value, though its sources all have."""
    formula = table[name].formula
    rows = np.isnan(table[name].values)
    for source in formula.sources if formula else ():
        rows &= ~np.isnan(table[source].values)
    return rows


def rows_named(rows: Mask, about_first: str = "", most: int = 8) -> str:
    numbers = np.flatnonzero(rows) + 1
    names = [str(number) for number in numbers[:most]]
    names[0] += about_first
    more = f" and {len(numbers) - len(names):,} more" if len(numbers) > len(names) else ""
    return f"{'row' if len(numbers) == 1 else 'rows'} {', '.join(names)}{more}"


def _rule(table: Table, rule: str) -> tuple[Formula, Array]:
    formula = table.read(tidy_name(rule))
    [values] = table.computed({"": formula}).values()
    if not np.isin(values[~np.isnan(values)], (0, 1)).all():
        example = f"{formula.sources[0]} >= …"
        raise InputError(f"{quoted(formula.text)} is not a comparison, such as {quoted(example)}.")
    return formula, values
