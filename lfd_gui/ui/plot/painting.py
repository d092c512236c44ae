"""Drawing marks with a QPainter, quickly."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import ceil
from typing import Any

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPainterPath, QPen, QPixmap, QTransform

from lfd_gui.model.support.arrays import Array, Mask
from lfd_gui.ui.plot.labels import paint_text
from lfd_gui.ui.plot.marks import Area, Dash, Dots, Image, Line, Mark, Rule, Shape, Text
from lfd_gui.ui.plot.viewport import Viewport
from lfd_gui.ui.style.theme import CLASS_COLOURS, Role, Theme

_SYMBOLS = {
    "circle": "o",
    "triangle": "t1",
    "square": "s",
    "star": "star",
    "cross": "x",
    "diamond": "d",
    "down": "t",
    "plus": "+",
    "left": "t3",
    "right": "t2",
    "pentagon": "p",
}
_DASHES = {"dashed": [4.0, 3.0], "dotted": [1.0, 2.5]}
_MOST_STRUCTS = 4096
_PALE = 0.18  # the opacity up to which an area's edge looks as well unsmoothed, and is quicker
_MARGIN = 20  # pixels drawn beyond the edge
_LONGEST_THICK_LINE = 6_000  # pixels; Qt takes a second over a thick, jagged line much longer


def paint(painter: QPainter, mark: Mark, view: Viewport, theme: Theme, vector: bool) -> None:
    """Paint one mark. `vector` is for files, where shapes must stay shapes."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    match mark:
        case Line():
            _line(painter, mark, view, theme, vector)
        case Rule():
            _rule(painter, mark, view, theme)
        case Dots() if np.size(mark.x):
            _dots(painter, mark, view, theme, vector)
        case Area():
            x, y = (v.clip(-1e4, 1e4) for v in view.to_pixels(mark.x, mark.y))
            path = pg.arrayToQPath(x, y, connect="finite")
            path.setFillRule(Qt.FillRule.WindingFill)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, vector or mark.alpha > _PALE)
            painter.fillPath(path, theme.colour(mark.colour, mark.alpha))
        case Image():
            _image(painter, mark, view, theme)
        case Text():
            paint_text(painter, mark, view, theme)


def pen(mark: Line | Rule, theme: Theme, width: float | None = None) -> QPen:
    return _pen(mark.colour, mark.alpha, width or mark.width * theme.scale, mark.dash, theme)


@lru_cache(maxsize=256)
def _pen(
    colour: Role,
    alpha: float,
    width: float,
    dash: Dash,
    theme: Theme,
    *,
    thin: bool = False,
    overlapping: bool = False,
) -> QPen:
    """Shared between marks, so it must not be changed."""
    result = QPen(theme.colour(colour, alpha), width)
    result.setCapStyle(Qt.PenCapStyle.SquareCap if overlapping else Qt.PenCapStyle.FlatCap)
    result.setCosmetic(thin)
    if dash != "solid":
        result.setDashPattern(_DASHES[dash])
    return result


def _line(painter: QPainter, mark: Line, view: Viewport, theme: Theme, vector: bool) -> None:
    x, y = view.to_pixels(mark.x, mark.y)
    if len(x) < 2:
        return
    if len(x) > 64 and not (vector or mark.pairs):
        needed = _needed(x, y)
        x, y = x[needed], y[needed]
    stride = 1 + mark.pairs
    segments = np.array([x[:-1:stride], y[:-1:stride], x[1::stride], y[1::stride]])
    if not view.shows(x, y, _MARGIN).all():
        segments = _clipped(segments, view)
    if not segments.size:
        return
    thin = not vector and float(np.abs(segments[2:] - segments[:2]).sum()) > _LONGEST_THICK_LINE
    style = mark.colour, mark.alpha, 1.0 if thin else mark.width * theme.scale
    if vector:
        painter.strokePath(_joined(segments), _pen(*style, mark.dash, theme))
        return
    if mark.dash != "solid" and thin:
        painter.strokePath(_joined(segments), _pen(*style, mark.dash, theme, thin=True))
        return
    if mark.dash != "solid":
        segments = _dashed(segments, *(length * style[2] for length in _DASHES[mark.dash]))
    # Separate segments draw three times as fast as a path. Overlapping ends hide the seams.
    overlapping = mark.alpha == 1 and mark.dash == "solid"
    painter.setPen(_pen(*style, "solid", theme, thin=thin, overlapping=overlapping))
    for lines in _primitives(QLineF, segments.T):
        painter.drawLines(*lines)


