import numpy as np
import pytest

from lfd_gui.model import (
    Absolute,
    Batch,
    Gaussian,
    InputError,
    Logistic,
    MiniBatch,
    Perceptron,
    Pocket,
    Polynomial,
    Sigmoid,
    Stochastic,
    Terms,
)
from lfd_gui.model.numerics import stacked
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.experiments import Experiment, run_experiment
from lfd_gui.model.studies.histogram import histogram
from lfd_gui.model.studies.targets import Source, task_of
from lfd_gui.model.studies.trials import fit_each, fit_trials

LOGISTIC = {"loss": Logistic()}


def run(target, points, trials, noise=0.0, redraw=True, **options):
    settings = Settings(task=task_of(target), **options)
    return run_experiment(Experiment(target, points, settings, noise, trials, redraw))


@pytest.mark.parametrize("scale", ["none", "standard", "minmax"])
@pytest.mark.parametrize(
    ("target", "points", "options"),
    [
        ("sine", 1, {"basis": Sigmoid(1)}),
        ("sine", 2, {"basis": Polynomial(0), "ridge": 1.0}),
        ("sine", 3, {"basis": Polynomial(5)}),
        ("sine", 20, {"basis": Polynomial(16)}),
        ("sine", 6, {"basis": Terms("x, 2*x, abs(x)")}),
        ("sine", 6, {"basis": Sigmoid(4), "ridge": 0.1, "penalize_intercept": True}),
        ("sine", 6, {"basis": Gaussian(3, 0.4), "ridge": 0.1, "intercept": False}),
        ("circle", 20, {"basis": Gaussian(3)}),
        (
            "halfplane",
            9,
            {**LOGISTIC, "solver": Stochastic(alpha=0.1, shuffle=True, pass_epsilon=0.1)},
        ),
        (
            "halfplane",
            9,
            {**LOGISTIC, "solver": MiniBatch(alpha=0.1, size=4, steps=50), "ridge": 1},
        ),
        ("halfplane", 9, {**LOGISTIC, "solver": Batch(alpha=0.1, steps=30), "cost": "mean"}),
        ("circle", 9, {**LOGISTIC, "solver": Batch(steps=300), "ridge": 0.3}),
        ("halfplane", 20, {"solver": Perceptron(steps=150)}),
        ("circle", 20, {"solver": Pocket(steps=40, start="regression"), "basis": Polynomial(2)}),
    ],
)
def test_stacked_trials_equal_one_fit_each(target, points, options, scale):
    settings = Settings(task=task_of(target), scale=scale, **options)
    source = Source(target, points, 0.05, seed=3, redraw=True)
    x, y, _ = source.draw(6)
    arguments = x, y, source.grid[::9], settings, np.arange(6)
    assert stacked.serves(settings, points, x.shape[2])
    for fast, plain in zip(fit_trials(*arguments), fit_each(*arguments), strict=True):
        np.testing.assert_allclose(fast, plain, rtol=1e-6, atol=1e-8)


@pytest.mark.parametrize(("degree", "bias", "variance"), [(0, 0.5, 0.25), (1, 0.207, 1.676)])
def test_two_points_of_a_sine_give_the_lecture_figures(degree, bias, variance):
    figures = run("sine", 2, 20_000, basis=Polynomial(degree), seed=1).figures
    for name, expected in ("bias", bias), ("variance", variance):
        assert abs(figures[name].value - expected) < 3 * figures[name].standard_error + 5e-4


def test_regression_on_a_half_plane_gives_the_homework_figures():
    figures = run("halfplane", 100, 2000, seed=1).figures
    assert figures.keys() == {"e_in", "e_out", "perfect", "loss_in", "loss_out"}
    assert [figures["e_in"].value, figures["e_out"].value] == pytest.approx(
        [0.039, 0.048], abs=3e-3
    )


def test_the_figures_follow_their_definitions():
    outcome = run("sine", 5, 40, noise=0.3)
    x, y, _ = Source("sine", 5, 0.3, seed=0, redraw=True).draw(40)
    lines = [np.poly1d(np.polyfit(a[:, 0], b, 1)) for a, b in zip(x, y, strict=True)]
    grid = np.linspace(-1, 1, 4001)[1::2]
    g, f = np.array([line(grid) for line in lines]), np.sin(np.pi * grid)
    e_out = np.mean((g - f) ** 2, axis=1) + 0.09
    assert outcome.per_trial["e_out"] == pytest.approx(e_out, rel=1e-5)
    assert outcome.figures["e_out"] == pytest.approx((e_out.mean(), e_out.std() / 39**0.5), 1e-5)
    assert outcome.figures["bias"].value == pytest.approx(np.mean((g.mean(0) - f) ** 2), 1e-5)
    assert outcome.figures["variance"].value == pytest.approx(g.var(0).mean(), 1e-5)
    drawn = np.array([line(outcome.spread.grid[:, 0]) for line in lines])
    assert outcome.spread.mean == pytest.approx(drawn.mean(0))
    assert outcome.spread.deviation == pytest.approx(drawn.std(0))


