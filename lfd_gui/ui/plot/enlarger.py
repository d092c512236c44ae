"""Letting any picture fill the window, and putting it back."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QScrollArea, QSplitter, QWidget

from lfd_gui.ui.plot.pictures import Picture
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import boxed, column, row


@guarded
class Enlarger(QWidget):
    """Holds the `panel` and the `views`, and lifts a picture in front of them, over a `footer`.

    The picture's own view stays open behind it and goes on drawing it, so a view needs to know
    nothing of this. A stand-in keeps the picture's place. If either is hidden, it goes back.
    """

    changed = Signal()

    def __init__(
        self, panel: QWidget, views: QWidget, footer: QWidget, usual: Callable[[], QWidget]
    ) -> None:
        """`usual` gives the picture that is meant when the user points at none."""
        super().__init__()
        self._usual = usual
        self.picture: QWidget | None = None
        self._views = views
        self._whole = self._covered = boxed(row(panel, views))
        self._stand_in = QWidget(self)
        self._stand_in.hide()
        self._front_layout = column(footer, spacing=0)
        self._front = boxed(self._front_layout)
        self._front.setAutoFillBackground(True)
        self._front.setParent(self)
        self._front.hide()
        self.setLayout(column(self._whole))
        views.installEventFilter(self)

    def toggle(self, picture: QWidget) -> None:
        """Fill the window with this picture or, if it is filled, come back."""
        if self.picture:
            self.come_back()
        elif picture.isVisible():
            self._fill(picture, self._whole)

    def fill_beside_panel(self, picture: QWidget) -> None:
        """Enlarge a picture, but leave the model's controls in reach."""
        self.come_back()
        self._fill(picture, self._views)

    def come_back(self) -> None:
        picture = self.picture
        if not picture:
            return
        self.picture = None
        for watched in (picture, self._stand_in):
            watched.removeEventFilter(self)
        put_away = picture.isHidden()
        self._front_layout.removeWidget(picture)
        _replace(self._stand_in, picture)
        self._stand_in.setParent(self)
        self._front.hide()
        picture.setVisible(not put_away)
        (picture if picture.isVisible() else self._usual()).setFocus()
        self.changed.emit()

    def covers(self, widget: QWidget) -> bool:
        return self.picture is not None and self._covered.isAncestorOf(widget)

    def pointed_at(self) -> QWidget:
        """The picture under the mouse, or else the one with the focus, or else the usual one."""
        under_mouse = self.childAt(self.mapFromGlobal(QCursor.pos()))
        focused = QApplication.focusWidget()
        return picture_holding(under_mouse) or picture_holding(focused) or self._usual()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A spontaneous event is the window being minimised. Qt is still walking the widgets that
        # it hides, so they must not be moved just yet.
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            QTimer.singleShot(0, self, self._come_back_if_hidden)
        elif event.type() == QEvent.Type.Resize and watched is self._views:
            self._place_front()
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Keep Tab from reaching the controls that are covered."""
        moved = super().focusNextPrevChild(forward)
        while moved and self.covers(self.window().focusWidget()):
            moved = super().focusNextPrevChild(forward)
        return moved

    def _fill(self, picture: QWidget, covered: QWidget) -> None:
        self.picture = picture
        self._covered = covered
        self._stand_in.setSizePolicy(picture.sizePolicy())
        self._stand_in.setMinimumSize(picture.minimumSize())
        _replace(picture, self._stand_in)
        self._stand_in.show()
        self._front_layout.insertWidget(0, picture, stretch=1)
        self._place_front()
        self._front.show()
        self._front.raise_()
        picture.show()
        picture.setFocus(Qt.FocusReason.OtherFocusReason)
        for watched in (picture, self._stand_in):
            watched.installEventFilter(self)
        self.changed.emit()

    def _place_front(self) -> None:
        self._front.setGeometry(QRect(self._covered.mapTo(self, QPoint()), self._covered.size()))

    def _come_back_if_hidden(self) -> None:
        if self.picture and not (self.picture.isVisible() and self._stand_in.isVisible()):
            self.come_back()


def picture_holding(widget: QWidget | None) -> QWidget | None:
    """The widget, if it is a picture, or the picture that it is a part of."""
    while widget is not None and not isinstance(widget, Picture):
        widget = widget.parentWidget()
    return widget


def _replace(old: QWidget, new: QWidget) -> None:
    """Put `new` where `old` is: in a splitter, a scroll area or a layout."""
    parent = old.parentWidget()
    assert parent is not None
    scroller = parent.parentWidget()
    if isinstance(parent, QSplitter):
        parent.replaceWidget(parent.indexOf(old), new)
    elif isinstance(scroller, QScrollArea) and scroller.widget() is old:
        scroller.takeWidget()
        scroller.setWidget(new)
    elif layout := parent.layout():
        layout.replaceWidget(old, new)
