"""The canvas, the weights, and the views that open between them."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSplitter, QWidget

from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.views.canvas.view import CanvasView
from lfd_gui.ui.views.weights.view import WeightsView
from lfd_gui.ui.widgets.layouts import ems, plot_room, reveal
from lfd_gui.ui.window.tabs import build_view

_OPTIONAL = ("features", "table")  # named as in `ViewState`, in their order on the screen
_WEIGHTS_EMS = 21
_LEAST_WEIGHTS_EMS = 16
_SPREAD_EMS = 14
_ROOMY_CANVAS_EMS = 30
_AMPLE_CANVAS_EMS = 26
_NARROW_CANVAS_EMS = 16
_COLUMN_EMS = 4.6
_TABLE_MARGIN_EMS = 5.5


class Panes(QSplitter):
    """The canvas and the panes beside it.

    `weights_ems` is the width that the user has dragged the weights to, or 0.
    """

    def __init__(self, store: Store) -> None:
        super().__init__(childrenCollapsible=False)
        self.setObjectName("split-across")
        self.weights_ems = 0.0
        self.canvas = CanvasView(store)
        self.weights = WeightsView(store)
        self._store = store
        self._total = 0  # the width, with that of the weights wherever they stand
        self._newest = _OPTIONAL[0]
        self._optional: dict[str, QWidget] = {}
        self.addWidget(self.canvas)
        self.addWidget(self.weights)
        self.splitterMoved.connect(self._remember_width)
        self.weights.needs_changed.connect(self._share_again)
        store.changed.connect(self._follow)

    def weights_width(self, total: int) -> int:
        if self.weights.is_spread:
            return self._spread_width
        usual = min(ems(self, _WEIGHTS_EMS), max(ems(self, _LEAST_WEIGHTS_EMS), total * 3 // 10))
        usual = min(max(usual, self.weights.wanted_width), usual + ems(self, 5))
        if self._is_alone and self.weights.parent() is self:
            usual = max(usual, min(self.weights.ample_width, total - ems(self, _AMPLE_CANVAS_EMS)))
        if self._store.view_state.table:  # the weights give way before the canvas does
            left = total - self._table_width(total) - ems(self, _ROOMY_CANVAS_EMS)
            usual = min(usual, max(ems(self, _LEAST_WEIGHTS_EMS), left))
        return ems(self, self.weights_ems) or usual

    def spread_weights(self, wanted: bool) -> None:
        """Give them twice the width, if no other pane is open and the canvas can spare it."""
        left = self._total - self._spread_width
        spread = wanted and self._is_alone and left >= ems(self, _NARROW_CANVAS_EMS)
        if spread != self.weights.is_spread:
            self.weights.spread(spread)
            self._share_again()

    @property
    def lists_fit_beside_spread(self) -> bool:
        """Whether the lists above the canvas would keep to one line, were the weights spread."""
        return self.canvas.bar.wanted_width + self.handleWidth() <= self._total - self._spread_width

    def take_weights_back(self) -> None:
        self.weights.setMinimumWidth(0)
        self.weights.setMaximumWidth(self.maximumWidth())
        self.addWidget(self.weights)

    def share_width(self, total: int) -> None:
        """The canvas and the feature space split what the weights and the table leave.

        If that is too little, the pane that was opened first gives way.
        """
        self._total = total
        fixed = {
            self.weights: self.weights_width(total),
            self._optional.get("table"): self._table_width(total),
        }
        parts = [self.widget(index) for index in range(self.count())]
        shown = {self.weights, *(part for part in parts if part and not part.isHidden())}
        share = (total - sum(fixed.get(part, 0) for part in shown)) // len(shown - set(fixed))
        if share < plot_room(self).width() and len(shown) == 2 + len(_OPTIONAL):
            older = next(name for name in _OPTIONAL if name != self._newest)
            QTimer.singleShot(0, self, lambda: self._store.show(**{older: False}))
        for index, part in enumerate(parts):
            self.setStretchFactor(index, part not in fixed)
        self.setSizes([fixed.get(part, max(share, 1)) for part in parts])

    @property
    def _is_alone(self) -> bool:
        """Whether the canvas has only the weights beside it."""
        return not any(getattr(self._store.view_state, name) for name in _OPTIONAL)

    @property
    def _spread_width(self) -> int:
        return 2 * max(self.weights.wanted_width, ems(self, _SPREAD_EMS))

    def _share_again(self) -> None:
        self.share_width(self._total)

    def _table_width(self, total: int) -> int:
        """Room for the columns in use, with a prediction and a residual for each output."""
        roles = self._store.document.way.roles
        view_state = self._store.view_state
        columns = len(roles.inputs) + 3 * len(roles.outputs)
        wanted = ems(self, _TABLE_MARGIN_EMS + _COLUMN_EMS * columns)
        spare = total - ems(self, _LEAST_WEIGHTS_EMS + _NARROW_CANVAS_EMS)
        return min(wanted, total // 4 if view_state.features else min(spare, total * 9 // 20))

    def _follow(self, topic: Topic) -> None:
        wanted = {name for name in _OPTIONAL if getattr(self._store.view_state, name)}
        shown = {name for name, pane in self._optional.items() if not pane.isHidden()}
        if wanted == shown:
            return
        self._newest = min(wanted - shown, default=self._newest)
        for name in wanted - set(self._optional):
            self._optional[name] = build_view(name, self._store)
            self.insertWidget(
                1 if name == _OPTIONAL[0] else len(self._optional), self._optional[name]
            )
        reveal({pane: name in wanted for name, pane in self._optional.items()})
        self._share_again()

    def _remember_width(self) -> None:
        if not self.weights.is_spread:
            self.weights_ems = self.weights.width() / ems(self, 1)
