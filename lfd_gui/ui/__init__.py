"""The window: the only code that imports Qt."""

import os

# pyqtgraph obeys this variable, which the user may have set for another program.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
