"""Tables as people save them: delimited or aligned text, gzip, workbooks, ARFF and arrays.

`files` tells the formats apart, and `foreign` names those that are not read. Text, `printed` arrays
and workbooks become `rows`, in which `layout` finds the table. A `grid` gathers its cells, less any
`summaries`, and `model.data` decides what each column holds. The named arrays of MATLAB and npz
files are `variables`, which are set side by side.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from lfd_gui.files.reading.options import ReadOptions
from lfd_gui.files.reading.result import Reading

if TYPE_CHECKING:
    from lfd_gui.files.reading.files import read_table
    from lfd_gui.files.reading.text import read_text

__all__ = ["ReadOptions", "Reading", "read_table", "read_text"]
_HOMES = {"read_table": "files", "read_text": "text"}


def __getattr__(name: str) -> object:
    """Import the readers on first use, since the window opens without them."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
