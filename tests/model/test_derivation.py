"""The formulas that a derivation opens with, and its routes to θ."""

import re

import mpmath
import numpy as np
import pytest

from lfd_gui.model import Huber, Polynomial, Squared, fit
from lfd_gui.model.explain.elimination import elimination_step, step_count
from lfd_gui.model.explain.formulas import opening_formulas
from lfd_gui.model.explain.normal import NormalEquations
from lfd_gui.model.explain.operations import Operations


def points(m):
    random = np.random.default_rng(0)
    return random.uniform(0, 2, (m, 1)), random.normal(size=(m, 2))


def evaluated(latex, parts):
    """The right side of a formula, given the value of each sum and symbol in it."""
    text = re.sub(r" (=|\\ni) 0$", "", latex).split(" = ", 1)[1]
    for place, part in enumerate(parts):
        text = text.replace(part, f"v[{place}]")
    text = re.sub(r"\\frac\{(.*?)\}\{(.*?)\}", r"((\1)/(\2))", text)
    text = re.sub(r"(?<=[\d)\]]) (?=[v(])", "*", text.replace(r"\left", "").replace(r"\right", ""))
    return eval(text, {"v": list(parts.values())})


@pytest.mark.parametrize("cost", ["half-sum", "half-mean", "mean"])
@pytest.mark.parametrize("loss", [Squared(), Huber(0.5)])
@pytest.mark.parametrize(("ridge", "lasso"), [(0, 0), (0.7, 0), (0.7, 0.3)])
def test_the_formulas_give_the_cost_and_its_gradient(cost, loss, ridge, lasso):
    x, y = points(9)
    fitted = fit(x, y[:, 0], loss=loss, ridge=ridge, lasso=lasso, cost=cost).fit
    formulas = opening_formulas(fitted, "cs229")
    X, theta, spared = np.column_stack([np.ones(9), x]), np.array([0.3, -0.8]), np.array([0, 1])
    r = X @ theta - y[:, 0]
    pull = r.clip(-0.5, 0.5) if loss != Squared() else r
    each, residual = r"\sum_{i=1}^{m} ", r"h_{\theta}(x^{(i)}) - y^{(i)}"
    parts = {
        rf"{each}({residual})^{{2}}": r @ r,
        rf"{each}\ell(z^{{(i)}}, y^{{(i)}})": pull @ (r - pull / 2),
        rf"{each}({residual}) \, x^{{(i)}}": X.T @ r,
        rf"{each}\mathrm{{clip}}({residual}, \pm\delta) \, x^{{(i)}}": X.T @ pull,
        r"\sum_{j \geq 1} \theta_{j}^{2}": 0.64,
        r"\sum_{j \geq 1} |\theta_{j}|": 0.8,
        r"\lambda_1 I_0 \, \mathrm{sign}(\theta)": lasso * spared * np.sign(theta),
        r"I_0 \theta": spared * theta,
        r"\lambda_{1}": lasso,
        r"\lambda": ridge,
        "m": 9,
    }

    def J(theta):
        return fitted.cost_of(fitted.with_weights(theta[:, None]))

    slopes = [(J(theta + step) - J(theta - step)) / 2e-6 for step in 1e-6 * np.eye(2)]
    assert evaluated(formulas[1], parts) == pytest.approx(J(theta))
    assert evaluated(formulas[-1], parts) == pytest.approx(slopes, rel=1e-6)


@pytest.mark.parametrize("ridge", [0, 0.7])
def test_elimination_gives_choleskys_triangle_and_the_solution(ridge):
    system = NormalEquations(fit(*points(9), basis=Polynomial(3), ridge=ridge).fit)
    steps = [elimination_step(system.gram, system.moment, k) for k in range(step_count(4))]
    L = np.linalg.cholesky(system.gram)
    for pivot, step in enumerate(steps[:3]):
        below = L[pivot + 1 :, pivot] / L[pivot, pivot]
        np.testing.assert_allclose(step.multiples[pivot + 1 :, 0], below, rtol=1e-9)
    np.testing.assert_allclose(steps[3].system[:, :4], (L * L.diagonal()).T, rtol=1e-9)
    assert [np.isnan(step.theta[:, 0]).sum() for step in steps[3:]] == [3, 2, 1, 0]
    exact = mpmath.lu_solve(system.gram.tolist(), system.moment[:, 1].tolist())
    np.testing.assert_allclose(steps[-1].theta[:, 1], list(map(float, exact)), rtol=1e-9)


def test_elimination_leaves_a_weight_with_no_pivot_at_zero():
    x, y = points(9)
    system = NormalEquations(fit(np.hstack([x, x / 3, x**2]), y).fit)
    theta = elimination_step(system.gram, system.moment, step_count(4) - 1).theta
    np.testing.assert_allclose(theta[[3, 1, 0]], np.polyfit(x[:, 0], y, 2))
    assert not theta[2].any()


@pytest.mark.parametrize(("m", "ridge"), [(2, 0.7), (9, 0), (9, 0.7), (8_000, 0)])
def test_qr_matches_numpys(m, ridge):
    x, y = points(m)
    stacked = np.vstack([x ** np.arange(4), np.sqrt(ridge) * np.eye(4)[1:]])
    Q, R = np.linalg.qr(stacked)
    Q, R = Q[:m] * np.sign(R.diagonal()), R * np.sign(R.diagonal())[:, None]
    system = NormalEquations(fit(x, y, basis=Polynomial(3), ridge=ridge).fit)
    found = system.triangular
    theta = np.linalg.lstsq(stacked, np.vstack([y, np.zeros((3, 2))]))[0]
    ours = system.orthonormal(x), found.R, found.projected, found.theta
    for each, expected in zip(ours, (Q, R, Q.T @ y, theta), strict=True):
        np.testing.assert_allclose(each, expected, rtol=1e-8, atol=1e-10)


def test_the_counts_are_the_leading_terms_of_counting_one_by_one():
    m, p, k = 900, 300, 40
    forming = (2 * m - 1) * (p * (p + 1) // 2 + p * k)
    clearing = sum(left * (1 + 2 * (left + k)) for left in range(p))
    reflecting = sum(4 * (m - column) * (p - column + k) for column in range(p))
    substituting = k * sum(2 * known + 1 for known in range(p))
    step = k * (m * (2 * p - 1) + m + p * (2 * m - 1) + 2 * p)
    counted = forming + clearing + substituting, reflecting + substituting, step
    assert Operations.of(m, p, k) == pytest.approx(counted, rel=0.005)
