"""The data canvas: the points, the fit, and the tools that edit one and so move the other."""

from lfd_gui.ui.views.canvas.view import CanvasView

__all__ = ["CanvasView"]
