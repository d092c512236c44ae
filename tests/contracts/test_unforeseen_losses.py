"""A loss that brings no way to its own optimum is solved rightly or refused, and never wrongly."""

import numpy as np
import pytest
from scipy.optimize import linprog, minimize
from scipy.special import logsumexp, softmax

from lfd_gui.model import Batch, Direct, InputError, fit
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.losses.loss import Loss


class Hinge(Loss, frozen=True):
    noun = "the hinge loss"
    tasks = (TWO_CLASSES,)

    def value(self, z, y):
        return np.maximum(0, 1 - y * z)

    def derivative(self, z, y):
        return np.where(y * z < 1, -y, 0.0)

    def curvature(self, z, y):
        return np.zeros_like(z)


class SquaredHinge(Hinge, frozen=True):
    def value(self, z, y):
        return super().value(z, y) ** 2 / 2

    def derivative(self, z, y):
        return -y * super().value(z, y)

    def curvature(self, z, y):
        return (y * z < 1).astype(float)


class Softmax(Loss, frozen=True):
    noun = "softmax"

    def value(self, z, y):
        return y * (logsumexp(z, axis=-1, keepdims=True) - z)

    def derivative(self, z, y):
        return softmax(z, axis=-1) - y

    def curvature(self, z, y):
        return softmax(z, axis=-1) * (1 - softmax(z, axis=-1))


def overlapping(seed, rows=40):
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, 2))
    return x, np.c_[np.ones(rows), x], np.sign(x[:, 0] + random.normal(size=rows))


@pytest.mark.parametrize(("seed", "offset"), [(0, 0), (1, 0), (2, 1e6)])
def test_a_loss_with_corners(seed, offset, rows=40):
    x, X, y = overlapping(seed, rows)
    least = -linprog(-np.ones(rows), A_eq=(X.T * y), b_eq=np.zeros(3), bounds=(0, 1)).fun
    try:
        signal = fit(x + offset, y, loss=Hinge()).fit.h(x + offset)[:, 0]
    except InputError as error:
        assert "optimum of the hinge loss was not found" in str(error)
    else:
        assert Hinge().value(signal, y).sum() == pytest.approx(least, rel=1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_a_smooth_loss_needs_no_way_of_its_own(seed):
    x, X, y = overlapping(seed)
    peer = minimize(lambda theta: SquaredHinge().value(X @ theta, y).sum(), np.zeros(3), tol=1e-10)
    np.testing.assert_allclose(fit(x, y, loss=SquaredHinge()).weights, peer.x, atol=1e-5)


@pytest.mark.parametrize("solver", [Direct(), Batch(steps=5)], ids=repr)
@pytest.mark.parametrize("rows", [40, 2000])
def test_a_loss_that_couples_its_outputs_is_refused(rows, solver):
    x, _, _ = overlapping(0, rows)
    y = np.eye(3)[np.arange(rows) % 3]
    with pytest.raises(InputError, match="optimum of softmax was not found"):
        fit(x, y, loss=Softmax(), ridge=1, solver=solver)
