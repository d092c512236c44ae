"""The points as numbers, to read and to type in."""

from lfd_gui.ui.views.table.view import TableView

__all__ = ["TableView"]
