import numpy as np
import pytest

from lfd_gui.model import Batch, MiniBatch, Polynomial, Stochastic, fit
from lfd_gui.model.explain.cost_mesh import cost_mesh
from lfd_gui.model.explain.normal import NormalEquations


def points(m):
    random = np.random.default_rng(0)
    return random.uniform(0, 2, (m, 1)), random.normal(size=(m, 2))


@pytest.mark.parametrize("m", [2, 9, 8_000])
@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("ridge", [0, 0.7])
def test_the_normal_equations_match_plain_linear_algebra(m, scale, intercept, ridge):
    x, y = points(m)
    powers = x ** [1, 2, 3]
    if scale == "standard":
        powers = (powers - intercept * powers.mean(axis=0)) / powers.std(axis=0)
    X = np.column_stack([np.ones(m)] * intercept + [powers])
    gram = X.T @ X + ridge * np.diag([0] * intercept + [1] * 3)
    dagger = np.linalg.solve(gram, X.T) if ridge else np.linalg.pinv(X)
    options = {"scale": scale, "intercept": intercept, "ridge": ridge}
    system = NormalEquations(fit(x, y, basis=Polynomial(3), **options).fit)
    found = system.gram, system.moment, system.pseudo_inverse(x), system.round_trip
    for ours, expected in zip(found, (gram, X.T @ y, dagger, dagger @ X), strict=True):
        np.testing.assert_allclose(ours, expected, rtol=1e-8, atol=1e-9)


@pytest.mark.parametrize("cost", ["half-sum", "half-mean", "mean"])
@pytest.mark.parametrize(
    "solver", [Batch(steps=9), Stochastic(steps=9), MiniBatch(steps=9, size=4)]
)
def test_each_update_arrives_where_the_run_went(cost, solver):
    x, y = points(10)
    model = fit(x, y, basis=Polynomial(2), ridge=0.5, scale="minmax", cost=cost, solver=solver).fit
    run = model.run
    for record in range(9):
        step = solver.taken_apart(model.problem.objective, run, record)
        theta = run.path[record]
        X = model.scaled_terms(x)
        rows = slice(None) if step.rows is None else step.rows
        total = X[rows].T @ (X[rows] @ theta - y[rows])
        count = 1 if step.rows is None else len(rows)
        np.testing.assert_allclose(step.loss_gradient, total / count, atol=1e-12)
        moved = theta - step.alpha * step.factor * (step.loss_gradient + step.shrink)
        np.testing.assert_allclose([moved, step.landing.after], [run.path[record + 1]] * 2)


def test_a_large_batch_is_read_back_from_the_path():
    x, y = points(80)
    model = fit(x, y, ridge=0.5, solver=MiniBatch(steps=3, size=40)).fit
    step = model.solver.taken_apart(model.problem.objective, model.run, 1)
    X = model.scaled_terms(x[40:])
    np.testing.assert_allclose(step.loss_gradient, X.T @ (X @ model.run.path[1] - y[40:]) / 40)


def test_the_surface_has_the_height_of_the_cost_and_the_path_lies_on_it():
    x, y = points(10)
    model = fit(x, y[:, 0], solver=Batch(steps=20))
    surface = cost_mesh(model.fit, 0, [0, 1], model.run, 5)
    (low, high), (least, most) = surface.ranges.T, surface.costs
    theta = low + (surface.mesh[..., :2] + 1) / 2 * (high - low)
    costs = np.sum((theta[..., :1] + theta[..., 1:] * x[:, 0] - y[:, 0]) ** 2, axis=-1) / 2
    np.testing.assert_allclose(least + surface.mesh[..., 2] * (most - least), costs)
    np.testing.assert_allclose(least + surface.path[:, 2] * (most - least), model.costs)
    assert surface.reached == 5
