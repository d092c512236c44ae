"""Sharing the room beside the model panel among the canvas, the weights and the tabs."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QWidget

from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import ems, plot_room, row
from lfd_gui.ui.window.modes import Modes
from lfd_gui.ui.window.panes import Panes
from lfd_gui.ui.window.tabs import Tabs, plots_in

_USUAL_SHARE = 0.42  # of the height, for the tabs
_LEAST_EMS = 11.5  # of tabs that have something to show
_MOST_RETURNS = 4
_TWO_LISTS_EMS = 3.5  # the height of the canvas's lists, when they take two lines
_TIGHTEST = 0.85  # of the width that the weights want


@guarded
class Room(QWidget):
    """The panes above the tabs.

    Weights too many for their pane run on down beside the tabs, or else spread sideways.

    `tabs_share` is the share of the height that the user has dragged the tabs to, or 0.
    """

    def __init__(self, store: Store, modes: Modes, panes: Panes) -> None:
        super().__init__()
        self.setObjectName("views")
        self.tabs_share = 0.0
        self._returns = 0
        self._modes = modes
        self._panes = panes
        self._tabs = Tabs(store)
        self._down = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._down.setObjectName("split-down")
        self._down.addWidget(modes)
        self._down.addWidget(self._tabs)
        # A wide tab must send the weights back up, not widen the window.
        self._down.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._parts = row(self._down, spacing=self._down.handleWidth(), shares=[1])
        self.setLayout(self._parts)
        self._down.splitterMoved.connect(self._remember_share)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._share)
        panes.weights.needs_changed.connect(self._soon.start)
        for cause in (store.changed, panes.weights.needs_changed, self._down.splitterMoved):
            cause.connect(self._allow_return)
        for part in (self._down, self._tabs, modes):
            part.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._soon.start()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._allow_return()

    def _share(self) -> None:
        total = self.height() - self._down.handleWidth()
        weights = self._panes.weights
        self._arrange_weights(total)
        wanted = weights.spread_height if weights.is_spread else weights.wanted_height
        above_tabs = self._panes.isVisible() and not self._beside_tabs
        lower = self._lower_height(total, wanted if above_tabs else 0)
        if lower != self._tabs.height():
            self._down.setSizes([total - lower, lower])

    def _arrange_weights(self, total: int) -> None:
        weights = self._panes.weights
        shared = total - self._lower_height(total, 0)
        cramped = self._panes.isVisible() and shared < weights.wanted_height
        beside_tabs = cramped and self._spare_width >= _TIGHTEST * weights.wanted_width
        # A few weights are better served by some height from the tabs, if these can spare it.
        most = total - self._lower_height(total, total)
        spread = cramped and not beside_tabs and (weights.are_many or most < weights.needed_height)
        if most < plot_room(self).height() + ems(self, _TWO_LISTS_EMS):
            spread = spread and self._panes.lists_fit_beside_spread
        if self._beside_tabs > beside_tabs or weights.is_spread > spread:
            self._returns += 1
            if self._returns > _MOST_RETURNS:
                return
        self._panes.spread_weights(spread)
        self._place_weights(beside_tabs)

    def _allow_return(self) -> None:
        """Moving the weights can change what the canvas needs, so that they would move back and
        forth for ever. They return only a few times for each change from outside."""
        self._returns = 0

    @property
    def _beside_tabs(self) -> bool:
        return self._panes.weights.parent() is self

    def _lower_height(self, total: int, weights: int) -> int:
        """That of the tabs, where the weights above them would like this much.

        Plots come first. With too little room, those above and below go equally short.
        """
        tabs = self._tabs
        if tabs.is_bare:
            return tabs.minimumSizeHint().height()
        if self.tabs_share:
            return round(total * self.tabs_share)
        needed = max(
            _height_for_plots(tabs), tabs.minimumSizeHint().height(), ems(self, _LEAST_EMS)
        )
        spare = total - _height_for_plots(self._modes)
        if spare < needed:
            return (spare + needed) // 2
        wanted = max(round(total * _USUAL_SHARE), tabs.wanted_height)
        return max(needed, min(wanted, spare, total - weights))

    @property
    def _spare_width(self) -> int:
        return self.width() - self._parts.spacing() - self._tabs.least_width

    def _place_weights(self, beside_tabs: bool) -> None:
        panes = self._panes
        weights = panes.weights
        if beside_tabs:
            weights.setFixedWidth(min(panes.weights_width(self.width()), self._spare_width))
        if beside_tabs == self._beside_tabs:
            return
        if beside_tabs:
            self._parts.addWidget(weights)
        else:
            panes.take_weights_back()
        weights.show()  # at once, or a frame would be painted without them
        panes.share_width(self.width())

    def _remember_share(self) -> None:
        if not self._tabs.is_bare:
            self.tabs_share = self._tabs.height() / self.height()


def _height_for_plots(part: QWidget) -> int:
    """The height at which each of its plots would have room."""
    heights = (part.height() - plot.height() + plot_room(plot).height() for plot in plots_in(part))
    return max(heights, default=0)
