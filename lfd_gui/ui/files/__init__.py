"""Opening, saving and exporting, as the window does them.

`Files` has the commands. It imports each part when first used, to keep them out of start-up.
"""

from lfd_gui.ui.files.commands import Files

__all__ = ["Files"]
