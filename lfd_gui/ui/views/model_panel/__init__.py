"""The model panel: every setting of the fit, showing only those that apply."""

from lfd_gui.ui.views.model_panel.view import ModelPanel

__all__ = ["ModelPanel"]
