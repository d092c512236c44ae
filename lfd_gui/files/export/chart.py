"""A plot as SVG, for a page that is written with no window."""

from collections.abc import Sequence
from html import escape
from math import ceil, floor, log10
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lfd_gui.model.data.column_type import Kind
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.wording import coordinate

_LEFT, _RIGHT, _TOP, _BOTTOM = 62, 14, 10, 44  # pixels around the frame
_PIXELS_A_TICK = 55
_CIRCLE = "m-2.2 0a2.2 2.2 0 1 0 4.4 0a2.2 2.2 0 1 0-4.4 0"
_FAR = 1e4  # pixels, past which renderers lose a line

Style = Literal["dots", "rings", "line", "dashes", "segments", "area"]


class Series(NamedTuple):
    """NaN leaves a gap. The dots and rings decide the ranges of the axes."""

    style: Style
    x: ArrayLike
    y: ArrayLike
    colour: str
    label: str = ""


class Scale(NamedTuple):
    title: str
    low: float
    high: float
    kind: Kind = "number"

    @classmethod
    def over(cls, title: str, values: ArrayLike, kind: Kind = "number") -> "Scale":
        """An axis with a little room around these values."""
        finite = np.asarray(values, float)[np.isfinite(values)]
        low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 1.0)
        room = 0.05 * (high - low) if high - low > 1e-12 * abs(high) else abs(high) / 10 or 1.0
        return cls(title, low - room, high + room, kind)

    def ticks(self, pixels: float) -> list[tuple[float, str]]:
        least = (self.high - self.low) * _PIXELS_A_TICK * (2 if self.kind == "date" else 1) / pixels
        least = min(least, (self.high - self.low) / 5)  # a step is then short enough for two ticks
        decade = 10.0 ** floor(log10(least))
        step = next(each * decade for each in (1, 2, 5, 10) if each * decade >= least)
        values = (
            step * count for count in range(ceil(self.low / step), floor(self.high / step) + 1)
        )
        return [(value, coordinate(value, step, self.kind)) for value in values]

    def share(self, values: ArrayLike) -> Array:
        return np.asarray(np.subtract(values, self.low) / (self.high - self.low))


@np.errstate(over="ignore", invalid="ignore")
def chart(
    caption: str, across: Scale, up: Scale, series: Sequence[Series], width: int, height: int
) -> str:
    """An HTML figure."""
    wide, high = width - _LEFT - _RIGHT, height - _TOP - _BOTTOM
    grid = []
    texts = [
        _text(_LEFT + wide / 2, height - 6, across.title, "middle"),
        f'<g transform="rotate(-90)">{_text(-_TOP - high / 2, 13, up.title, "middle")}</g>',
    ]
    for value, text in across.ticks(wide):
        x = wide * float(across.share(value))
        grid.append(f"M{x:.1f} 0v{high}")
        texts.append(_text(_LEFT + x, _TOP + high + 16, text, "middle"))
    for value, text in up.ticks(1.5 * high):
        y = high * (1 - float(up.share(value)))
        grid.append(f"M0 {y:.1f}h{wide}")
        texts.append(_text(_LEFT - 5, _TOP + y + 4, text, "end"))
    marks = [
        _mark(each, wide * across.share(each.x), high * (1 - up.share(each.y))) for each in series
    ]
    keys = {each.label: _key(each) for each in series if each.label}
    return (
        f'<figure style="max-width:{width}px">'
        f'<svg viewBox="0 0 {width} {height}" role="img" aria-label="{escape(caption)}">'
        f'<svg x="{_LEFT}" y="{_TOP}" width="{wide}" height="{high}">'
        f'<path d="{"".join(grid)}" stroke="#eceff3"/>{"".join(marks)}'
        f'<rect width="{wide}" height="{high}" fill="none" stroke="#ccd3db" stroke-width="2"/>'
        f"</svg>{''.join(texts)}</svg>"
        f"<figcaption>{escape(caption)} {' '.join(keys.values())}</figcaption></figure>"
    )


def _text(x: float, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _mark(series: Series, x: Array, y: Array) -> str:
    known = np.isfinite(x) & np.isfinite(y)
    places = [f"{a:.1f} {b:.1f}" for a, b in np.clip([x, y], -_FAR, _FAR).T[known].tolist()]
    colour = series.colour
    if series.style in ("dots", "rings"):
        paint = f'fill="{colour}"' if series.style == "dots" else f'fill="none" stroke="{colour}"'
        return (
            f'<path d="{"".join(f"M{place}{_CIRCLE}" for place in places)}" {paint} opacity=".7"/>'
        )
    begins = ~np.append(False, known[:-1])
    if series.style == "segments":
        begins = np.arange(len(x)) % 2 == 0
    path = "".join("LM"[int(new)] + place for new, place in zip(begins[known], places, strict=True))
    if series.style == "area":
        return f'<path d="{path}" fill="{colour}" opacity=".16"/>'
    stroke = 'stroke-dasharray="4 4"' if series.style == "dashes" else 'stroke-width="2"'
    return f'<path d="{path}" fill="none" stroke="{colour}" {stroke}/>'


def _key(series: Series) -> str:
    sign = {"dots": "●", "rings": "○", "dashes": "╌", "area": "▒"}.get(series.style, "━")
    coloured = f'<span style="color:{series.colour}">{sign}</span>'
    return f'<span class="key">{coloured} {escape(series.label)}</span>'
