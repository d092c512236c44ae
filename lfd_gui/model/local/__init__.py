"""Locally weighted regression.

`textbook.py` is the method, `exact.py` makes it underflow-proof and `fast.py` makes it quick.
"""

from lfd_gui.model.local.neighbourhood import Neighbourhood
from lfd_gui.model.local.textbook import kernel_weights

__all__ = ["Neighbourhood", "kernel_weights"]
