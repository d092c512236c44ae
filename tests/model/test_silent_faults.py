"""Answers that would be wrong with no warning, each against its right value."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

from lfd_gui.cli import main
from lfd_gui.model import Batch, InputError, LocallyWeighted, Polynomial, Sigmoid, Stochastic, fit
from lfd_gui.model.inference.likelihood import log_likelihood, standard_errors
from tests.model import oracle

RANDOM = np.random.default_rng(0)
X = np.sort(RANDOM.uniform(-1, 1, 30))
Y = np.sin(3 * X) + RANDOM.normal(0, 0.1, 30)
FRAME = pd.DataFrame({"area": [1.0, 2, 3, 5], "age": [9.0, 4, 7, 1], "price": [3.0, 12, 13, 29]})
PRICES = FRAME["price"].to_numpy()


@pytest.mark.parametrize("solver", [Batch(steps=3), LocallyWeighted(5.0)])
def test_a_frame_is_read_by_name(solver):
    model = fit(FRAME[["area", "age"]], FRAME["price"], solver=solver)
    expected = model.predict(FRAME[["area", "age"]].to_numpy())
    assert model.predict(FRAME[["age", "area"]]).tolist() == expected.tolist()
    assert model.predict(FRAME[["price", "age", "area"]]).tolist() == expected.tolist()
    assert model.predict(FRAME[["age", "area"]].iloc[2]) == pytest.approx(expected[2])


def test_a_frame_with_other_names_is_read_by_place():
    model = fit(FRAME[["area", "age"]], FRAME["price"])
    renamed = FRAME[["area", "age"]].set_axis(["years", "size"], axis=1)
    assert model.predict(renamed).tolist() == model.predict(renamed.to_numpy()).tolist()


def test_the_exported_script_reads_a_frame_by_name(tmp_path):
    FRAME.to_csv(tmp_path / "houses.csv", index=False)
    assert main(["fit", str(tmp_path / "houses.csv"), "--export", str(tmp_path / "h.py")]) == 0
    script = {"__name__": "model"}
    exec((tmp_path / "h.py").read_text("utf-8"), script)
    expected = fit(FRAME[["area", "age"]], PRICES).predict(FRAME)
    assert script["predict"](FRAME[["price", "age", "area"]]) == pytest.approx(expected)
    assert script["predict"](FRAME[["age", "area"]].iloc[1]) == pytest.approx(expected[1:2])
    assert script["predict"](FRAME[["area", "age"]].to_numpy()) == pytest.approx(expected)


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize("solver", [Batch(), Stochastic(alpha=0.05)])
def test_a_huge_intercept_does_not_hide_a_wrong_slope(solver, scale):
    run = fit(X + 0.5, 1e7 + 2 * X, solver=solver, scale=scale)
    assert run.status == "converged"
    assert run.weights[1] == pytest.approx(2, rel=3e-3)


@pytest.mark.parametrize(
    ("x", "basis"),
    [
        (np.append(X[:-1], 1e6), Polynomial(5)),
        ((X + 1) / 2, Polynomial(16)),
        (2000 + 20 * X, Polynomial(6)),
        (X, Sigmoid(8, 1.0)),
    ],
)
def test_figures_are_as_exact_as_the_weights(x, basis):
    ours, exact = fit(x, Y, basis=basis), oracle.Exact(x, Y, basis)
    design = oracle.mp.matrix(oracle.design(basis, x, x, True).tolist())
    inverse, p = (design.T * design) ** -1, design.cols
    variance = exact.e_in * len(x) / (len(x) - p)
    expected = np.array([float(oracle.mp.sqrt(variance * inverse[j, j])) for j in range(p)])
    assert oracle.correct_digits(ours.std_errors[:, None], expected) > 13
    assert ours.e_in == pytest.approx(exact.e_in, rel=1e-12)
    r2 = ours.r2
    assert r2 == pytest.approx(1 - exact.e_in / Y.var(), rel=1e-13)


def test_tiny_outputs_keep_their_figures():
    usual, tiny = fit(X, Y), fit(X, Y * 2.0**-565)
    assert tiny.std_errors / 2.0**-565 == pytest.approx(usual.std_errors, rel=1e-13)
    assert standard_errors(tiny.fit)[:, 0] / 2.0**-565 == pytest.approx(usual.std_errors)
    assert tiny.r2 == pytest.approx(usual.r2)
    gained = log_likelihood(tiny.fit, tiny.fit.hypothesis) - log_likelihood(
        usual.fit, usual.fit.hypothesis
    )
    assert gained == pytest.approx(30 * 565 * np.log(2))


def test_local_regression_on_many_inputs_works_in_blocks():
    x, y = RANDOM.normal(size=(600, 400)), RANDOM.normal(size=600)
    tracemalloc.start()
    h = fit(x, y, solver=LocallyWeighted(30.0)).predict(x[0])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    root = np.exp(-np.sum((x - x[0]) ** 2, axis=1) / (4 * 30.0**2))
    line = np.linalg.lstsq(np.column_stack([np.ones(600), x - x[0]]) * root[:, None], y * root)[0]
    assert h == pytest.approx(line[0], rel=1e-9)
    assert peak < 40e6


def test_a_number_below_its_limit_is_told_that_limit():
    with pytest.raises(InputError, match="τ must be at least 1e−100"):
        LocallyWeighted(1e-300)
