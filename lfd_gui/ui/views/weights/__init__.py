"""The equation, the weights and the errors, which are always in view."""

from lfd_gui.ui.views.weights.view import WeightsView

__all__ = ["WeightsView"]
