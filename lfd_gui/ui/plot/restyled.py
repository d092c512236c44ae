"""A picture as it will be exported: at a size, and with captions, of the user's choosing."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Protocol, cast, runtime_checkable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from lfd_gui.ui.plot.frame import title_height
from lfd_gui.ui.plot.pictures import Picture
from lfd_gui.ui.plot.surround import TITLE


@runtime_checkable
class Captioned(Protocol):
    """A picture with words that the user may replace, such as {"Title": "Cost"}."""

    def captions(self) -> dict[str, str]: ...
    def recaption(self, captions: Mapping[str, str]) -> None:
        """Show these in place of its own, until it is called with none."""


def captions_of(picture: Picture) -> dict[str, str]:
    """The captions that can be edited. Any picture has a title, even with none on the screen."""
    return {TITLE: ""} | _own_captions(picture)


class Restyled:
    """A `Picture` that lays the original out afresh to paint it, and leaves it as it was."""

    def __init__(self, original: Picture, size: QSize, captions: Mapping[str, str]) -> None:
        self.original = original
        self.store = original.store
        self.title = captions.get(TITLE) or original.title
        self._size = size
        self._captions = captions

    def width(self) -> int:
        return self._size.width()

    def height(self) -> int:
        return self._size.height()

    def render_to(self, painter: QPainter, vector: bool) -> None:
        widget = cast(QWidget, self.original)
        heading = 0
        if self._captions.get(TITLE) and TITLE not in _own_captions(self.original):
            heading = title_height(widget.fontMetrics())
            self._paint_heading(painter, widget, heading)
        painter.translate(0, heading)
        with self._recaptioned(), _resized(widget, self._size - QSize(0, heading)):
            self.original.render_to(painter, vector)

    def _paint_heading(self, painter: QPainter, widget: QWidget, height: int) -> None:
        place = QRectF(8, 0, self.width() - 16, height)
        text = widget.fontMetrics().elidedText(
            self.title, Qt.TextElideMode.ElideRight, int(place.width())
        )
        painter.setFont(widget.font())
        painter.setPen(self.store.theme.colour("text"))
        painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, text)

    @contextmanager
    def _recaptioned(self) -> Iterator[None]:
        if not isinstance(self.original, Captioned):
            yield
            return
        self.original.recaption(self._captions)
        try:
            yield
        finally:
            self.original.recaption({})


def _own_captions(picture: Picture) -> dict[str, str]:
    return picture.captions() if isinstance(picture, Captioned) else {}


@contextmanager
def _resized(widget: QWidget, size: QSize) -> Iterator[None]:
    """Give the widget another size for a moment.

    No event is handled meanwhile, so the screen never shows the other size.
    """
    least = widget.minimumSize()
    most = widget.maximumSize()
    before = widget.size()
    widget.setFixedSize(size)
    try:
        yield
    finally:
        widget.setMinimumSize(least)
        widget.setMaximumSize(most)
        widget.resize(before)
