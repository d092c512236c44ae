"""Putting widgets in rows, columns and forms."""

from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.texts import W, label

Part = QWidget | QLayout | None
ACROSS = QBoxLayout.Direction.LeftToRight
DOWN = QBoxLayout.Direction.TopToBottom


def ems(widget: QWidget, count: float) -> int:
    """A length that grows with the type."""
    return round(widget.fontMetrics().height() * count)


def plot_room(plot: QWidget) -> QSize:
    """The size of a plot that has 200 by 150 pixels inside its titles and ticks."""
    return QSize(214 + ems(plot, 4.6), 164 + ems(plot, 3.5))


def row(*parts: Part, margin: int = 0, spacing: int = 6, shares: Sequence[int] = ()) -> QHBoxLayout:
    """These parts side by side. None is stretch, and the first few take their `shares` of it."""
    layout = _filled(QHBoxLayout(), parts, margin, spacing)
    for place, share in enumerate(shares):
        layout.setStretch(place, share)
    return layout


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


@guarded
class _Upright(QScrollArea):
    """It never scrolls sideways, so it asks to be as wide as what it holds."""

    def __init__(self) -> None:
        super().__init__()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().rangeChanged.connect(self.updateGeometry)

    def minimumSizeHint(self) -> QSize:
        bar = self.verticalScrollBar()
        held = self.widget()
        width = held.minimumSizeHint().width() if held else 0
        if bar.maximum():
            width += bar.sizeHint().width()
        return QSize(width, super().minimumSizeHint().height())


def scroller(sideways: bool = False) -> QScrollArea:
    """A bare area that scrolls up and down, and perhaps `sideways` too."""
    area = QScrollArea() if sideways else _Upright()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def reveal(widgets: Mapping[QWidget, bool]) -> None:
    """Show or hide each, without disturbing the layout when nothing changes."""
    for widget, applies in widgets.items():
        if widget.isHidden() == applies:
            widget.setVisible(applies)


def order_focus(*parts: QWidget) -> None:
    """Have Tab go through the controls in these, in whatever order they were made."""
    for before, after in pairwise(stop for part in parts for stop in _tab_stops(part)):
        QWidget.setTabOrder(before, after)


def _tab_stops(part: QWidget) -> list[QWidget]:
    if part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        return [part]
    inner = (each for each in part.children() if isinstance(each, QWidget) and not each.isWindow())
    return [stop for each in inner for stop in _tab_stops(each)]


def boxed(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


L = TypeVar("L", bound=QBoxLayout)


def _filled(layout: L, parts: Sequence[Part], margin: int, spacing: int) -> L:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


class Form(QFormLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(6)
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._rows = count()
        self._added: dict[int, QWidget] = {}

    @property
    def controls(self) -> list[QWidget]:
        """From the top down."""
        return [self._added[place] for place in sorted(self._added)]

    def reserve(self) -> int:
        """The place of a row that can be added later. Until then it takes no room."""
        return next(self._rows)

    def add(self, text: str, widget: W, place: int | None = None) -> W:
        place = self.reserve() if place is None else place
        self._added[place] = widget
        roles = QFormLayout.ItemRole
        if text:
            caption = label(text)
            caption.setProperty("notated_tip", widget.property("notated_tip"))
            self.setWidget(place, roles.LabelRole, caption)
        self.setWidget(place, roles.FieldRole if text else roles.SpanningRole, widget)
        return widget

    def reveal(self, widget: QWidget, applies: bool) -> None:
        if self.isRowVisible(widget) != applies:
            self.setRowVisible(widget, applies)
