"""A surface in three dimensions that the mouse turns, painted back to front with no OpenGL."""

from collections.abc import Mapping
from math import cos, pi, sin

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QPixmap

from lfd_gui.model.explain.cost_mesh import Mesh
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number
from lfd_gui.ui.plot import Dots, Line, Mark, Viewport
from lfd_gui.ui.plot.painting import paint
from lfd_gui.ui.plot.paper import PaintedWidget
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.guard import guarded

_START = -0.55, 0.5  # the turn about the vertical and the tilt towards the viewer, in radians
_HEIGHT = 1.7  # of the box
_WIDEST = 2.4  # how far a low, wide widget may stretch the box sideways
_RADIANS_PER_PIXEL = 0.01
_AXES = "First axis", "Second axis", "Vertical axis"
_FLOOR = np.array([[-1.0, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]])
_TURN_KEYS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-15, 0),
    Qt.Key.Key_Right: (15, 0),
    Qt.Key.Key_Up: (0, -15),
    Qt.Key.Key_Down: (0, 15),
}


@guarded
class SurfacePlot(PaintedWidget):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "working-surface", "Drag, or press Shift and an arrow, to turn it")
        self.surface: Mesh | None = None
        self.turn, self.tilt = _START
        self._names: list[str] = []
        self._captions: Mapping[str, str] = {}
        self._last = QPointF()
        self._kept: tuple[object, QPixmap] = None, QPixmap()
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def show_surface(self, surface: Mesh, names: list[str]) -> None:
        """Draw this surface. `names` are those of the two weights and of the cost."""
        self.surface = surface
        self._names = names
        self.update()

    def captions(self) -> dict[str, str]:
        """The names of the axes, which the user may replace in an export."""
        return dict(zip(_AXES, self._names, strict=False)) | dict(self._captions)

    def recaption(self, captions: Mapping[str, str]) -> None:
        self._captions = {axis: captions[axis] for axis in _AXES if axis in captions}

    def reset(self) -> None:
        self.turn, self.tilt = _START
        self.update()

    def project(self, places: Array) -> tuple[Array, Array, Array]:
        """(…, 3) places in the box → pixels across and down, and the distance from the viewer."""
        u, v, height = np.moveaxis(places, -1, 0)
        across = u * cos(self.turn) - v * sin(self.turn)
        away = u * sin(self.turn) + v * cos(self.turn)
        up = away * sin(self.tilt) + _HEIGHT * (height - 0.5) * cos(self.tilt)
        line = self.fontMetrics().height()
        diagonal = 8**0.5
        extent = diagonal * sin(self.tilt) + _HEIGHT * cos(self.tilt)
        tall = max(1, self.height() - 1.2 * line) / extent
        wide = min(_WIDEST * tall, max(1, self.width() - 9 * line) / diagonal)
        return self.width() / 2 + wide * across, self.height() / 2 - line / 3 - tall * up, away

    def draw(self, painter: QPainter, vector: bool) -> None:
        if not (surface := self.surface):
            return
        self._draw_frame(painter, surface)
        if vector or painter.device() is not self:
            self._draw_mesh(painter, surface.mesh)
        else:
            painter.drawPixmap(0, 0, self._mesh_picture(surface.mesh))
        pixels = Viewport((0, self.width()), (self.height(), 0), self.width(), self.height())
        for mark in self.marks_over(surface):
            paint(painter, mark, pixels, self.store.theme, vector)

    def marks_over(self, surface: Mesh) -> list[Mark]:
        """The path and the optimum, in pixels."""
        x, y, _ = self.project(surface.path)
        now = surface.reached
        best_x, best_y, _ = self.project(np.zeros((1, 3)))
        return [
            Line(x[now:], y[now:], "step", 1, alpha=0.5),
            Line(x[: now + 1], y[: now + 1], "step", 2),
            Dots(best_x, best_y, "paper", 21, "star"),
            Dots(best_x, best_y, "optimum", 14, "star"),
            Dots(x[: min(now, 40)], y[: min(now, 40)], "step", 4.5),
            Dots(x[now : now + 1], y[now : now + 1], "paper", 12),
            Dots(x[now : now + 1], y[now : now + 1], "step", 9),
        ]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last = event.position()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._last = event.position()
        event.ignore()  # it asks the window to be filled

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            moved = event.position() - self._last
            self._last = event.position()
            self._turn_by(moved.x(), moved.y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _TURN_KEYS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._turn_by(*_TURN_KEYS[event.key()])
        else:
            event.ignore()

    def _turn_by(self, across: float, down: float) -> None:
        self.turn += across * _RADIANS_PER_PIXEL
        self.tilt = min(max(self.tilt + down * _RADIANS_PER_PIXEL, 0.0), pi / 2)
        self.update()

    def _mesh_picture(self, mesh: Array) -> QPixmap:
        """Kept while only the step changes. Dragging a point up or down changes no heights."""
        ratio = self.devicePixelRatioF()
        theme = self.store.theme
        key = mesh.round(3).tobytes(), self.turn, self.tilt, self.size(), ratio, theme
        if key != self._kept[0]:
            picture = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._draw_mesh(painter, mesh)
            self._kept = key, picture
        return self._kept[1]

    def _draw_mesh(self, painter: QPainter, mesh: Array) -> None:
        theme = self.store.theme
        x, y, away = self.project(mesh)
        points = [list(map(QPointF, *line)) for line in zip(x.tolist(), y.tolist(), strict=True)]
        heights, distances = (v[:-1, :-1] + v[1:, 1:] for v in (mesh[..., 2] / 2, away))
        holes = np.isnan(heights + mesh[1:, :-1, 2] + mesh[:-1, 1:, 2])
        paper, ink = (np.array(theme.colour(r).getRgb()) for r in ("paper", "optimum"))
        depth = 0.08 + 0.5 * (1 - np.nan_to_num(heights) ** 0.5)
        shades = np.rint(paper + depth[..., None] * (ink - paper)).astype(int).tolist()
        painter.setPen(QPen(theme.colour("optimum", 0.4), 0))
        for cell in np.argsort(-distances, axis=None).tolist():
            i, j = divmod(cell, len(heights))
            if holes[i, j]:
                continue
            painter.setBrush(QColor(*shades[i][j]))
            corners = [points[i][j], points[i + 1][j], points[i + 1][j + 1], points[i][j + 1]]
            painter.drawConvexPolygon(corners)

    def _draw_frame(self, painter: QPainter, surface: Mesh) -> None:
        """The floor, with each weight's range on its nearer edge, and a post for the cost."""
        theme = self.store.theme
        line = self.fontMetrics().height()
        x, y, away = self.project(_FLOOR)
        post = int(x.argmin())
        top = QPointF(x[post], self.project(_FLOOR + np.array([0, 0, 1]))[1][post])
        painter.setPen(theme.colour("border"))
        painter.setBrush(theme.colour("grid", 0.6))
        painter.drawPolygon(list(map(QPointF, x, y)))
        painter.drawLine(QPointF(x[post], y[post]), top)

        def write(text: str, across: float, down: float, leftward: bool) -> None:
            width = self.fontMetrics().horizontalAdvance(text) + 2
            left = min(max(2, across - 6 - width if leftward else across + 6), self.width() - width)
            painter.drawText(QRectF(left, min(down, self.height() - line), width, line), text)

        names = list(self.captions().values())
        painter.setPen(theme.colour("muted"))
        for weight, edges in enumerate((([0, 1], [3, 2]), ([0, 3], [1, 2]))):
            ends = min(edges, key=lambda edge: away[edge].sum())
            low, high = (number(end, 3) for end in surface.ranges[weight])
            text = f"{names[weight]}: {low} to {high}".removeprefix(": ")
            middle = x[ends].mean()
            write(text, middle, y[ends].mean() + 2, bool(middle < self.width() / 2))
        if y[post] - top.y() > 3 * line:
            write(number(surface.costs[1], 3), top.x(), top.y() - line / 2, True)
            write(names[2], top.x(), (top.y() + y[post] - line) / 2, True)
            write(number(surface.costs[0], 3), top.x(), y[post] - line, True)
