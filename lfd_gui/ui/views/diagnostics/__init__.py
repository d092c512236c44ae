"""The Diagnostics tab: how far to trust the weights, and what the rows say about the fit."""

from lfd_gui.ui.views.diagnostics.view import DiagnosticsView

__all__ = ["DiagnosticsView"]
