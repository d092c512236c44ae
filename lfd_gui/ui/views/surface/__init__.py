"""Surface mode: a typed J(u, v) in place of the canvas and the weights."""

from lfd_gui.ui.views.surface.view import SurfaceView

__all__ = ["SurfaceView"]
