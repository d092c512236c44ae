"""Small documents for the window's tests."""

import numpy as np

from lfd_gui.document.data import Data
from lfd_gui.document.document import Document
from lfd_gui.document.table import Column, Table
from lfd_gui.model.settings import Settings


def document_of(columns, outputs=1, **settings):
    table = Table(tuple(Column(name, np.array(v, dtype=float)) for name, v in columns.items()))
    data = Data.of(table, table.names[:-outputs], table.names[-outputs:])
    return Document(data, Settings(**settings))


def five_points(**settings):
    return document_of({"x": [0, 1, 2, 3, 4], "y": [1, 3, 2, 5, 4]}, **settings)
