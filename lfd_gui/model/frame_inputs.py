"""x from a pandas or polars frame: its columns keep their names, and text becomes categories."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np

from lfd_gui.model.categories import Category, refuse_identifiers
from lfd_gui.model.columns import UNNAMED, InputColumns
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.checks import as_columns, check_values
from lfd_gui.model.support.frames import Names, by_name

if TYPE_CHECKING:
    from narwhals import Series


def series_of(x: Any) -> "list[Series[Any]]":
    """The columns of a frame, or a series alone. Anything else has none."""
    if not hasattr(x, "to_numpy") or len(set(held := list(getattr(x, "columns", ())))) < len(held):
        return []
    import narwhals

    found = narwhals.from_native(x, eager_only=True, allow_series=True, pass_through=True)
    if isinstance(found, narwhals.DataFrame):
        return list(found.iter_columns())
    return [found] if isinstance(found, narwhals.Series) else []


def name_of(series: "Series[Any]", otherwise: str) -> str:
    return otherwise if series.name in (None, "") else str(series.name)


def numbers_in(series: "Series[Any]", flags_are_categories: bool) -> Array | None:
    """The column as numbers, (m,), or None if it is a category.

    Its values decide, not its type: programs rely on a Categorical of numbers being numbers.
    """
    import narwhals

    if series.dtype == narwhals.Boolean and flags_are_categories:
        return None
    with suppress(InputError):
        return as_columns("x", series.to_numpy())[:, 0]
    if series.dtype.is_numeric() or series.dtype.is_nested() or series.to_numpy().dtype.kind == "c":
        raise InputError(f"Column “{series.name}” must hold real numbers or text.")
    return None


def levels_in(series: "Series[Any]") -> tuple[Array, tuple[str, ...]]:
    """A category's codes, (m,), with NaN where it has no value, and the texts that they index."""
    texts: dict[str, int] = {}
    cells = zip(series.to_list(), series.is_null().to_list(), strict=True)
    codes = [np.nan if null else texts.setdefault(str(cell), len(texts)) for cell, null in cells]
    return np.array(codes, float), tuple(texts)


def days_in(values: Any) -> Array:
    """Dates as days since 1970-01-01."""
    moments = np.asarray(values, "datetime64[us]")
    days: Array = (moments - np.datetime64(0, "us")) / np.timedelta64(1, "D")
    return days


def training_inputs(x: Any, flags_are_categories: bool) -> tuple[Array, InputColumns]:
    """x as numbers and codes, (m, n), and what its columns are."""
    if not (all_series := series_of(x)):
        return as_columns("x", x), UNNAMED
    names = tuple(name_of(series, "x") for series in all_series)
    columns = []
    categories = []
    for place, (name, series) in enumerate(zip(names, all_series, strict=True)):
        values = numbers_in(series, flags_are_categories)
        if values is None:
            values, texts = levels_in(series)
            _refuse_missing(name, values)
            refuse_identifiers(name, values)
            categories.append(Category.of(name, place, values, texts))
        else:
            _refuse_missing(name, values)
        columns.append(values)
    return np.array(columns).T, InputColumns(names, tuple(categories))


def query_inputs(x: Any, columns: InputColumns, names: Names | None, n: int) -> Array:
    """What the user gave to predict from, checked, (m, n). With several inputs, flat is one row."""
    x = by_name(x, names)
    plain = not (columns.categories or columns.dates)
    cells = as_columns("x", x) if plain else _cells(x)
    if n > 1 and np.ndim(x) == 1:
        cells = cells.T
    if cells.shape[1] != n:
        wanted = f" ({', '.join(columns.names)})" if columns.categories else ""
        raise InputError(f"The model takes {n} inputs{wanted}, but x has {cells.shape[1]}.")
    if not plain:
        cells = np.array([_numbers(columns, place, cells[:, place]) for place in range(n)]).T
    check_values("x", cells)
    return cells


def _cells(x: Any) -> Any:
    """x as a table of Python's own values."""
    if all_series := series_of(x):
        return np.array([series.to_list() for series in all_series], object).T
    cells = np.array(x, object)
    if cells.ndim > 2:
        raise InputError(f"x must have one or two dimensions, not {cells.ndim}.")
    return cells if cells.ndim == 2 else cells.reshape(-1, 1)


def _numbers(columns: InputColumns, place: int, cells: Any) -> Array:
    name = columns.names[place]
    if category := columns.category_at(place):
        texts = [_level(cell, category.levels) for cell in cells]
        codes, unseen = category.recoded(np.arange(len(texts), dtype=float), texts)
        if unseen:
            raise InputError(f"There is no prediction, as {category.unseen(sorted(set(unseen)))}.")
        return codes
    if name in columns.dates and not all(isinstance(cell, int | float) for cell in cells):
        try:
            return days_in(cells)
        except (TypeError, ValueError):
            raise InputError(f"Column “{name}” must hold dates, as it did in the fit.") from None
    return as_columns(f"Column “{name}”", cells)[:, 0]


def _level(cell: object, levels: Sequence[str]) -> str:
    """A cell as a level. True is also TRUE, as a spreadsheet has it, or 1, as an array has it."""
    if str(cell) in levels or not isinstance(cell, int | float | np.bool_ | np.number):
        return str(cell)
    spellings = {f"{cell:.15g}"}
    if cell in (0, 1):
        spellings.add(str(bool(cell)).lower())
    return next((level for level in levels if level.lower() in spellings), str(cell))


def _refuse_missing(name: str, values: Array) -> None:
    if len(rows := np.flatnonzero(np.isnan(values))):
        raise InputError(
            f"Column “{name}” has no value in row {rows[0] + 1}. Leave out such rows first, "
            "with dropna() or drop_nulls()."
        )
