"""What is too small, cut off or out of sight in the window as it stands."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit

from lfd_gui.ui.plot import Plot
from lfd_gui.ui.views.weights.view import WeightsView

LAPTOP = 1366, 740  # less the title bar
DOUBLED = 960, 470  # 1080p at 200%, less the task bar and the title


def on_show(user, kind):
    for _ in range(3):  # each pass of a layout can ask for another
        user.settle()
    covers = user.window.enlarger.covers
    return [
        each for each in user.window.findChildren(kind) if each.isVisible() and not covers(each)
    ]


def faults(user, size=LAPTOP):
    width, height = (200, 150) if size == LAPTOP else (90, 40)
    found = [
        f"{plot.objectName()} is {plot.area.width:.0f}×{plot.area.height:.0f}"
        for plot in on_show(user, Plot)
        if plot.area.width < width or plot.area.height < height
    ]
    for kind in (QAbstractButton, QLabel, QComboBox, QLineEdit):
        found += [
            f"“{each.objectName() or each.text()}” is clipped"
            for each in on_show(user, kind)
            if _is_squeezed(each) or _is_cut_off(each)
        ]
    if user.window.size().toTuple() != size:
        found.append(f"the window grew to {user.window.size().toTuple()}")
    return found


def weights_in_view(user):
    """How many rows of the table can be seen whole, without scrolling it or its pane."""
    table = user["weights"]
    pane = user.window.findChild(WeightsView)
    seen = pane.height() - table.viewport().mapTo(pane, QPoint()).y()
    return min(table.rowCount(), min(seen, table.viewport().height()) // table.rowHeight(0))


def _is_squeezed(widget):
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.height() < widget.heightForWidth(widget.width())
    metrics = widget.fontMetrics()
    text = widget.text() if isinstance(widget, QAbstractButton | QLabel) else ""
    return widget.width() < metrics.horizontalAdvance(text) or widget.height() < metrics.height()


def _is_cut_off(widget):
    """By anything but the end of an area that scrolls up and down."""
    place = widget.rect()
    while parent := widget.parentWidget():
        place.translate(widget.pos())
        if parent.objectName() == "qt_scrollarea_viewport":
            return (
                place.right() >= parent.width()
                and not parent.parent().horizontalScrollBar().isVisible()
            )
        if not parent.rect().contains(place):
            return True
        widget = parent
    return False
