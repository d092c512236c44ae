"""Dragging the two handles of the user's own line."""

import numpy as np

from lfd_gui.document.own_line import OwnLine
from lfd_gui.ui.picking import GRAB_PIXELS
from lfd_gui.ui.plot import Plot, Pointer
from lfd_gui.ui.store import Store
from lfd_gui.ui.views.canvas.projection import Projection


class Handles:
    def __init__(self, store: Store, plot: Plot) -> None:
        self._store, self._plot = store, plot
        self._grabbed: tuple[OwnLine, int] | None = None
        plot.dragged.connect(self._drag)

    def under(self, pointer: Pointer) -> tuple[OwnLine, int] | None:
        """The line and the handle within reach of the pointer, if any."""
        store, look, data = self._store, self._store.look, self._store.result.document.data
        drawn = look.own_line and store.result.linear and not data.labels
        if not drawn or Projection.of(data, look).kind != "fit":
            return None
        line = OwnLine.on(data, look.across, look.output, look.handles)
        across, down = self._plot.area.to_pixels(line.x, line.y)
        distances = np.hypot(across - pointer.across, down - pointer.down)
        within = distances.min() <= GRAB_PIXELS * store.theme.scale
        return (line, int(distances.argmin())) if within else None

    def grab(self, pointer: Pointer) -> bool:
        self._grabbed = self.under(pointer)
        return self._grabbed is not None

    def _drag(self, pointer: Pointer) -> None:
        if self._grabbed:
            line, handle = self._grabbed
            # An upright line is no function of x.
            if abs(pointer.x - line.x[1 - handle]) >= self._plot.area.pixel[0]:
                self._store.show(handles=line.moved(handle, pointer.x, pointer.y))
