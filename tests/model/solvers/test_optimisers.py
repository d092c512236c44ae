"""Momentum, Nesterov, Adam, Newton and coordinate descent, against their rules written out."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lfd_gui.model import (
    Absolute,
    Adam,
    Batch,
    Coordinate,
    Huber,
    InputError,
    Momentum,
    Nesterov,
    Newton,
    Stochastic,
    fit,
)

RANDOM = np.random.default_rng(5)
x = RANDOM.normal(size=(25, 2)) + 1
y = x @ [2, -1] + RANDOM.normal(size=25)
X = np.c_[np.ones(25), x]
ALPHA, BETA = 0.004, 0.8


def slope(theta):
    return X.T @ (X @ theta - y)


def momentum(theta, v, u, k):
    v = BETA * v - ALPHA * slope(theta)
    return theta + v, v, u


def nesterov(theta, v, u, k):
    v = BETA * v - ALPHA * slope(theta + BETA * v)
    return theta + v, v, u


def adam(theta, v, u, k):
    v = BETA * v + (1 - BETA) * slope(theta)
    u = 0.999 * u + 0.001 * slope(theta) ** 2
    return theta - ALPHA * v / (1 - BETA**k) / ((u / (1 - 0.999**k)) ** 0.5 + 1e-8), v, u


def one_weight(theta, v, u, k):
    return theta - ALPHA * slope(theta) * np.eye(3)[(k - 1) % 3], v, u


def one_minimum(theta, v, u, k):
    return theta - slope(theta) / (X**2).sum(axis=0) * np.eye(3)[(k - 1) % 3], v, u


@pytest.mark.parametrize(
    ("solver", "rule"),
    [
        (Momentum(alpha=ALPHA, beta=BETA, steps=20), momentum),
        (Nesterov(alpha=ALPHA, beta=BETA, steps=20), nesterov),
        (Adam(alpha=ALPHA, beta=BETA, steps=20), adam),
        (Coordinate(alpha=ALPHA, steps=20), one_weight),
        (Coordinate(steps=20), one_minimum),
    ],
)
def test_each_step_follows_the_rule(solver, rule):
    theta = v = u = np.zeros(3)
    path = [theta]
    for k in range(1, 21):
        theta, v, u = rule(theta, v, u, k)
        path.append(theta)
    assert_allclose(fit(x, y, solver=solver).path, path, rtol=1e-10, atol=1e-13)


@pytest.mark.parametrize("kind", [Momentum, Nesterov])
def test_the_stable_rate_is_sharp(kind):
    limit = fit(x, y, solver=kind(steps=0)).run.stable_alpha
    assert fit(x, y, solver=kind(alpha=0.99 * limit)).status == "converged"
    assert fit(x, y, solver=kind(alpha=1.01 * limit)).status == "diverged"


def test_newton_takes_one_step_on_least_squares_however_scaled():
    found = fit(x * [1e6, 1e-6], y, solver=Newton())
    assert (found.status, found.steps) == ("converged", 1)


def test_newton_never_raises_the_cost_even_where_the_hessian_is_zero():
    found = fit(x, y + 100, loss=Huber(0.5), solver=Newton())
    assert found.status == "converged" and (np.diff(found.costs) <= 0).all()


def test_epsilon_is_judged_over_a_round_of_weights():
    found = fit(x, y, solver=Coordinate(epsilon=1e-3))
    moves = np.abs(np.diff(found.path[::3], axis=0)).max(axis=1)
    assert found.status == "stalled" and found.steps % 3 == 0
    assert moves[-1] < 1e-3 <= moves[:-1].min()


@pytest.mark.parametrize("loss", [{}, {"loss": Huber(1)}])
@pytest.mark.parametrize(("kind", "per_pass"), [(Stochastic, 25), (Batch, 1)])
def test_a_run_stops_when_a_whole_pass_moves_little(kind, per_pass, loss):
    found = fit(x, y, solver=kind(alpha=0.002, pass_epsilon=0.005), **loss)
    moves = np.linalg.norm(np.diff(found.path[::per_pass], axis=0), axis=1)
    assert found.status == "stalled" and found.steps % per_pass == 0
    assert moves[-1] < 0.005 <= moves[:-1].min()


@pytest.mark.parametrize("solver", [Newton(), Coordinate()])
def test_a_solver_that_cannot_turn_corners_names_one_that_can(solver):
    with pytest.raises(InputError, match=r"the absolute loss.*Use batch"):
        fit(x, y, loss=Absolute(), solver=solver)
