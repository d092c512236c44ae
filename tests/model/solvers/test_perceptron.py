"""The perceptron, the pocket, and whether classes can be separated."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog

from lfd_gui.model import Perceptron, Pocket, Polynomial, fit
from lfd_gui.model.methods.separability import separable

seeds, starts = st.integers(0, 10_000), st.sampled_from(["zero", "regression"])


def halfplane(seed, margin, flipped=0):
    random = np.random.default_rng(seed)
    x, normal = random.uniform(-1, 1, (60, 2)), random.normal(size=2)
    side = x @ normal / np.linalg.norm(normal) + 0.2
    side[:flipped] *= -1
    return x[abs(side) > margin], np.sign(side[abs(side) > margin])


@given(seeds, starts)
def test_the_perceptron_ends_on_separable_data(seed, start):
    x, y = halfplane(seed, margin=0.05)
    found = fit(x, y, classes=True, solver=Perceptron(start=start), seed=seed)
    assert (found.status, found.e_in) == ("converged", 0)
    assert_array_equal(found.predict(x), y)
    corrections = (np.c_[np.ones(len(x)), x] * y[:, None])[found.run.rows[:-1].ravel()]
    assert_allclose(np.diff(found.path, axis=0), corrections, atol=1e-12)
    assert (np.sum(corrections * found.path[:-1], axis=1) <= 0).all()


@given(seeds, starts, st.sampled_from(["none", "standard"]))
def test_the_pocket_holds_the_best_weights_so_far(seed, start, scale):
    x, y = halfplane(seed, margin=0, flipped=8)
    found = fit(x, y, classes=True, solver=Pocket(start=start, steps=100), scale=scale, seed=seed)
    errors = np.mean(found.path @ np.c_[np.ones(len(x)), x].T * y <= 0, axis=1)
    assert_array_equal(found.costs, errors)
    assert_array_equal(errors[found.run.pocket], np.minimum.accumulate(errors))
    assert found.e_in == errors.min()
    assert errors[0] == (1 if start == "zero" else fit(x, y, classes=True).e_in)


def test_xor_needs_a_product_term():
    x, y = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]
    line = fit(x, y, classes=True, solver=Perceptron(steps=50))
    assert (line.status, line.steps, line.run.separable) == ("step-limit", 50, False)
    assert fit(x, y, classes=True, solver=Perceptron(), basis=Polynomial(2)).e_in == 0


@pytest.mark.parametrize("kind", ["normal", "grid", "repeated column"])
def test_separable_agrees_with_linear_programming(kind):
    random, verdicts = np.random.default_rng(0), []
    for _ in range(60):
        p = random.integers(1, 8)
        shape = random.integers(1, 4 * p + 2), p
        signed = (
            random.integers(-1, 3, shape) * 1.0 if kind == "grid" else random.normal(size=shape)
        )
        if kind == "repeated column":
            signed = np.c_[signed, signed[:, 0]]
        zero, minus_one = np.zeros(signed.shape[1]), -np.ones(len(signed))
        verdicts.append(linprog(zero, -signed, minus_one, bounds=(None, None)).success)
        assert separable(signed * 10.0 ** random.integers(-8, 8, len(zero))) is verdicts[-1]
    assert 10 < sum(verdicts) < 50


def test_separable_at_the_edges():
    assert separable(np.array([[1, 1e-8], [-1, 1e-8]])) is True
    assert separable(np.array([[1e-20, 0], [0, 1e-20], [1, 1]])) is True
    assert separable(np.zeros((3, 2))) is False
    assert separable(np.ones((3, 65))) is None
