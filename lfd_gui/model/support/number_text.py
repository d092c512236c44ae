"""The one way in which a figure is written for a person to read."""

from math import isfinite

DIGITS = 4
ALL_DIGITS = 17
_WRITTEN_OUT = 1e6  # below this, a whole number is no longer than its power of ten would be


def number(value: float | None, digits: int = DIGITS) -> str:
    """A figure to so many significant digits, as in 0.1235, 12346 or 9.7e−7; a dash for None."""
    if value is None:
        return "–"
    value = float(value) + 0.0  # no −0
    text = repr(value).removesuffix(".0") if digits == ALL_DIGITS else f"{value:.{digits}g}"
    if "e+" in text and abs(value) < _WRITTEN_OUT - 0.5:
        text = f"{value:.0f}"
    text = text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")
    return text.replace("-", "−").replace("inf", "∞").replace("nan", "undefined")


def as_written(value: float, digits: int = DIGITS) -> float:
    """The value of the text that `number` gives."""
    return float(number(value, digits).replace("−", "-")) if isfinite(value) else value
