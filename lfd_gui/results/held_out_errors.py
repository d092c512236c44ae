"""How a run fares on the test data."""

import numpy as np

from lfd_gui.document.document import RowSet
from lfd_gui.document.points import current
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import chunks
from lfd_gui.results.result import Result


def errors_on_test_data(result: Result) -> Array | None:
    """The fraction of test points misclassified at each record of the run."""
    test = current(result.document, RowSet.TEST)
    if not (result.linear and result.run and len(test)):
        return None
    path = result.run.path[:, :, 0].T
    wrong = np.zeros(len(result.run))
    for rows in chunks(len(test), 1 + 500_000 // len(result.run)):
        with np.errstate(over="ignore", invalid="ignore"):
            signal = result.linear.scaled_terms(test.x[rows]) @ path
            wrong += result.document.settings.task.errors(signal, test.y[rows]).sum(axis=0)
    return wrong / len(test)
