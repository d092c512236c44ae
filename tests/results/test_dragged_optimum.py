"""In mid-drag the search for an optimum sets out from the last frame's, and finds the same one."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lfd_gui.document import edits
from lfd_gui.files.examples import example
from lfd_gui.model import Absolute, Huber, Logistic, Poisson, Polynomial
from lfd_gui.model.numerics.stable_problem import StableProblem
from lfd_gui.model.parameters import changed
from lfd_gui.results.cache import Cache
from lfd_gui.results.result import quick_result

ROW = np.array([3])
MODELS = [
    ("outliers", Huber()),
    ("outliers", Huber(0.05)),
    ("outliers", Absolute()),
    ("counts", Poisson()),
    ("noisy", Logistic()),
]


def document_of(name, size, **settings):
    document = example(name, size=size)
    return replace(document, settings=changed(document.settings, **settings))


def frames(document, shifts):
    """Each result of a drag along the first input, by these shares of its range."""
    name = document.data.inputs[0]
    values = document.data.table[name].values
    cache = Cache()
    result = quick_result(document)
    for shift in shifts:
        held = edits.drag(document, ROW, {name: values[ROW] + shift * np.ptp(values)})
        result = quick_result(held, earlier=result, cache=cache)
        yield result


@pytest.mark.parametrize(("name", "loss"), MODELS)
@pytest.mark.parametrize("settings", [{}, {"basis": Polynomial(2), "ridge": 0.5}])
@pytest.mark.parametrize("size", [40, 6000])
def test_each_frame_has_the_optimum_of_a_fresh_search(name, loss, settings, size):
    document = document_of(name, size, loss=loss, **settings)
    for result in frames(document, [0.01, 0.02, 0.5, -3, 1000, 0]):
        fresh = quick_result(result.document)
        # An automatic δ has three digits, of which the last may differ.
        tolerance = 1e-8 if result.linear.loss == fresh.linear.loss else 1e-2
        assert result.linear.has_optimum == fresh.linear.has_optimum
        assert_allclose(result.optimum.theta, fresh.optimum.theta, tolerance, tolerance)


@pytest.mark.parametrize(("name", "loss"), MODELS)
def test_a_small_move_needs_no_fresh_search_and_letting_go_makes_one(name, loss, monkeypatch):
    document = document_of(name, 200, loss=loss)
    drag = frames(document, [0.01, 0.02, 0.03])
    next(drag)
    with monkeypatch.context() as patch:
        patch.delattr(StableProblem, "_afresh")
        *_, last = drag
    at_rest = edits.release(last.document)
    after_drag = quick_result(at_rest, earlier=last)
    assert_array_equal(after_drag.optimum.theta, quick_result(at_rest).optimum.theta)


def test_a_drag_that_separates_the_classes_loses_the_optimum():
    document = document_of("noisy", 8, loss=Logistic())
    across, up = document.data.inputs
    labels = document.data.labels
    signs = np.array([-1, -1, -1, -1, 1, 1, 1, 1])
    values = {
        across: np.array([-3.0, -2, -1, 2, 1, 2, 3, 2]),
        up: np.array([0.0, 1, -1, 0, 1, -1, 0, 2]),
        document.data.outputs[0]: np.where(signs > 0, labels.positive, labels.negative),
    }
    document = edits.set_cells(document, np.arange(8), values)
    results = list(frames(document, np.linspace(0, -0.6, 25)))
    found = [result.linear.has_optimum for result in results]
    assert found == [quick_result(r.document).linear.has_optimum for r in results]
    assert found[0]
    assert not found[-1]
