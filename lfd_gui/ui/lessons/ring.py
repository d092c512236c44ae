"""A ring around the control that a step asks the user to use."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QScrollArea, QWidget

from lfd_gui.ui.plot.enlarger import Enlarger
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.widgets.guard import guarded

ACCENT: Role = "rival"
_WIDTH = 3
_REACH = 4


@guarded
class Ring(QWidget):
    def __init__(self, enlarger: Enlarger, store: Store) -> None:
        super().__init__(enlarger.window())
        self._store = store
        self._enlarger = enlarger
        self.target: QWidget | None = None
        self.setObjectName("lesson-ring")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def surround(self, name: str | None) -> None:
        """Ring the named control. Call again whenever it may have moved, come or gone."""
        window = self.window()
        target = self._in_sight(name) if name else None
        if target and target is not self.target:
            for scroller in window.findChildren(QScrollArea):
                if scroller.isAncestorOf(target):
                    scroller.ensureWidgetVisible(target, 0, 2 * _REACH)
        if target:
            target.installEventFilter(self)
        self.target = target
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Follow a control that grows with its text, or that another pushes aside."""
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move) and watched is self.target:
            self._place()
        return False

    def _in_sight(self, name: str) -> QWidget | None:
        for widget in self.window().findChildren(QWidget, name):
            if widget.isVisible() and not self._enlarger.covers(widget):
                return widget
        return None

    def _place(self) -> None:
        window = self.window()
        seen = _unclipped_part(self.target) if self.target else QRect()
        if not seen.isEmpty():
            self._move_to(seen.adjusted(-_REACH, -_REACH, _REACH, _REACH) & window.rect())
        self.setVisible(not seen.isEmpty())

    def paintEvent(self, event: QPaintEvent) -> None:
        inset = _WIDTH / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self._store.theme.colour(ACCENT), _WIDTH))
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 5, 5
            )

    def _move_to(self, place: QRect) -> None:
        if place != self.geometry():
            self.setGeometry(place)
            # With a hole in it, the ring is not repainted for each frame of a plot inside.
            hole = self.rect().adjusted(_REACH + 1, _REACH + 1, -_REACH - 1, -_REACH - 1)
            self.setMask(QRegion(self.rect()) - QRegion(hole))
            self.raise_()


def _unclipped_part(widget: QWidget) -> QRect:
    """The part of a control that no scrolling panel hides, in the window's coordinates."""
    own = QRect(widget.mapTo(widget.window(), QPoint()), widget.size())
    parent = widget.parentWidget()
    return own & _unclipped_part(parent) if parent else own
