"""Locally weighted regression.

`textbook.py` is the method and `exact.py` makes it underflow-proof. `fast.py` makes it quick for
one input and `moments.py` for several. `neighbourhood.py` chooses among them.
"""

from lfd_gui.model.local.neighbourhood import Neighbourhood
from lfd_gui.model.local.textbook import kernel_weights

__all__ = ["Neighbourhood", "kernel_weights"]
