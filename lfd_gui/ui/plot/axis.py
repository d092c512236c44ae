"""An axis: its title, and ticks that stay readable at any range."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from math import ceil, floor, log10
from typing import Any, Literal

import pyqtgraph as pg
from PySide6.QtCore import QRectF

from lfd_gui.model.support.number_text import number
from lfd_gui.model.support.symbols import superscript
from lfd_gui.results.wording import coordinate
from lfd_gui.ui.widgets.guard import guarded

_EPOCH = date(1970, 1, 1)
_WRITTEN_UNIT = re.compile(r"\s[(\[]([^()\[\]]+)[)\]]$|_([a-zµ]{1,3})$")
_INDEX = re.compile(r"[0-9₀-₉]+")


@dataclass(frozen=True)
class Axis:
    """Two axes with the same `unit` get equal scales, so that a circle is drawn round."""

    title: str = ""
    kind: Literal["number", "whole", "log", "date", "hidden"] = "number"
    unit: str = ""
    names: tuple[str, ...] = ()  # of the places 0, 1, …, to stand for their numbers

    def ticks(self, low: float, high: float, most: float) -> list[tuple[float, str]]:
        """About `most` round positions at the most, with their texts."""
        wanted = (high - low) / max(most, 2)
        if self.kind == "hidden" or not 0 < wanted < float("inf"):
            return []
        if self.names:
            named = [(float(place), name) for place, name in enumerate(self.names)]
            return named[:: ceil(wanted / 1.5)]
        if self.kind == "date" and wanted > 15 and -719_000 < low < high < 2_932_000:
            return _calendar_ticks(low, high, wanted / 30.44)
        if self.kind == "log" and high - low < 0.8:
            linear = Axis().ticks(10**low, 10**high, most / (1 + high - low))
            return [(log10(value), text) for value, text in linear if value > 0]
        if self.kind == "log" and (wanted < 0.3 or high - low < 2):
            steps = (1, 2, 5) if wanted < 0.3 else (1, 3)
            rounds = [m * 10.0**e for e in range(floor(low), ceil(high) + 1) for m in steps]
            return [(log10(v), number(v)) for v in rounds if low <= log10(v) <= high]
        step = _round_step(max(wanted, 1) if self.kind in ("whole", "log") else wanted)
        values = [i * step for i in range(ceil(low / step), floor(high / step) + 1)][:50]
        return [(value, self.text(value, step)) for value in values]

    def text(self, value: float, step: float) -> str:
        if self.kind == "log":
            return number(10.0**value) if -3 <= value <= 3 else f"10{superscript(round(value))}"
        return coordinate(value, step, "date" if self.kind == "date" else "number")


def with_units(x: Axis, y: Axis) -> tuple[Axis, Axis]:
    """The axes of two inputs or two terms, in the units that their titles suggest."""
    return replace(x, unit=unit_of(x.title)), replace(y, unit=unit_of(y.title))


def unit_of(name: str) -> str:
    """What a column's name says of its unit: "mm" for `depth_mm` and for `depth (mm)`.

    Names that differ only by a number or are single letters, as x₁ and x₂ or u and v, are taken
    to be coordinates in one unit.
    """
    if written := _WRITTEN_UNIT.search(name):
        return written[1] or written[2]
    return "coordinate" if len(name) == 1 else _INDEX.sub("#", name)


def _round_step(least: float) -> float:
    decade = 10.0 ** floor(log10(least))
    return next(m * decade for m in (1, 2, 5, 10) if m * decade >= least * 0.999)


def _calendar_ticks(low: float, high: float, months: float) -> list[tuple[float, str]]:
    step = next(
        (n for n in (1, 2, 3, 6) if n >= months), 12 * int(_round_step(max(1, months / 12)))
    )
    first, last = (_EPOCH + timedelta(days=end) for end in (low, high))
    counts = range(-(-first.year * 12 // step) * step, last.year * 12 + last.month, step)
    days = [date(count // 12, count % 12 + 1, 1) for count in counts]
    width = 4 if step >= 12 else 7
    return [((day - _EPOCH).days, day.isoformat()[:width]) for day in days if day >= first]


@guarded
class Ruler(pg.AxisItem):  # type: ignore[misc]
    """pyqtgraph's axis with our ticks, as wide as their texts need."""

    def __init__(self, side: str, view: Any) -> None:
        super().__init__(side, linkView=view, maxTickLength=4)
        self.enableAutoSIPrefix(False)
        self.setStyle(autoExpandTextSpace=False, hideOverlappingLabels=False, tickTextOffset=3)
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def boundingRect(self) -> QRectF:
        """Asked for many times a frame. Labels at the ends reach a little past the axis."""
        rect: QRectF = self.rect()
        across, down = (60, 0) if self.orientation == "bottom" else (0, 15)
        return rect.adjusted(-across, -down, across, down)
