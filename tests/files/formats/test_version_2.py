"""Files of version 2, as release 0.2.0 wrote them."""

from pathlib import Path

import pandas as pd
import pytest

import lfd_gui
from lfd_gui.document.data import RowSet
from lfd_gui.files.formats.document_file import load
from lfd_gui.lessons import load_lesson
from lfd_gui.model import Huber, Legendre, Logistic, Momentum, Poisson
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.settings import Settings

HERE = Path(__file__).parent


def test_a_document_with_categories_three_sets_a_kept_run_and_a_pin():
    document = load(HERE / "document-2.lfd")
    data = document.data
    assert (data.inputs, data.table["site"].levels) == (("hour", "site"), ("north", "south"))
    marked = {row: RowSet(part) for row, part in enumerate(data.sets) if part}
    assert marked == {3: RowSet.VALIDATION, 4: RowSet.VALIDATION, 7: RowSet.TEST}
    present = Settings(basis=Legendre(2), loss=Poisson(), lasso=0.5, scale="sample")
    earlier = Settings(loss=Huber(2.0), solver=Momentum(beta=0.5))
    assert document.settings == present
    assert [each.settings for each in (*document.kept, *document.pins)] == [earlier, earlier]


def test_a_surface():
    document = load(HERE / "surface-2.lfd")
    assert document.surface.formula == "(1 - u)^2 + 100(v - u^2)^2"
    assert document.race and document.settings.solver.start == (-1.2, 1)


@pytest.mark.parametrize("name", ["model-2.json", "document-2.lfd"])
def test_a_model_predicts_as_it_did(name):
    inputs = pd.DataFrame({"hour": [2.5, 8], "site": ["north", "south"]})
    predicted = lfd_gui.load(HERE / name).predict(inputs)
    assert predicted == pytest.approx([2.0798590683457334, 18.713176813621995], rel=1e-9)


def test_a_lesson():
    classes, surface = (step.document for step in load_lesson(HERE / "lesson-2.toml").steps)
    assert classes.settings == Settings(
        basis=Legendre(2), loss=Logistic(), lasso=0.5, threshold=0.7, task=TWO_CLASSES
    )
    assert surface.surface and surface.settings.solver.beta == 0.8
