"""Tables as people save them: delimited or aligned text, gzip, workbooks, ARFF and arrays.

`files` tells the formats apart, and `foreign` names those that are not read. Text, `printed` arrays
and workbooks become `rows`, in which `layout` finds the table. A `grid` gathers its cells, and
`columns` decides what each column holds. The named arrays of `matlab` and `npz` files are
`variables`, which are set side by side.
"""

from lfd_gui.document.reading.files import read_table
from lfd_gui.document.reading.options import ReadOptions
from lfd_gui.document.reading.result import Reading
from lfd_gui.document.reading.text import read_text

__all__ = ["ReadOptions", "Reading", "read_table", "read_text"]