def _dashed(segments: Array, ink: float, gap: float) -> Array:
    """The parts of (4, n) segments that a dashed line inks, measured along them in pixels."""
    starts = segments[:2]
    moves = segments[2:] - segments[:2]
    lengths = np.hypot(*moves)
    ends = lengths.cumsum()
    dashes = np.arange(0, ends[-1], ink + gap)
    cuts = np.sort(np.concatenate([dashes, dashes + ink, ends]))
    middles = (cuts[:-1] + cuts[1:]) / 2
    inked = (middles % (ink + gap) < ink) & (middles < ends[-1]) & (cuts[:-1] < cuts[1:])
    owner = np.searchsorted(ends, middles[inked])
    shares = 1 + (np.array([cuts[:-1][inked], cuts[1:][inked]]) - ends[owner]) / lengths[owner]
    pieces: Array = starts[:, owner] + shares[:, None] * moves[:, owner]
    return pieces.reshape(4, -1)


def _primitives(kind: type, fields: Array) -> Iterator[tuple[Any, int]]:
    """Rows of numbers as runs of Qt structs: the first of each run, and its length."""
    _, numbers, first = _struct_array(kind, fields.shape[1])
    for start in range(0, len(fields), _MOST_STRUCTS):
        run = fields[start : start + _MOST_STRUCTS]
        numbers[: len(run)] = run
        yield first, len(run)


@cache
def _struct_array(kind: type, field_count: int) -> tuple[object, Array, Any]:
    """An array, its numbers and its first struct. This is our one use of pyqtgraph's internals."""
    from pyqtgraph.Qt.internals import PrimitiveArray

    array = PrimitiveArray(kind, field_count)
    array.resize(_MOST_STRUCTS)
    return array, array.ndarray(), array.drawargs()[0]


def _needed(x: Array, y: Array) -> Mask:
    """The points of a long line that show: the more it bends, the more of them."""
    bends = np.hypot(x[2:] + x[:-2] - 2 * x[1:-1], y[2:] + y[:-2] - 2 * y[1:-1])
    bent = np.floor(np.fmin(1.4 * np.sqrt(bends), 1).cumsum())
    needed = np.ones(len(x), bool)
    needed[2:-1] = bent[1:] != bent[:-1]
    needed[::8] = True
    return needed


def _joined(segments: Array) -> QPainterPath:
    """One path, unbroken wherever a segment begins at the end of the last."""
    joined = (segments[:2, 1:] == segments[2:, :-1]).all(axis=0)
    kept, connect = np.ones((2, 2 * segments.shape[1]), bool)
    kept[2::2] = ~joined
    connect[1:-1:2] = joined
    x, y = segments.T.reshape(-1, 2)[kept].T
    path: QPainterPath = pg.arrayToQPath(x, y, connect[kept], finiteCheck=False)
    return path


def _clipped(segments: Array, view: Viewport) -> Array:
    """The visible parts of (4, n) segments, after Liang and Barsky: Qt drops those that run far."""
    starts = segments[:2]
    ends = segments[2:]
    moves = ends - starts
    with np.errstate(all="ignore"):
        near = (-_MARGIN - starts) / moves
        far = (np.array([[view.width], [view.height]]) + _MARGIN - starts) / moves
        enter = np.maximum.reduce(np.minimum(near, far), initial=0)
        leave = np.minimum.reduce(np.maximum(near, far), initial=1)
        cut = np.concatenate([starts + enter * moves, ends - (1 - leave) * moves])
    return cut.compress(enter < leave, axis=1)


def _rule(painter: QPainter, mark: Rule, view: Viewport, theme: Theme) -> None:
    (x,), (y,) = view.to_pixels(*(np.nan if v is None else v for v in (mark.x, mark.y)))
    painter.setPen(pen(mark, theme))
    if 0 <= x <= view.width:
        painter.drawLine(QPointF(x, 0), QPointF(x, view.height))
    if 0 <= y <= view.height:
        painter.drawLine(QPointF(0, y), QPointF(view.width, y))


