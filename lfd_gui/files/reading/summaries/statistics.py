"""The figures that people write under a table, and the labels that they give them."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lfd_gui.model.support.arrays import Array


def _deviations(values: Array) -> list[Any]:
    return [values.std(), values.std(ddof=1)]


# By name: the labels, and what a cell in such a row may be.
STATISTICS: dict[str, tuple[str, Callable[[Array], list[Any]]]] = {
    "total": (
        r"(?:.*\W)?(?:(?:sub)?totals?|sum)(?:\W.*)?|(?:zwischen|gesamt)?summe|(?:ins)?gesamt"
        r"|somme|suma|totale|all|overall|Σ|合计|总计|小计",
        lambda values: [values.sum(), values.mean()],
    ),
    "mean": (
        r"(?:.*\W)?(?:means?|averages?|avg)(?:\W.*)?|(?-i:M)"
        r"|mittelwert|durchschnitt|moyenne|m[eé]dia|promedio|平均值?",
        lambda values: [values.mean()],
    ),
    "deviation": (
        r"s\.?d|std|st(?:d|andard)?\W*dev(?:iation)?(?:\.?[sp])?|σ|standardabweichung|écart.type|标准差",
        _deviations,
    ),
    "error": (
        r"s\.?e\.?m?|st(?:d|andard)?\W*err(?:or)?",
        lambda values: [each / np.sqrt(len(values)) for each in _deviations(values)],
    ),
    "variance": (r"var(?:iance)?", lambda values: [each**2 for each in _deviations(values)]),
    "median": (r"median|mdn", lambda values: [np.median(values)]),
    "percentile": (
        r".*(?:percentile|quartile)|\d\d?%",
        lambda values: list(np.percentile(values, [1, 5, 10, 25, 50, 75, 90, 95, 99])),
    ),
    "count": (r"count|n", lambda values: [len(values)]),
    "extreme": (
        r"(?:min|max)(?:imum)?|range",
        lambda values: [values.min(), values.max(), np.ptp(values)],
    ),
    # These have too many definitions to be checked. They count only below another.
    "further": (r"iqr|mode|skew(?:ness)?|kurt(?:osis)?|cv|.*\bci\b.*", lambda _: []),
}
# The name of the group that matches is that of the statistic.
LABEL = re.compile(
    "(?:{})[.:]*(?: ?\\(.*\\):?)?".format(
        "|".join(f"(?P<{name}>{labels})" for name, (labels, _) in STATISTICS.items())
    ),
    re.IGNORECASE,
)


def is_summary_label(cell: str) -> bool:
    """Whether it needs no proof where a number belongs. M may be a size, and 25% a value."""
    return bool(LABEL.fullmatch(cell)) and cell != "M" and not cell.endswith("%")


def may_hold_summary(cells: Sequence[str]) -> bool:
    """A quick look through many cells for the labels that lie between groups of rows."""
    joined = "".join(cells).lower()
    return any(word in joined for word in ("total", "sum", "mean", "average"))


@np.errstate(over="ignore")
def figures_of(name: str, values: Array) -> list[Any]:
    """One row is a sum only of itself: beside it, any row would pass for its mean."""
    values = values[~np.isnan(values)]
    return STATISTICS[name][1](values) if len(values) > (name != "total") else []


def agrees(cell: float, figures: list[Any]) -> bool:
    """Whether it is one of them, as far as it is written."""
    slack = 0.5001 * min(1, last_place(cell)) + 1e-9 * abs(cell)
    return any(abs(cell - figure) <= slack for figure in figures)


def last_place(value: float) -> float:
    """What its last digit counts: 0.01 in 2.75, and 10 in 350."""
    digits, _, exponent = np.format_float_scientific(value).partition("e")
    return 10.0 ** (int(exponent) - len(digits.partition(".")[2]))
