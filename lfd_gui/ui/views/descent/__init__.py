"""The run of an iterative solver: its cost curve, its path over the contours, and the player."""

from lfd_gui.ui.views.descent.view import DescentView

__all__ = ["DescentView"]
