"""Local regression's query: it follows the mouse, or sweeps across the canvas when played."""

import numpy as np
from PySide6.QtCore import QVariantAnimation

from lfd_gui.model.errors import MAX_MAGNITUDE
from lfd_gui.ui.plot import Plot, Pointer
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.views.canvas.projection import Projection, standing_values


class Query(QVariantAnimation):
    def __init__(self, store: Store, plot: Plot) -> None:
        super().__init__(plot, startValue=0.03, endValue=0.97, duration=5000)
        self._store = store
        self._plot = plot
        self.valueChanged.connect(self._sweep_to)
        store.sweep.connect(self._toggle)
        plot.hovered.connect(self._hover)

    def _toggle(self) -> None:
        self.stop() if self.state() == self.State.Running else self.start()

    def _sweep_to(self, share: float) -> None:
        area = self._plot.area
        self._ask(*area.to_data(share * area.width, area.height / 2))

    def _hover(self, pointer: Pointer | None) -> None:
        if pointer and self.state() != self.State.Running:
            self._ask(pointer.x, pointer.y)

    def _ask(self, x: float, y: float) -> None:
        document = self._store.document
        view_state = self._store.view_state
        if (
            self._store.result.local
            and (projection := Projection.of(document, view_state)).editable
        ):
            standing = standing_values(document.data, view_state)
            query = projection.queries(standing, np.array([x]), np.array([y]))[0]
            self._store.ask(query.clip(-MAX_MAGNITUDE, MAX_MAGNITUDE))
