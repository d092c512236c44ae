"""The window: the only code that imports Qt."""

import builtins
import os

import PySide6.QtCore  # noqa: F401

# pyqtgraph obeys this variable, which the user may have set for another program.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
# For its `__feature__` switches, which we never use, PySide would read every module's source.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
