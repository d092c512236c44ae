"""The Working tab: the mathematics of the present fit, with its numbers filled in."""

from lfd_gui.ui.views.working.view import WorkingView

__all__ = ["WorkingView"]
