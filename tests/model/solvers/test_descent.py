"""The fast descent against the textbook rules, and how a run ends."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import SGDRegressor

from lfd_gui.model import Batch, MiniBatch, Polynomial, Sigmoid, Stochastic, fit
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.fitting import fit_sample
from lfd_gui.model.methods.stepped_fit import Resume
from lfd_gui.model.numerics import blocks as quadratic_blocks
from lfd_gui.model.solvers.run import recorded
from lfd_gui.model.support.progress import Cancelled, watching
from tests.model.oracle import Exact

RANDOM = np.random.default_rng(0)
X = RANDOM.uniform(0, 2, 23)
Y = 1 + X + RANDOM.normal(0, 0.2, 23)
TWO_OUTPUTS, DESIGN = np.c_[Y, np.sin(3 * X)], np.c_[np.ones(23), X]
LIMIT = 2 / np.linalg.eigvalsh(DESIGN.T @ DESIGN)[-1]
MODELS = [
    {"basis": Polynomial(3)},
    {"basis": Polynomial(4), "ridge": 0.2, "scale": "standard"},
    {"basis": Sigmoid(4), "ridge": 0.01, "scale": "minmax", "penalize_intercept": True},
    {"basis": Sigmoid(26), "ridge": 0.1, "intercept": False},
]
EXACT = [Exact(X, TWO_OUTPUTS, **model) for model in MODELS]


def batch_step(X, y, theta, alpha, penalty, c):
    return theta - alpha * 2 * c * (X.T @ (X @ theta - y) + penalty[:, None] * theta)


def stochastic_step(X, y, theta, alpha, penalty, m):
    return theta - alpha * (X.T @ (X @ theta - y) / len(X) + penalty[:, None] * theta / m)


@pytest.fixture(params=[None, 2**18, 3000], ids=["plain", "one block", "many blocks"])
def blocks(request, monkeypatch):
    if request.param:
        monkeypatch.setattr("lfd_gui.model.fitting.LARGE_CELLS", 0)
        monkeypatch.setattr(quadratic_blocks, "LARGE_CELLS", 0)
        monkeypatch.setattr(quadratic_blocks, "_BLOCK_CELLS", request.param)


@pytest.mark.parametrize("model", range(len(MODELS)))
@pytest.mark.parametrize(
    ("cost", "c", "decay"),
    [("half-sum", 1 / 2, False), ("half-mean", 1 / 46, True), ("mean", 1 / 23, False)],
)
def test_batch_follows_the_textbook_rule(blocks, model, cost, c, decay):
    exact, solver = EXACT[model], Batch(steps=900, decay=decay)
    run = fit(X, TWO_OUTPUTS, cost=cost, solver=solver, **MODELS[model]).run
    hessian = 2 * c * (exact.X.T @ exact.X + np.diag(exact.penalty))
    assert run.rates[0] == pytest.approx(1 / np.linalg.eigvalsh(hessian)[-1])
    assert (run.rates[-1] < run.rates[0]) == decay
    path = [np.zeros_like(exact.weights)]
    for alpha in run.rates[:-1]:
        path.append(batch_step(exact.X, TWO_OUTPUTS, path[-1], alpha, exact.penalty, c))
    assert_array_equal(run.steps, range(901))
    assert_allclose(run.path, path, rtol=0, atol=1e-11)
    squares = np.sum((exact.X @ path - TWO_OUTPUTS) ** 2, axis=(1, 2))
    assert_allclose(run.costs, c * (squares + (exact.penalty @ np.square(path)).sum(1)), rtol=1e-10)


@pytest.mark.parametrize("model", range(len(MODELS)))
@pytest.mark.parametrize(
    "solver",
    [
        Stochastic(steps=701),
        Stochastic(steps=1, alpha=0.01),
        Stochastic(steps=500, alpha=0.005, shuffle=True),
        MiniBatch(steps=403, size=5),
        MiniBatch(steps=200, size=4, shuffle=True),
        MiniBatch(steps=100, size=99),
    ],
)
def test_stochastic_follows_the_textbook_rule(blocks, model, solver):
    exact, run = EXACT[model], fit(X, TWO_OUTPUTS, solver=solver, **MODELS[model]).run
    path = [np.zeros_like(exact.weights)]
    for alpha, rows in zip(run.rates[:-1], run.rows, strict=False):
        used = rows[rows >= 0]
        path.append(
            stochastic_step(exact.X[used], TWO_OUTPUTS[used], path[-1], alpha, exact.penalty, 23)
        )
    assert_allclose(run.path, path, rtol=0, atol=1e-12)
    order = run.rows[run.rows >= 0]
    for one_pass in order[: len(order) // 23 * 23].reshape(-1, 23):
        assert_array_equal(np.sort(one_pass), range(23))
        assert (one_pass != np.arange(23)).any() == solver.shuffle


@pytest.mark.parametrize("passes", [1, 7, 20_000])
def test_stochastic_has_scikit_learns_iterates(passes):
    found = fit(X, Y, ridge=0.5, solver=Stochastic(alpha=1e-4, steps=23 * passes))
    peer = SGDRegressor(
        alpha=0.5 / 23,
        learning_rate="constant",
        eta0=1e-4,
        shuffle=False,
        max_iter=passes,
        tol=None,
    ).fit(X[:, None], Y)
    assert_allclose(found.weights, [*peer.intercept_, *peer.coef_], rtol=1e-10)


@pytest.mark.parametrize(
    ("y", "solver", "status"),
    [
        (Y, Stochastic(steps=600_003, alpha=0.1, shuffle=True), "step-limit"),
        (1 + X, Stochastic(steps=10**6, alpha=1e-4), "converged"),
    ],
)
def test_skimming_a_long_run_changes_nothing(monkeypatch, y, solver, status):
    skimmed = fit(X, y, solver=solver).run
    monkeypatch.setattr(quadratic_blocks, "_SKIM", 1)
    plain = fit(X, y, solver=solver).run
    assert skimmed.status == plain.status == status
    assert skimmed.steps[-1] > 2**18
    for name in ("steps", "path", "costs", "rates", "rows"):
        assert_allclose(getattr(skimmed, name), getattr(plain, name), rtol=1e-8, atol=1e-15)


def test_converged_is_the_first_step_within_a_millionth():
    found, optimum = fit(X, Y, solver=Batch()), np.linalg.lstsq(DESIGN, Y)[0]
    distances = np.linalg.norm(found.path - optimum, axis=1) / np.linalg.norm(optimum)
    assert found.status == "converged"
    assert distances[-1] <= 1e-6 < distances[:-1].min()
    assert found.run.distance == pytest.approx(distances[-1])
    assert_array_equal(found.weights, found.path[-1])


def test_converged_holds_in_original_units():
    found = fit(X + 2000, Y, scale="standard", solver=Batch(alpha=0.01))
    assert found.status == "converged"
    assert_allclose(found.weights, fit(X + 2000, Y).weights, rtol=2e-6)


def test_runs_that_start_at_an_optimum_take_no_step():
    for y, solver in [
        (Y, Batch(start="regression")),
        (0 * Y, Stochastic()),
        (0 * Y, Batch(alpha=9)),
    ]:
        found = fit(X, y, solver=solver)
        assert (found.status, found.steps) == ("converged", 0)


def test_with_many_optima_descent_reaches_the_nearest():
    found = fit([1, 1], [2, 4], solver=Batch(start=(5.0, 0.0)))
    assert found.status == "converged"
    assert_allclose(found.weights, [4, -1], rtol=1e-5)


def test_the_stability_limit_is_sharp():
    below, above = (fit(X, Y, solver=Batch(alpha=share * LIMIT)) for share in (0.99, 1.01))
    assert (below.status, above.status) == ("converged", "diverged")
    assert above.costs[-2] <= 1e6 * above.costs[0] < above.costs[-1]
    assert above.run.stable_alpha == pytest.approx(LIMIT)


@pytest.mark.parametrize("kind", [Batch, Stochastic, MiniBatch])
@pytest.mark.parametrize("alpha", [5, 1e100])
def test_a_diverged_run_is_finite(kind, alpha):
    found = fit(X * 1e50, Y, solver=kind(alpha=alpha))
    assert found.status == "diverged"
    assert np.isfinite([*found.path.ravel(), *found.costs, found.e_in]).all()


@pytest.mark.parametrize("kind", [Batch, Stochastic])
def test_epsilon_stalls_at_the_first_small_step(blocks, kind):
    found = fit(X, Y, solver=kind(alpha=1e-3, epsilon=1e-5))
    moves = np.abs(np.diff(found.path, axis=0)).max(axis=1)
    assert found.status == "stalled"
    assert moves[-1] < 1e-5 <= moves[:-1].min()
    assert fit(X, Y, solver=Batch(epsilon=1e-12)).status == "converged"


def test_small_steps_on_badly_scaled_data_are_not_convergence():
    found = fit(X + 2000, Y, solver=Batch())
    assert (found.status, found.steps) == ("step-limit", 10_000)
    assert found.run.distance > 0.9


def test_the_default_limit_is_at_least_five_passes():
    x, y = np.tile(X, 1000), np.tile(Y, 1000)
    assert fit(x, y, solver=Stochastic()).steps == 115_000
    assert fit(x, y, solver=MiniBatch(size=10)).steps == 11_500


@pytest.mark.parametrize("solver", [Stochastic(), Stochastic(shuffle=True), MiniBatch()])
def test_the_automatic_rate_decays_and_arrives(solver):
    run = fit(X, Y, solver=solver).run
    assert run.rates[0] == pytest.approx(1 / (1 + X.max() ** 2))
    assert (np.diff(run.rates) < 0).all()
    assert run.distance < 0.01


def test_the_seed_decides_the_shuffle():
    first, again, other = (
        fit(X, Y, solver=Stochastic(shuffle=True, steps=50), seed=s).path for s in (1, 1, 2)
    )
    assert_array_equal(first, again)
    assert (first != other).any()


@pytest.mark.parametrize("scale", ["none", "standard"])
def test_a_new_point_joins_sgd_where_it_stands(scale):
    before = fit(X, Y, scale=scale, solver=Stochastic(alpha=0.05, steps=200))
    x, y = np.append(X, 3.0)[:, None], np.append(Y, 0.0)[:, None]
    resume = Resume(before.run, 50, before.fit.scaling)
    after = fit_sample(Sample(x, y), before.settings)
    after.resume = resume
    assert_array_equal(after.run.steps, range(201))
    assert_allclose(
        after.scaling.to_original(after.run.path)[:51, :, 0], before.path[:51], atol=1e-14
    )
    rows = [*range(50 % 23, 24), *range(24)]
    assert_array_equal(after.run.rows[50 : 50 + len(rows), 0], rows)
    design, theta = Exact(x, y, scale=scale).X, after.run.path[50]
    for row in rows:
        theta = stochastic_step(design[[row]], y[[row]], theta, 0.05, np.zeros(2), 24)
    assert_allclose(after.run.path[50 + len(rows)], theta, rtol=1e-12)

    resume = Resume(after.run, 75, after.scaling)
    again = fit_sample(Sample(x, y), before.settings)
    again.resume = resume
    assert_allclose(again.run.path, after.run.path, atol=1e-12)


def test_a_long_path_is_thinned_and_keeps_its_ends():
    found = fit(X + 2000, Y, solver=Batch(steps=2_000_001))
    steps = found.run.steps
    assert len(steps) == len(found.path) == len(found.costs) < 50_000
    assert_array_equal(steps[:10_001], range(10_001))
    assert steps[-1] == 2_000_001
    assert (np.diff(steps) > 0).all()
    assert len(recorded(0, 10**8, 1000)) * 1000 * 8 < 64e6


def test_a_long_run_can_be_cancelled():
    def watcher(fraction):
        if 0.001 < fraction < 0.01:
            raise Cancelled

    with watching(watcher), pytest.raises(Cancelled):
        fit(X, Y, solver=Stochastic(steps=10**8))
