"""What stands above the tabs: the panes of the data, or a typed surface in their place."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.layouts import column
from lfd_gui.ui.window.panes import Panes

if TYPE_CHECKING:
    from lfd_gui.ui.views.surface.view import SurfaceView


class Modes(QWidget):
    def __init__(self, store: Store, panes: Panes) -> None:
        super().__init__()
        self._store = store
        self._panes = panes
        self._surface: SurfaceView | None = None
        self._parts = column(panes)
        self.setLayout(self._parts)

    @property
    def picture(self) -> QWidget:
        """The main one: the canvas, or what stands in its place."""
        if self._surface and self._panes.isHidden():
            return self._surface.picture
        return self._panes.canvas.plot

    def follow(self) -> None:
        on_surface = self._store.document.surface is not None
        if on_surface == bool(self._surface and self._panes.isHidden()):
            return
        if not self._surface:
            from lfd_gui.ui.views.surface.view import SurfaceView

            self._surface = SurfaceView(self._store)
            self._parts.addWidget(self._surface)
        # Hide first, or the window would grow to hold both.
        (self._panes if on_surface else self._surface).hide()
        (self._surface if on_surface else self._panes).show()
        self.picture.setFocus()
