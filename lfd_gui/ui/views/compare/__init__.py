"""The Compare tab: the pinned models and the present one, side by side."""

from lfd_gui.ui.views.compare.view import CompareView

__all__ = ["CompareView"]
