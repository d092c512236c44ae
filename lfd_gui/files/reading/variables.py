"""A table from the named arrays of a MATLAB or npz file.

X and y are the inputs and outputs, and endings such as Xval and y_test mark the sets. In any other
file, the variables of one length make a table, and those of each other length another sheet.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lfd_gui.document.table import Column, Table
from lfd_gui.files.reading.foreign import Unusable
from lfd_gui.files.reading.grid import distinct_names
from lfd_gui.files.reading.options import ReadOptions, check_shape
from lfd_gui.files.reading.result import SET_NAMES, Reading
from lfd_gui.files.reading.two_files import NAMED_AS_OUTPUTS
from lfd_gui.model.data.column_type import ColumnType
from lfd_gui.model.data.frames import Vector, read_vector
from lfd_gui.model.data.notes import Note, listed, quoted
from lfd_gui.model.errors import MAX_MAGNITUDE, InputError
from lfd_gui.model.support import progress

_X_OR_Y = re.compile(r"([xy])(?:_?(train|val|valid|test))?", re.IGNORECASE)
_SET_OF_ENDING = {"": "train", "val": "validation", "valid": "validation"}


@contextmanager
def blaming(file_name: str, kind: str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # SciPy and numpy meet damage with errors of many kinds
        raise InputError(f"“{file_name}” is a damaged or incomplete {kind} file.") from error


@dataclass(frozen=True)
class Variable:
    """An array as its header describes it. Nothing is unpacked until `load` is called.

    `obstacle` names what it holds, if that cannot be columns: "a cell array".
    """

    name: str
    shape: tuple[int, ...]
    load: Callable[[], NDArray[Any]]
    obstacle: str | None = None
    is_text: bool = False

    @property
    def flaw(self) -> str | None:
        if self.obstacle:
            return f"Variable {quoted(self.name)} is {self.obstacle}, not a matrix of numbers."
        if len(self.shape) > 2 or 0 in self.shape:
            return f"Variable {quoted(self.name)} has the shape {self.shape}, not rows and columns."
        return None

    def size(self, transpose: bool) -> tuple[int, int]:
        """Its rows and columns in a table. A 1×m or m×1 variable is one column."""
        if len(self.shape) < 2 or 1 in self.shape:
            return math.prod(self.shape), 1
        rows, columns = self.shape
        return (columns, rows) if transpose else (rows, columns)

    def matrix(self, transpose: bool) -> NDArray[Any]:
        array = self.load()
        return (array.T if transpose else array).reshape(self.size(transpose))


def read_variables(
    variables: Sequence[Variable], options: ReadOptions, wanted: Sequence[str]
) -> Reading:
    """Make one table of a file's variables.

    `wanted` are the variables or columns that the user has named, if any.
    """
    sets = _sets_of_x_and_y(variables)
    stems = {variable.name[0] for variable in sets.get("train", ())}
    in_training = {variable.name for variable in sets.get("train", ())}
    named = [variable for variable in variables if variable.name in wanted]
    if sets and options.sheet is None and all(v.name in in_training | stems for v in named):
        return _read_sets(sets, variables, options.transpose)
    return _read_by_length(variables, named, options)


def _sets_of_x_and_y(variables: Sequence[Variable]) -> dict[str, list[Variable]]:
    """The X and the y of each set that has both. Xtrain outranks X, and X and y outrank x and Y."""
    found: dict[str, dict[str, Variable]] = {name: {} for name in SET_NAMES}
    for variable in sorted(variables, key=lambda v: (len(v.name), v.name[:1] in "Xy")):
        if match := _X_OR_Y.fullmatch(variable.name):
            ending = (match[2] or "").lower()
            found[_SET_OF_ENDING.get(ending, ending)][match[1].lower()] = variable
    return {name: [pair["x"], pair["y"]] for name, pair in found.items() if len(pair) == 2}


def _read_sets(
    sets: dict[str, list[Variable]], variables: Sequence[Variable], transpose: bool
) -> Reading:
    pairs = list(sets.values())
    for pair in pairs:
        _check_together(pair, transpose)
        for variable, first in zip(pair, pairs[0], strict=True):
            width = variable.size(transpose)[1]
            expected = first.size(transpose)[1]
            if width != expected:
                raise Unusable(
                    f"Variables {quoted(first.name)} and {quoted(variable.name)} differ in their "
                    f"number of columns: {expected:,} and {width:,}."
                )
    lengths = [x.size(transpose)[0] for x, _ in pairs]
    check_shape(sum(lengths), sum(variable.size(transpose)[1] for variable in pairs[0]))

    x, y = (np.concatenate([pair[side].matrix(transpose) for pair in pairs]) for side in (0, 1))
    x_name, y_name = (variable.name for variable in pairs[0])
    reading = _reading({x_name[0]: x, y_name[0]: y})
    inputs, outputs = reading.groups.values()
    columns = reading.table.columns
    if len(sets) > 1:
        codes = np.repeat(np.arange(len(sets), dtype=np.float64), lengths)
        columns = (Column("set", codes, "text", tuple(sets)), *columns)
    return replace(
        reading,
        table=Table(columns),
        remarks=_others(variables, used=[variable for pair in pairs for variable in pair]),
        groups={**reading.groups, x_name: inputs, y_name: outputs},
        outputs=outputs,
    )


def _read_by_length(
    variables: Sequence[Variable], named: Sequence[Variable], options: ReadOptions
) -> Reading:
    transpose = options.transpose
    _check_together(named, transpose)
    by_length: dict[int, list[Variable]] = {}
    for variable in variables:
        if not variable.flaw:
            by_length.setdefault(variable.size(transpose)[0], []).append(variable)
    # Text with no numbers beside it, such as a list of the inputs' names, is no table.
    with_numbers = {
        length: group
        for length, group in by_length.items()
        if any(variable in named or not variable.is_text for variable in group)
    }
    by_length = with_numbers or by_length
    flaws = [variable.flaw for variable in variables if variable.flaw]
    if not by_length:
        raise Unusable(flaws[0] if flaws else "The file holds no variables.")

    def width(group: Sequence[Variable]) -> int:
        return sum(variable.size(transpose)[1] for variable in group)

    sheets = {",".join(variable.name for variable in group): group for group in by_length.values()}
    if options.sheet is not None:
        if options.sheet not in sheets:
            known = "; ".join(sheets)
            raise InputError(f"There is no sheet “{options.sheet}”. The sheets are: {known}.")
        used = sheets[options.sheet]
    elif named:
        used = by_length[named[0].size(transpose)[0]]
    else:
        used = by_length[max(by_length, key=lambda n: (n > 1, width(by_length[n]) > 1, n))]
    if width(used) == 1 and not named and options.sheet is None:
        # One column is no table, so say why the other variables could not join it.
        _check_together([v for v in variables if math.prod(v.shape) > 1 or v.obstacle], transpose)
    check_shape(used[0].size(transpose)[0], width(used))

    reading = replace(_with_outputs_last(used, transpose), remarks=_others(variables, used))
    if sum(length > 1 for length in by_length) < 2:
        return reading
    sheet = next(name for name, group in sheets.items() if group is used)
    return replace(reading, sheets=tuple(sheets), sheet=sheet)


def _with_outputs_last(variables: Sequence[Variable], transpose: bool) -> Reading:
    """The order of saving says little: y goes by its name, or is a vector beside a matrix."""
    targets = [variable.name for variable in variables if NAMED_AS_OUTPUTS.search(variable.name)]
    ordered = sorted(variables, key=lambda v: (v.name in targets, v.size(transpose)[1] == 1))
    reading = _reading({variable.name: variable.matrix(transpose) for variable in ordered})
    if len(targets) == 1 < len(ordered) and not ordered[-1].is_text:
        return replace(reading, outputs=reading.groups[targets[0]])
    return reading


def _check_together(variables: Sequence[Variable], transpose: bool) -> None:
    """Refuse variables that cannot stand side by side in one table."""
    for variable in variables:
        if variable.flaw:
            raise Unusable(variable.flaw)
    for variable in variables[1:]:
        first = variables[0]
        expected = first.size(transpose)[0]
        rows = variable.size(transpose)[0]
        if rows != expected:
            problem = (
                f"Variables {quoted(first.name)} and {quoted(variable.name)} differ in length: "
                f"{expected:,} and {rows:,} rows."
            )
            if first.size(not transpose)[0] != variable.size(not transpose)[0]:
                raise Unusable(problem)
            remedy = "without transposing" if transpose else "with the option to transpose"
            raise InputError(f"{problem} They match {remedy}.")


def _reading(matrices: dict[str, NDArray[Any]]) -> Reading:
    """A vector gives a column of its own name, and a matrix A gives A1, A2, …."""
    written: list[str] = []
    for name, matrix in matrices.items():
        width = matrix.shape[1]
        written += [name] if width == 1 else [f"{name}{j}" for j in range(1, width + 1)]
    names = iter(distinct_names(written))
    groups = {name: tuple(next(names) for _ in matrix.T) for name, matrix in matrices.items()}
    fields = {
        column: values
        for name, matrix in matrices.items()
        for column, values in zip(groups[name], matrix.T, strict=True)
    }
    table, flaws = typed_columns(fields)
    return Reading(table, has_header=True, flaws=flaws, groups=groups)


def typed_columns(fields: dict[str, NDArray[Any]]) -> tuple[Table, dict[str, str]]:
    """A table of vectors of numbers, dates or strings, and the flaws of its columns."""
    columns: list[Column] = []
    flaws = {}
    for name, field in fields.items():
        progress.report(len(columns) / len(fields))
        declared = ColumnType(name, "text") if field.dtype.kind in "USO" else None
        with np.errstate(all="ignore"):
            found, values, *_ = read_vector(Vector(name, _plain(field)), declared)
        if found.kind == "text":
            flaws[name] = f"Column “{name}” holds text, not numbers."
        elif (unusable := np.abs(values) > MAX_MAGNITUDE).any():
            row = int(unusable.argmax())
            flaws[name] = (
                f"Row {row + 1}, column “{name}”: “{field[row]}” is too large; "
                f"the limit is {MAX_MAGNITUDE:g}."
            )
            values[unusable] = np.nan
        columns.append(Column.of(found, values))
    return Table(tuple(columns)), flaws


def _plain(field: NDArray[Any]) -> NDArray[Any]:
    """Logical values as numbers, and bytes as text."""
    if field.dtype.kind != "S":
        return field.astype(float) if field.dtype.kind == "b" else field
    try:
        return np.strings.decode(field)
    except UnicodeDecodeError:  # Latin-1 takes any bytes, and keeps different words apart
        return np.strings.decode(field, "latin-1")


def _others(variables: Sequence[Variable], used: Sequence[Variable]) -> tuple[Note, ...]:
    """A note that names the variables which are not in the table."""
    names = [
        f"{quoted(variable.name)} ({variable.obstacle or _dimensions(variable)})"
        for variable in variables
        if variable not in used
    ]
    return (Note(f"Variables left out: {listed(names)}."),) if names else ()


def _dimensions(variable: Variable) -> str:
    return "×".join(map(str, variable.shape)) or "one value"
