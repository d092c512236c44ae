"""Drawing marks with a QPainter, quickly."""

from functools import lru_cache
from math import ceil

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen, QPixmap, QTransform

from lfd_gui.model.arrays import Array
from lfd_gui.ui.plot.marks import Area, Dots, Image, Line, Mark, Rule, Shape, Text
from lfd_gui.ui.plot.viewport import Viewport
from lfd_gui.ui.theme import Role, Theme

_SYMBOLS = {"circle": "o", "triangle": "t1", "square": "s", "star": "star", "cross": "x"}
_DASHES = {"dashed": [4.0, 3.0], "dotted": [1.0, 2.5]}
_MARGIN = 20  # pixels drawn beyond the edge
_LONGEST_THICK_LINE = 6_000  # pixels; Qt takes a second over a thick, jagged line much longer


def paint(painter: QPainter, mark: Mark, view: Viewport, theme: Theme, vector: bool) -> None:
    """`vector` is for files, where shapes must stay shapes."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    match mark:
        case Line():
            _line(painter, mark, view, theme, vector)
        case Rule():
            _rule(painter, mark, view, theme)
        case Dots():
            _dots(painter, mark, view, theme, vector)
        case Area():
            x, y = (v.clip(-1e4, 1e4) for v in view.to_pixels(mark.x, mark.y))
            path = pg.arrayToQPath(x, y, connect="finite")
            path.setFillRule(Qt.FillRule.WindingFill)
            painter.fillPath(path, theme.colour(mark.colour, mark.alpha))
        case Image():
            _image(painter, mark, view, theme)
        case Text():
            _text(painter, mark, view, theme)


def pen(mark: Line | Rule, theme: Theme, width: float | None = None) -> QPen:
    result = QPen(theme.colour(mark.colour, mark.alpha), width or mark.width * theme.scale)
    result.setCapStyle(Qt.PenCapStyle.FlatCap)
    if mark.dash != "solid":
        result.setDashPattern(_DASHES[mark.dash])
    return result


def _line(painter: QPainter, mark: Line, view: Viewport, theme: Theme, vector: bool) -> None:
    points = np.column_stack(view.to_pixels(mark.x, mark.y))
    if mark.pairs:
        starts, ends = points[::2], points[1::2]
    else:
        points = points if vector else _simplified(points)
        starts, ends = points[:-1], points[1:]
    if not view.shows(points[:, 0], points[:, 1], _MARGIN).all():
        starts, ends = _clipped(starts, ends, view)
    if not len(starts):
        return
    thin = not vector and float(np.abs(ends - starts).sum()) > _LONGEST_THICK_LINE
    stroke = pen(mark, theme, 1.0 if thin else None)
    stroke.setCosmetic(thin)
    painter.setPen(stroke)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    joined = (starts[1:] == ends[:-1]).all(axis=1)
    kept = np.ones(2 * len(starts), bool)
    kept[2::2] = ~joined
    connect = np.ones(2 * len(starts), bool)
    connect[1:-1:2] = joined
    corners = np.hstack([starts, ends]).reshape(-1, 2)[kept]
    links = "all" if joined.all() else connect[kept]
    painter.drawPath(pg.arrayToQPath(corners[:, 0], corners[:, 1], links, finiteCheck=False))


def _simplified(points: Array) -> Array:
    """Drop the points of a long line that change nothing on the screen."""
    if len(points) < 64:
        return points
    moves = np.ones(len(points), bool)
    moves[1:-1] = (np.rint(points[1:-1]) != np.rint(points[:-2])).any(axis=1)
    points = points[moves]
    for _ in range(3):
        before, middle, after = points[:-2:2], points[1:-1:2], points[2::2]
        chord, offset = after - before, middle - before
        area = np.abs(chord[:, 0] * offset[:, 1] - chord[:, 1] * offset[:, 0])
        between = (offset * (after - middle)).sum(axis=1) > 0
        needed = np.ones(len(points), bool)
        needed[1:-1:2] = ~(between & (area < 0.06 * np.hypot(chord[:, 0], chord[:, 1])))
        points = points[needed]
    return points


def _clipped(starts: Array, ends: Array, view: Viewport) -> tuple[Array, Array]:
    """The visible parts of segments (Liang and Barsky). Qt drops lines that run far outside."""
    moves = ends - starts
    with np.errstate(all="ignore"):
        near = (-_MARGIN - starts) / moves
        far = (np.array([view.width, view.height]) + _MARGIN - starts) / moves
        enter = np.minimum(near, far).max(axis=1, initial=0)[:, None]
        leave = np.maximum(near, far).min(axis=1, initial=1)[:, None]
        seen = (enter < leave)[:, 0]
        return (starts + enter * moves)[seen], (ends - (1 - leave) * moves)[seen]


def _rule(painter: QPainter, mark: Rule, view: Viewport, theme: Theme) -> None:
    (x,), (y,) = view.to_pixels(*(np.nan if v is None else v for v in (mark.x, mark.y)))
    painter.setPen(pen(mark, theme))
    if 0 <= x <= view.width:
        painter.drawLine(QPointF(x, 0), QPointF(x, view.height))
    if 0 <= y <= view.height:
        painter.drawLine(QPointF(0, y), QPointF(view.width, y))


def symbol(painter: QPainter, mark: Dots, theme: Theme, size: float) -> QPainterPath:
    """Set the painter up for these dots, and give the outline of one at the origin."""
    colour = theme.colour(mark.colour, mark.alpha)
    outline = QPen(colour, 1.5 * theme.scale) if mark.hollow else QPen(Qt.PenStyle.NoPen)
    painter.setPen(outline)
    painter.setBrush(Qt.BrushStyle.NoBrush if mark.hollow else colour)
    size *= 1.15 if mark.shape == "triangle" else 1
    return QTransform.fromScale(size, size).map(QPainterPath(Symbols[_SYMBOLS[mark.shape]]))


def _dots(painter: QPainter, mark: Dots, view: Viewport, theme: Theme, vector: bool) -> None:
    x, y = view.to_pixels(mark.x, mark.y)
    seen = view.shows(x, y, _MARGIN)
    x, y, size = x[seen], y[seen], mark.size * theme.scale
    grow = np.ones(len(x)) if mark.grow is None else mark.grow[seen]
    if vector or len(x) < 4:
        for across, down, factor in zip(x.tolist(), y.tolist(), grow.tolist(), strict=True):
            painter.drawPath(symbol(painter, mark, theme, size * factor).translated(across, down))
        return
    ratio = painter.device().devicePixelRatioF()
    sprite = _sprite(mark.shape, size, mark.colour, mark.alpha, mark.hollow, theme, ratio)
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(x))
    fields = fragments.ndarray()
    fields[:] = 0, 0, 0, 0, sprite.width(), sprite.height(), 0, 0, 0, 1
    fields[:, 0], fields[:, 1], fields[:, 6:8] = x, y, grow[:, None] / ratio
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, mark.grow is not None)
    painter.drawPixmapFragments(*fragments.drawargs(), sprite)  # type: ignore[call-arg]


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
    pixels = _shades(mark.colour, mark.negative, mark.alpha, theme).take(levels)
    height, width = pixels.shape
    image = QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_ARGB32_Premultiplied)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, mark.smooth)
    painter.drawImage(QRectF(left, top, right - left, bottom - top), image)


@lru_cache(maxsize=32)
def _shades(colour: Role, negative: Role, alpha: float, theme: Theme) -> "np.ndarray":
    """Premultiplied ARGB for each of 255 levels from −1 to 1."""
    level = np.linspace(-1, 1, 255)[:, None]
    up, down = ([c.blue(), c.green(), c.red(), 255] for c in map(theme.colour, (colour, negative)))
    channels = np.rint(np.where(level > 0, up, down) * np.abs(level) * alpha).astype(np.uint32)
    return np.asarray(channels @ 256 ** np.arange(4), dtype=np.uint32)


def _text(painter: QPainter, mark: Text, view: Viewport, theme: Theme) -> None:
    x, y = view.to_pixels(mark.x, mark.y)
    if view.shows(x, y, _MARGIN)[0]:
        size = painter.fontMetrics().size(0, mark.text)
        width, height = size.width() + 8, size.height() + 4
        left = max(0, min(x[0] - mark.anchor[0] * width, view.width - width))
        top = max(0, min(y[0] - mark.anchor[1] * height, view.height - height))
        painter.setPen(theme.colour(mark.colour, mark.alpha))
        painter.drawText(QRectF(left, top, width, height), Qt.AlignmentFlag.AlignCenter, mark.text)
