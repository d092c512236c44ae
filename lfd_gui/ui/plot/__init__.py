"""Plots. A view describes a picture as marks in data coordinates, and a `Plot` draws it."""

from lfd_gui.ui.plot.axis import Axis
from lfd_gui.ui.plot.marks import Area, Dots, Image, Line, Mark, Rule, Text
from lfd_gui.ui.plot.plot import Plot, Pointer
from lfd_gui.ui.plot.viewport import Viewport

__all__ = [
    "Area", "Axis", "Dots", "Image", "Line", "Mark", "Plot", "Pointer", "Rule", "Text", "Viewport",
]  # fmt: skip
