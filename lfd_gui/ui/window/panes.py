"""The canvas, the weights, and the views that open between them."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSplitter, QWidget

from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.views.canvas.view import CanvasView
from lfd_gui.ui.views.weights.view import WeightsView
from lfd_gui.ui.widgets.layouts import ems, reveal
from lfd_gui.ui.window.tabs import build_view

_OPTIONAL = ("features", "table")  # named as in `ViewState`, in their order on the screen
_WEIGHTS_EMS = 21
_LEAST_EMS = 14
_ROOMY_CANVAS_EMS = 30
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
        self._weights = WeightsView(store)
        self._store = store
        self._newest = _OPTIONAL[0]
        self._optional: dict[str, QWidget] = {}
        self.addWidget(self.canvas)
        self.addWidget(self._weights)
        self.splitterMoved.connect(self._remember_width)
        self._weights.crowding_changed.connect(lambda: self.share_width(self.width()))
        store.changed.connect(self._follow)

    def share_width(self, total: int) -> None:
        """The canvas and the feature space split what the weights and the table leave.

        If that is too little, the pane that was opened first gives way.
        """
        usual = min(ems(self, _WEIGHTS_EMS), max(ems(self, 16), total * 3 // 10))
        if self._store.view_state.table:  # the weights give way before the canvas does
            left = total - self._table_width(total) - ems(self, _ROOMY_CANVAS_EMS)
            usual = min(usual, max(ems(self, 16), left))
        usual += ems(self, 4) * self._weights.crowded
        fixed = {
            self._weights: ems(self, self.weights_ems) or usual,
            self._optional.get("table"): self._table_width(total),
        }
        parts = [self.widget(index) for index in range(self.count())]
        shown = [part for part in parts if part and not part.isHidden()]
        share = (total - sum(fixed.get(part, 0) for part in shown)) // len(set(shown) - set(fixed))
        if share < ems(self, _LEAST_EMS) and len(shown) == 2 + len(_OPTIONAL):
            older = next(name for name in _OPTIONAL if name != self._newest)
            QTimer.singleShot(0, self, lambda: self._store.show(**{older: False}))
        for index, part in enumerate(parts):
            self.setStretchFactor(index, part not in fixed)
        self.setSizes([fixed.get(part, max(share, 1)) for part in parts])

    def _table_width(self, total: int) -> int:
        """Room for the columns in use, with a prediction and a residual for each output."""
        data = self._store.document.data
        view_state = self._store.view_state
        columns = len(data.inputs) + 3 * len(data.outputs)
        wanted = ems(self, _TABLE_MARGIN_EMS + _COLUMN_EMS * columns)
        return min(wanted, total // 4 if view_state.features else total * 9 // 20)

    def _follow(self, topic: Topic) -> None:
        wanted = {name for name in _OPTIONAL if getattr(self._store.view_state, name)}
        shown = {name for name, pane in self._optional.items() if not pane.isHidden()}
        if wanted == shown:
            return
        self._newest = min(wanted - shown, default=self._newest)
        for name in wanted - set(self._optional):
            self._optional[name] = build_view(name, self._store)
            self.insertWidget(1 if name == _OPTIONAL[0] else self.count() - 1, self._optional[name])
        reveal({pane: name in wanted for name, pane in self._optional.items()})
        self.share_width(self.width())

    def _remember_width(self) -> None:
        self.weights_ems = self._weights.width() / ems(self, 1)
