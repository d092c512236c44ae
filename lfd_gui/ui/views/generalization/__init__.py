"""The Generalization tab: five studies, one file each, and the view that runs them."""

from lfd_gui.ui.views.generalization.view import GeneralizationView

__all__ = ["GeneralizationView"]