def symbol(painter: QPainter, mark: Dots, theme: Theme, size: float) -> QPainterPath:
    """Set the painter up for these dots, and give the outline of one at the origin."""
    edge, fill = _edge_and_fill(mark.colour, mark.alpha, mark.hollow, theme)
    painter.setPen(edge)
    painter.setBrush(fill)
    return _outline(mark.shape, size)


@lru_cache(maxsize=64)
def _edge_and_fill(role: Role, alpha: float, hollow: bool, theme: Theme) -> tuple[QPen, QBrush]:
    colour = theme.colour(role, alpha)
    if hollow:
        return QPen(colour, 1.5 * theme.scale), QBrush()
    return QPen(Qt.PenStyle.NoPen), QBrush(colour)


@lru_cache(maxsize=64)
def _outline(shape: Shape, size: float) -> QPainterPath:
    size *= 1 if shape in ("circle", "square", "star", "cross") else 1.15
    return QTransform.fromScale(size, size).map(QPainterPath(Symbols[_SYMBOLS[shape]]))


def _dots(painter: QPainter, mark: Dots, view: Viewport, theme: Theme, vector: bool) -> None:
    x, y = view.to_pixels(mark.x, mark.y)
    seen = view.shows(x, y, _MARGIN)
    x = x[seen]
    y = y[seen]
    size = mark.size * theme.scale
    grow = np.ones(len(x)) if mark.grow is None else mark.grow[seen]
    if vector or len(x) < 4:
        for across, down, factor in zip(x.tolist(), y.tolist(), grow.tolist(), strict=True):
            painter.drawPath(symbol(painter, mark, theme, size * factor).translated(across, down))
        return
    ratio = painter.device().devicePixelRatioF()
    sprite = _sprite(mark.shape, size, mark.colour, mark.alpha, mark.hollow, theme, ratio)
    fields = np.empty((len(x), 10))
    fields[:] = 0, 0, 0, 0, sprite.width(), sprite.height(), 0, 0, 0, 1
    fields[:, 0] = x
    fields[:, 1] = y
    fields[:, 6:8] = grow[:, None] / ratio
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    # Smoothing is slow, and only dots of another size need it.
    groups = [fields] if mark.grow is None else [fields[grow == 1], fields[grow != 1]]
    for group, smooth in zip(groups, (False, True), strict=False):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        for fragments in _primitives(QPainter.PixmapFragment, group):
            painter.drawPixmapFragments(*fragments, sprite)


@lru_cache(maxsize=64)
def _sprite(
    shape: Shape, size: float, colour: Role, alpha: float, hollow: bool, theme: Theme, ratio: float
) -> QPixmap:
    side = 2 * ceil((0.6 * size + 2 * theme.scale) * ratio)
    sprite = QPixmap(side, side)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(ratio, ratio)
        style = Dots((), (), colour, shape=shape, hollow=hollow, alpha=alpha)
        painter.drawPath(symbol(painter, style, theme, size))
    return sprite


def _image(painter: QPainter, mark: Image, view: Viewport, theme: Theme) -> None:
    (left, right), (bottom, top) = view.to_pixels(mark.x, mark.y)
    if not 0 < right - left < 1e6 or not 0 < bottom - top < 1e6:
        return
    levels = np.rint(np.nan_to_num(mark.values[::-1]).clip(-1, 1) * 127 + 127).astype(np.intp)
    if mark.classes is None:
        pixels = _shades(mark.colour, mark.negative, mark.alpha, theme).take(levels)
    else:
        shades = np.array([_shades(each, each, mark.alpha, theme) for each in CLASS_COLOURS])
        pixels = np.ascontiguousarray(shades[mark.classes[::-1] % len(shades), levels])
    height, width = pixels.shape
    image = QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_ARGB32_Premultiplied)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, mark.blended)
    painter.drawImage(QRectF(left, top, right - left, bottom - top), image)


@lru_cache(maxsize=32)
def _shades(colour: Role, negative: Role, alpha: float, theme: Theme) -> "np.ndarray":
    """Premultiplied ARGB for each of 255 levels from −1 to 1."""
    level = np.linspace(-1, 1, 255)[:, None]
    up, down = ([c.blue(), c.green(), c.red(), 255] for c in map(theme.colour, (colour, negative)))
    channels = np.rint(np.where(level > 0, up, down) * np.abs(level) * alpha).astype(np.uint32)
    return np.asarray(channels @ 256 ** np.arange(4), dtype=np.uint32)
