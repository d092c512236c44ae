"""Formulas as pictures. Typesetting is slow, so only fixed symbols go through it, once each."""

import re
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

_SIZE = 20


class Formula(NamedTuple):
    """Lengths are in ems; `ascent` is the part above the baseline."""

    svg: str
    width: float
    height: float
    ascent: float


@cache
def typeset(latex: str) -> Formula:
    """Touches no Qt object, so call it on a job queue first."""
    import ziamath

    ziamath.config.svg2 = False  # Qt draws only fragments of SVG 2
    svg = ziamath.Latex(latex, size=_SIZE, inline=True).svg()
    svg = svg.replace("<svg ", '<svg stroke-width="0" ', 1)  # or files outline each glyph
    box = re.findall(r'viewBox="([^"]+)"', svg)[0]
    _, top, width, height = (float(part) / _SIZE for part in box.split())
    return Formula(svg, width, height, -top)


def paint_formula(
    painter: QPainter, latex: str, start: QPointF, em: float, colour: QColor, vector: bool
) -> None:
    """Paint typeset LaTeX. `start` is the left end of the baseline."""
    formula = typeset(latex)
    place = QRectF(
        start.x(), start.y() - formula.ascent * em, formula.width * em, formula.height * em
    )
    if vector:
        _renderer(latex, colour.name()).render(painter, place)
        return
    to_device = painter.deviceTransform()
    zoom = to_device.m11()
    corner = to_device.map(place.topLeft()).toPoint()
    picture = _picture(latex, colour.name(), round(em * zoom, 1))
    # On whole pixels of the device, or the thin strokes would blur.
    place = to_device.inverted()[0].mapRect(QRectF(corner, picture.size()))
    painter.drawPixmap(place, picture, QRectF(picture.rect()))


def _renderer(latex: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(typeset(latex).svg.replace('"black"', f'"{colour}"').encode()))


@lru_cache(maxsize=128)
def _picture(latex: str, colour: str, em: float) -> QPixmap:
    width, height = typeset(latex).width * em, typeset(latex).height * em
    picture = QPixmap(ceil(width), ceil(height))
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        _renderer(latex, colour).render(painter, QRectF(0, 0, width, height))
    return picture
