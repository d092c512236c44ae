"""Feature space: the points after the transform φ, where every fit is straight."""

from lfd_gui.ui.views.features.view import FeaturesView

__all__ = ["FeaturesView"]
