"""Fitting and descent on a million points, and how the cost grows at ten million."""

import tracemalloc

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge, SGDRegressor

from lfd_gui.model import Batch, Polynomial, Stochastic, fit
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.fitting import fit_sample
from lfd_gui.model.settings import Settings
from tests.benchmarks.measure import Row, best_time

POINTS, DEGREE, BATCH_STEPS, PASSES = 1_000_000, 9, 10_000, 5
GRID = np.linspace(-1, 1, 512)


def rows():
    x, y = noisy_sine(POINTS)
    sample = Sample(x[:, None], y[:, None])
    powers = np.asfortranarray(np.vander(x, DEGREE + 1, increasing=True))
    yield small_cubic(x[:100], y[:100])
    yield fit_and_curve(x, y)
    yield new_ridge(sample, powers, y)
    yield batch_step(sample, powers, y)
    yield stochastic(x, y)
    yield from growth(x, y)


def noisy_sine(count):
    random = np.random.default_rng(0)
    x = random.uniform(-1, 1, count)
    return x, np.sin(np.pi * x) + random.normal(0, 0.3, count)


def curve(x, y):
    return fit(x, y, basis=Polynomial(DEGREE)).predict(GRID)


def small_cubic(x, y):
    def ours():
        return fit(x, y, basis=Polynomial(3)).weights

    def peer():
        return LinearRegression().fit(np.vander(x, 4, increasing=True)[:, 1:], y)

    np.testing.assert_allclose(ours()[1:], peer().coef_, rtol=1e-10)
    work = "A cubic with its weights, 100 points"
    return Row(work, best_time(ours, 300), "LinearRegression", best_time(peer, 300), at_most=1)


def fit_and_curve(x, y):
    def peer():
        return np.polyval(np.polyfit(x, y, DEGREE), GRID)

    np.testing.assert_allclose(curve(x, y), peer(), rtol=0, atol=1e-10)
    work = "Degree-9 fit and curve from raw arrays, 1e6 points"
    return Row(work, best_time(lambda: curve(x, y)), "numpy.polyfit", best_time(peer), at_least=2.5)


def new_ridge(sample, powers, y):
    def ours():
        return fit_sample(sample, Settings(basis=Polynomial(DEGREE), ridge=0.5)).hypothesis.theta

    def peer():
        return Ridge(alpha=0.5).fit(powers[:, 1:], y)

    np.testing.assert_allclose(ours()[1:, 0], peer().coef_, rtol=0, atol=1e-7)
    work = "A new λ, degree 9, 1e6 points"
    return Row(work, best_time(ours), "scikit-learn's Ridge", best_time(peer), at_least=50)


def batch_step(sample, powers, y):
    settings = Settings(basis=Polynomial(DEGREE), solver=Batch(steps=BATCH_STEPS))
    run = fit_sample(sample, settings).run

    def peer(theta=run.path[-2, :, 0]):
        return theta - run.rates[0] * (powers.T @ (powers @ theta - y))

    assert run.steps[-1] == BATCH_STEPS
    np.testing.assert_allclose(run.path[-1, :, 0], peer(), rtol=0, atol=1e-10)
    ours = best_time(lambda: fit_sample(sample, settings).run) / BATCH_STEPS
    work = "A batch step (mean of 10,000), degree 9, 1e6 points"
    return Row(work, ours, "the plain numpy gradient", best_time(peer), at_least=500)


def stochastic(x, y):
    """Both sides start from raw arrays. Ours also solves directly, and records path and costs."""
    solver = Stochastic(alpha=0.01, steps=PASSES * POINTS)
    regressor = SGDRegressor(
        penalty=None, learning_rate="constant", eta0=0.01, shuffle=False, max_iter=PASSES, tol=None
    )

    def ours():
        return fit(x, y, solver=solver)

    def peer():
        return regressor.fit(x[:, None], y)

    assert ours().steps == PASSES * POINTS
    np.testing.assert_allclose(ours().weights, [*peer().intercept_, *regressor.coef_], rtol=1e-10)
    work = "SGD, two weights, five passes over 1e6 points"
    return Row(work, best_time(ours), "SGDRegressor", best_time(peer), at_least=0.4)


def growth(x, y):
    small, large = (x, y), noisy_sine(10 * POINTS)
    times = [best_time(lambda data=data: curve(*data)) for data in (large, small)]
    yield Row("Degree-9 fit, 1e7 points: time", times[0], "1e6 points", times[1], at_most=12)
    peaks = [peak_megabytes(*data) for data in (large, small)]
    yield Row("Degree-9 fit, 1e7 points: memory", peaks[0], "1e6 points", peaks[1], 12, unit="MB")


def peak_megabytes(x, y):
    tracemalloc.start()
    try:
        curve(x, y)
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
