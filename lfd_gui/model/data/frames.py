"""The columns of pandas and polars frames and of arrays, read by the same rules as a file's."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, time, timedelta
from numbers import Complex, Real
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lfd_gui.model.data.cells import as_cell, as_written, kind_of
from lfd_gui.model.data.column_type import HOLDS, ColumnType, Format
from lfd_gui.model.data.dates import LAST_DAY
from lfd_gui.model.data.deciding import conformed, read_column
from lfd_gui.model.data.levels import VERBATIM, clashing, merge_spellings, numbers_as_levels
from lfd_gui.model.data.notes import Note
from lfd_gui.model.data.numbers import percent_for
from lfd_gui.model.data.written import Cells, Context, WrittenColumn
from lfd_gui.model.data.written_dates import century_around
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array

if TYPE_CHECKING:
    from narwhals import Series

_MOMENTS = (date, time, timedelta, np.datetime64, np.timedelta64)


class Vector(NamedTuple):
    """A column as a program holds it. Among objects, None is missing."""

    name: str
    cells: NDArray[Any]
    is_categorical: bool = False


def frame_vectors(x: Any, unnamed: str) -> list[Vector]:
    """The columns of a frame, or a series alone. Anything else has none."""
    if not hasattr(x, "to_numpy") or len(set(held := list(getattr(x, "columns", ())))) < len(held):
        return []
    import narwhals

    found = narwhals.from_native(x, eager_only=True, allow_series=True, pass_through=True)
    if isinstance(found, narwhals.DataFrame):
        return [_vector(series, unnamed) for series in found.iter_columns()]
    if isinstance(found, narwhals.Series):
        return [_vector(found, unnamed)]
    if hasattr(x, "categories"):  # a Categorical of pandas that is in no series
        return [Vector(unnamed, np.where(x.isna(), np.array(None), x.astype(object)), True)]
    return []


def _vector(series: "Series[Any]", unnamed: str) -> Vector:
    import narwhals

    name = unnamed if series.name in (None, "") else str(series.name)
    cells = series.to_numpy()
    if series.dtype.is_nested() or cells.ndim > 1:
        raise _not_values(name)
    if cells.dtype.kind in "OUT":
        cells = np.where(series.is_null().to_numpy(), np.array(None), cells)
    return Vector(name, cells, series.dtype in (narwhals.Categorical, narwhals.Enum))


def has_moments(values: Any) -> bool:
    """Whether there are dates or times, which numpy would take for counts of their own unit."""
    try:
        array = np.asarray(values)
    except ValueError:
        return False
    if array.dtype.names:
        return any(has_moments(array[name]) for name in array.dtype.names)
    if array.dtype.kind != "O":
        return array.dtype.kind in "Mm"
    return any(issubclass(kind, _MOMENTS) for kind in set(map(type, array.flat)))


def array_vectors(values: Any, letter: str) -> list[Vector]:
    # As objects, each of a list's cells keeps its own type.
    cells = np.array(values, object) if isinstance(values, list | tuple) else np.asarray(values)
    if np.ma.is_masked(values):
        raise InputError(f"{letter} has masked values. Leave out such rows first.")
    if cells.ndim > 2:
        raise InputError(f"{letter} must have one or two dimensions, not {cells.ndim}.")
    if cells.ndim < 2 or cells.shape[1] == 1:
        return [Vector(letter, cells.reshape(-1))]
    return [Vector(f"{letter}{place}", each) for place, each in enumerate(cells.T, 1)]


def read_training(vector: Vector) -> tuple[ColumnType, Array, list[Note]]:
    """Decide what a column is. Text is a category unless all of it is numbers, dates or times."""
    text = ColumnType(vector.name, "text")
    found, values, notes, flaw = read_vector(vector, text if vector.is_categorical else None)
    if flaw and found.kind != "text" and _holds_text(vector.cells):
        found, values, notes, flaw = read_vector(vector, text)
    if found.kind != "text":
        if flaw:
            raise InputError(flaw)
        is_coded = vector.is_categorical and found.kind == "number"
        return (*numbers_as_levels(found.name, values), []) if is_coded else (found, values, notes)
    found, values, notes = merge_spellings(found, values)
    are_codes = all(kind_of(level) == "number" for level in found.levels)
    if vector.is_categorical and (are_codes or clashing(found.levels)):
        found = replace(found, format=VERBATIM)
    return found, values, notes


def read_later(vector: Vector, known: ColumnType) -> tuple[ColumnType, Array]:
    """The column as the known type. In a program, plain numbers may count its days or hours."""
    if known.kind != "text" and _holds_numbers(vector.cells):
        values = vector.cells.astype(np.float64)
        if known.kind != "date" or not (np.abs(values) > LAST_DAY).any():
            return known, values
        vector = vector._replace(cells=vector.cells.astype(object))  # 20240131, or else raw ticks
    found, values, notes, flaw = read_vector(vector._replace(name=known.name), known)
    if flaw and known.kind != "text":
        raise InputError(flaw)
    if any(note.ambiguous for note in notes):
        raise InputError(
            f"Column “{known.name}” holds text that can be read in two ways, and the fit’s data "
            f"does not show which. Convert it to {HOLDS[known.kind]} first."
        )
    return conformed(found, values, known)[:2]


def read_vector(
    vector: Vector, known: ColumnType | None
) -> tuple[ColumnType, Array, list[Note], str | None]:
    """As its dtype says, or else as cells of a file would be; then any notes, and any flaw."""
    name, cells, _ = vector
    if cells.dtype.kind == "M" and known and known.kind == "text":
        cells = np.datetime_as_string(cells, unit="auto")
    if stored := _stored(name, cells):
        return *stored, [], None
    objects = cells.tolist()
    if not all(map(_is_value, set(map(type, objects)))):
        raise _not_values(name)
    # Each distinct cell is read once, as if it were in the first row that has it.
    places = {cell: place for place, cell in enumerate(dict.fromkeys(objects))}
    codes = np.fromiter(map(places.__getitem__, objects), np.intp, len(objects))
    first_rows = np.searchsorted(np.maximum.accumulate(codes), np.arange(len(places))) + 1
    texts = [as_written(cell) if isinstance(cell, str) else as_cell(cell) for cell in places]
    column = WrittenColumn("Row", name)
    column.add_cells(Cells("\n".join(texts), first_rows))
    found, values = read_column(column, Context(), known)
    return found, values[codes], column.notes, column.flaw


def _stored(name: str, cells: NDArray[Any]) -> tuple[ColumnType, Array] | None:
    """A column whose dtype says what it is, or None."""
    match cells.dtype.kind:
        case "M":
            days = (cells.astype("datetime64[us]") - np.datetime64(0, "D")) / np.timedelta64(1, "D")
            return ColumnType(name, "date", format=Format(first_year=century_around(days))), days
        case "m":
            hours = cells.astype("timedelta64[us]") / np.timedelta64(1, "h")
            return ColumnType(name, "time"), hours
        case "b":
            return ColumnType(name, "text", ("False", "True")), cells.astype(np.float64)
        case "i" | "u" | "f":
            values = cells.astype(np.float64)
            return ColumnType(name, format=Format(percent=percent_for(values))), values
    return None


def _is_value(kind: type) -> bool:
    is_imaginary = issubclass(kind, Complex) and not issubclass(kind, Real)
    return issubclass(kind, str) or not (is_imaginary or issubclass(kind, Iterable))


def _holds_text(cells: NDArray[Any]) -> bool:
    return any(isinstance(cell, str) for cell in cells.tolist())


def _holds_numbers(cells: NDArray[Any]) -> bool:
    if cells.dtype.kind != "O":
        return cells.dtype.kind in "biuf"
    # numpy counts a timedelta64 as a whole number.
    kinds = set(map(type, cells)) - {type(None)}
    return np.timedelta64 not in kinds and all(issubclass(kind, Real | np.bool_) for kind in kinds)


def _not_values(name: str) -> InputError:
    return InputError(f"Column “{name}” must hold real numbers, dates, times or text.")


def refuse_other_order(x: Any, y: Any) -> None:
    """pandas pairs rows by label, and numpy by position. If those differ, either may be meant."""
    if not (hasattr(x, "loc") and hasattr(y, "loc")):
        return
    if len(x) == len(y) and not x.index.equals(y.index) and set(x.index) == set(y.index):
        raise InputError(
            "The indexes of x and y hold the same labels in different orders. Pair the rows by "
            "label with y.loc[x.index], or by position with y.to_numpy()."
        )
