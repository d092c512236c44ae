import numpy as np
import pytest

from lfd_gui.document import edits
from lfd_gui.files.examples import example


@pytest.mark.parametrize("seed", range(5))
def test_a_row_is_found_in_every_document_that_has_it_and_in_no_other(seed):
    """Each edit starts from any earlier document, as after an undo. A row is known by its x."""
    random = np.random.default_rng(seed)
    documents = [example("line", size=6), example("line", size=6, seed=1)]
    for _ in range(25):
        document = documents[random.integers(len(documents))]
        if random.random() < 0.5:
            documents.append(edits.add_rows(document, {"x": random.random(random.integers(1, 4))}))
        else:
            gone = random.random(len(document.data.table)) < random.random()
            documents.append(edits.delete_rows(document, np.flatnonzero(gone)))
    for old in (each.data for each in documents):
        for new in (each.data for each in documents):
            old_x, new_x = old.table["x"].values, new.table["x"].values
            rows, found = new.find_rows(np.arange(len(old_x)), old.ids)
            assert found.tolist() == np.isin(old_x, new_x).tolist()
            assert new_x[rows].tolist() == old_x[found].tolist()