def test_standard_errors_match_the_scatter_between_seeds():
    runs = [run("sine", 2, 150, seed=seed).figures for seed in range(40)]
    for name in runs[0].keys() - {"e_in"}:
        values, errors = np.transpose([figures[name] for figures in runs])
        assert errors.mean() == pytest.approx(values.std(), rel=0.3)


def test_noise_flips_a_share_of_training_and_test_labels():
    x, y, _ = Source("circle", 50, 0.1, seed=0, redraw=True).draw(20)
    assert ((np.sum(x**2, axis=2) > 0.6) != (y > 0)).sum(axis=1).tolist() == [5] * 20
    figures = run("circle", 500, 20, noise=0.1, basis=Polynomial(2)).figures
    wrong = (figures["bias"].value + figures["variance"].value) / 4
    assert figures["e_out"].value == pytest.approx(0.9 * wrong + 0.1 * (1 - wrong))


def test_more_trials_extend_the_same_series():
    few, many = (run("halfplane", 10, n, solver=Perceptron(steps=30)) for n in (7, 300))
    assert few.per_trial["steps"].tolist() == many.per_trial["steps"][:7].tolist()
    assert many.unconverged == np.count_nonzero(many.per_trial["e_in"]) > 0


def test_descent_reaches_the_figures_of_the_direct_solution():
    direct, descended = run("sine", 10, 8), run("sine", 10, 8, solver=Batch())
    assert descended.per_trial["e_out"] == pytest.approx(direct.per_trial["e_out"], rel=1e-4)
    assert descended.per_trial["steps"].min() > 0


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (("sine", 0, 10), {}, "number of points"),
        (("sine", 2, 1), {}, "number of trials"),
        (("circle", 2, 10, 1.5), {}, "share of labels"),
        (("sine", 2, 10), {"basis": Terms("log(x)")}, "one input from −1 to 1"),
        (("sine", 2, 10), {"basis": Terms("x2")}, "one input from −1 to 1"),
        (("sine", 100_000, 1_000_000), {}, "Use fewer trials"),
    ],
)
def test_refusals_name_the_cause(arguments, options, cause):
    with pytest.raises(InputError, match=cause):
        run(*arguments, **options)


def test_a_histogram_of_whole_numbers_has_even_bins():
    edges, counts, beyond = histogram(np.repeat(np.arange(60.0), 20), grain=1.0)
    assert (edges[0], set(counts), beyond) == (-0.5, {40}, 0)


def test_a_histogram_counts_what_it_leaves_out():
    values = np.append(np.linspace(0, 1, 100), [1e9, np.inf, np.nan])
    edges, counts, beyond = histogram(values)
    assert (edges[-1], counts.sum(), beyond) == (1, 100, 3)
    assert histogram(np.zeros(5)).counts.tolist() == [5]


def test_logistic_descent_gives_the_homework_figures():
    solver = Stochastic(alpha=0.01, shuffle=True, pass_epsilon=0.01, steps=10**6)
    outcome = run("halfplane", 100, 40, solver=solver, loss=Logistic())
    assert outcome.caveat is None
    for name, expected in ("loss_out", 0.102), ("passes", 341):
        value, error = outcome.figures[name]
        assert abs(value - expected) < 3 * error


def test_the_mean_slope_of_a_line_through_the_origin():
    value, error = run("sine", 2, 20_000, intercept=False).weights["θ₁"]
    assert abs(value - 1.428) < 3 * error


def test_the_loss_out_of_sample_takes_in_the_noise():
    outcome = run("sine", 30, 2, noise=0.5, loss=Absolute(), basis=Polynomial(0))
    random = np.random.default_rng(0)
    y = np.sin(np.pi * random.uniform(-1, 1, 10**6)) + random.normal(0, 0.5, 10**6)
    expected = [np.abs(fit[0] - y).mean() for fit in outcome.spread.fits]
    assert outcome.per_trial["loss_out"] == pytest.approx(expected, abs=2e-3)
