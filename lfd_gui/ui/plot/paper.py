"""A widget that paints itself on paper, and exports as a plot does."""

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.controls import TAB_ONLY
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import ems
from lfd_gui.ui.widgets.texts import describe

WRAPPED = Qt.TextFlag.TextWordWrap


@guarded
class PaintedWidget(QWidget):
    def __init__(self, store: Store, name: str, tip: str) -> None:
        super().__init__()
        self.store = store
        self.title = name.replace("-", " ").capitalize()
        describe(self, name, tip)
        self.setFocusPolicy(TAB_ONLY)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def draw(self, painter: QPainter, vector: bool) -> None:
        raise NotImplementedError

    def render_to(self, painter: QPainter, vector: bool) -> None:
        """Paint the whole picture at the widget's size. With `vector`, shapes stay shapes."""
        painter.save()
        painter.fillRect(self.rect(), self.store.theme.colour("paper"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(resized(self, 1))
        self.draw(painter, vector)
        painter.restore()

    def offer_export(self, place: QPoint) -> None:
        self.store.menu_wanted.emit(self, place)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.render_to(painter, vector=False)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.offer_export(event.globalPos())


class Sentence(PaintedWidget):
    """Stands in for a page that cannot apply."""

    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name, "Why this page has nothing to show")
        self.text = ""

    def say(self, text: str) -> None:
        self.text = text
        self.setAccessibleDescription(text)
        self.update()

    def draw(self, painter: QPainter, vector: bool) -> None:
        margin = max(12, (self.width() - ems(self, 40)) // 2)
        painter.setPen(self.store.theme.colour("muted"))
        room = self.rect().adjusted(margin, 0, -margin, 0)
        painter.drawText(room, Qt.AlignmentFlag.AlignCenter | WRAPPED, self.text)


def resized(widget: QWidget, factor: float) -> QFont:
    """Sized in pixels, so that text fills the same room on the screen and in any file."""
    font = QFont(widget.font())
    font.setPixelSize(max(1, round(widget.fontInfo().pixelSize() * factor)))
    return font


def fitting(widget: QWidget, texts: list[str], width: float, height: float) -> QFont:
    """The widget's font, or a smaller one if any of the texts would not wrap into this room."""
    for factor in (1, 0.92, 0.84, 0.76, 0.68):
        font = resized(widget, factor)
        if all(wrapped_height(font, text, width) <= height for text in texts):
            break
    return font


def wrapped_height(font: QFont, text: str, width: float) -> float:
    return QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 1e4), WRAPPED, text).height()
