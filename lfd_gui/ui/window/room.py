"""Sharing the room beside the model panel among the canvas, the weights and the tabs."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QSizePolicy, QSplitter, QWidget

from lfd_gui.ui.plot import Plot
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import plot_room, row
from lfd_gui.ui.window.modes import Modes
from lfd_gui.ui.window.panes import Panes
from lfd_gui.ui.window.tabs import Tabs

_USUAL_SHARE = 0.42  # of the height, for the tabs
_TIGHTEST = 0.85  # of the width that the weights want


@guarded
class Room(QWidget):
    """The panes above the tabs. Weights too many for their pane run on down beside the tabs.

    `tabs_share` is the share of the height that the user has dragged the tabs to, or 0.
    """

    def __init__(self, store: Store, modes: Modes, panes: Panes) -> None:
        super().__init__()
        self.setObjectName("views")
        self.tabs_share = 0.0
        self._store = store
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
        self._tabs.currentChanged.connect(lambda: self._soon.start())
        for part in (self._down, self._tabs, modes):
            part.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._soon.start()
        return False

    def _share(self) -> None:
        self._share_height()
        self._place_weights()

    def _share_height(self) -> None:
        total = self.height() - self._down.handleWidth()
        lower = round(total * (self.tabs_share or _USUAL_SHARE))
        if self._tabs.is_bare:
            lower = self._tabs.minimumSizeHint().height()
        elif not self.tabs_share:
            spare = total - _height_for_plots(self._modes)
            lower = min(max(lower, _height_for_plots(self._tabs)), max(spare, lower))
        if lower != self._tabs.height():
            self._down.setSizes([total - lower, lower])

    def _place_weights(self) -> None:
        panes = self._panes
        weights = panes.weights
        spare = self.width() - self._parts.spacing() - self._tabs.least_width
        width = min(panes.weights_width(self.width()), spare)
        cramped = panes.isVisible() and weights.wanted_height > self._modes.height()
        beside_tabs = cramped and spare >= _TIGHTEST * weights.wanted_width
        if beside_tabs:
            weights.setFixedWidth(width)
        if beside_tabs == (weights.parent() is self):
            return
        if beside_tabs:
            self._parts.addWidget(weights)
        else:
            panes.take_weights_back()
        panes.share_width(self.width())

    def _remember_share(self) -> None:
        self.tabs_share = self._tabs.height() / self.height()


def _height_for_plots(part: QWidget) -> int:
    """The height at which each of its plots would have room."""
    plots = [plot for plot in part.findChildren(Plot) if plot.isVisible()]
    return max((part.height() - p.height() + plot_room(p).height() for p in plots), default=0)
