"""Each form of locally weighted regression against the one before it, and against mpmath."""

import ast
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal

from lfd_gui.model.methods.local import kernel_weights, local_line
from lfd_gui.model.numerics.local import exact
from lfd_gui.model.numerics.local.exact import local_lines
from lfd_gui.model.numerics.local.neighbourhood import VISIBLE_WEIGHT, Neighbourhood
from lfd_gui.model.support import progress

ONE = np.ones(1)


def column(values):
    return np.array(values, float)[:, None]


def oracle(x, y, query, tau, spread):
    """The value (k,) and slopes (n, k) from the normal equations, in 500 digits.

    Successive weights are kept within e⁻¹⁵⁰ of each other, which no float64 digit can tell from
    a wider gap, so that 500 digits are enough for any τ.
    """
    with mpmath.workdps(500):
        precise = np.vectorize(mpmath.mpf, otypes=[object])
        away, y = precise(x) - precise(query), precise(y)
        depth = ((away / precise(spread)) ** 2).sum(axis=1) / (2 * mpmath.mpf(tau) ** 2)
        order = np.argsort(depth)
        depth = np.cumsum([mpmath.mpf(0), *np.minimum(np.diff(depth[order]), 150)])
        X = np.column_stack([np.ones(len(x), object), away])[order]
        weighted = X.T * np.array([mpmath.exp(-d) for d in depth])
        inverse = mpmath.matrix((weighted @ X).tolist()) ** -1
        theta = (np.array(inverse.tolist()) @ (weighted @ y[order])).astype(float)
    return theta[0], theta[1:]


def assert_close(found, expected, tolerance):
    assert_allclose(found, expected, rtol=tolerance, atol=tolerance)


def sample(shape, m, seed=0):
    """x (m, 1), mostly within [0, 1], and two noisy outputs."""
    random = np.random.default_rng(seed)
    u = random.random(m)
    x = {
        "uniform": u,
        "normal": random.normal(0.5, 0.12, m),
        "gaps": u / 10 + 0.45 * random.integers(0, 3, m),
        "tied": np.round(u, 2),
        "clusters": np.round(4 * u) / 4 + 1e-7 * random.random(m),
        "outlier": np.append(u[1:] / 10, 1),
        "skewed": np.exp(-30 * u),
    }[shape][:, None]
    return x, np.hstack([np.sin(7 * x), x]) + random.normal(0, 0.3, (m, 2))


SHAPES = ["uniform", "normal", "gaps", "tied", "clusters", "outlier", "skewed"]


def test_kernel_weights_are_gaussian_in_units_of_the_spread():
    x = np.array([[1, 0], [3, 0], [1, 20], [1e100, 0]])
    weights = kernel_weights(x, np.array([1, 0]), 2, np.array([1, 10]))
    assert_allclose(weights, [1, np.exp(-0.5), np.exp(-0.5), 0])


@pytest.mark.parametrize("n", [1, 2, 4])
def test_exact_form_matches_the_textbook(n):
    random = np.random.default_rng(n)
    x, y, queries = random.random((40, n)), random.random((40, 3)), random.random((5, n))
    spread = random.uniform(0.5, 2, n)
    for query, *line in zip(queries, *local_lines(x, y, queries, 0.4, spread), strict=True):
        assert_close(np.vstack(line), np.vstack(local_line(x, y, query, 0.4, spread)), 1e-12)


def test_exact_form_imports_only_numpy():
    nodes = list(ast.walk(ast.parse(Path(exact.__file__).read_text(encoding="utf-8"))))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert {module.split(".")[0] for module in modules} == {"numpy"}


@pytest.mark.parametrize("tau", [1e-4, 0.3, 30, 1e6])
@pytest.mark.parametrize(("origin", "level"), [(0, 0), (1990, 1e6), (1.7e9, 0)])
def test_one_input_matches_mpmath(tau, origin, level):
    random = np.random.default_rng(1)
    x = origin + column([*random.uniform(0, 60, 70), *[7] * 3, 8, 8, 90])
    y = level + random.normal(size=(len(x), 2))
    queries = origin + column([-1e6, -3, 7, 7.2, 33.3, 74, 88, 90, 1e12])
    expected = [oracle(x, y, query, tau, 2 * ONE) for query in queries]
    for values, slopes in (
        local_lines(x, y, queries, tau, 2 * ONE),
        Neighbourhood(x, y).lines(queries, tau, 2 * ONE),
    ):
        assert_allclose(values, [value for value, _ in expected], rtol=1e-9, atol=1e-11)
        assert_allclose(values[1:-1], [value for value, _ in expected[1:-1]], 1e-15, 1e-9)
        assert_close(slopes, [slope for _, slope in expected], 1e-10)


@pytest.mark.parametrize("tau", [1e-4, 0.05, 1, 100])
@pytest.mark.parametrize("layout", ["scattered", "lattice", "unlike units"])
def test_several_inputs_match_mpmath(tau, layout):
    random = np.random.default_rng(2)
    x, queries, spread = random.uniform(0, 4, (15, 3)), random.uniform(-2, 6, (4, 3)), [1, 2, 0.5]
    if layout == "lattice":  # the heaviest points are tied or in line, so light ones set the slope
        x = np.array([[2000 + i, j] for i in range(3) for j in range(3)] * 2, float)
        queries, spread = np.array([[2001.1, 0.7], [2000.9, -40], [2050, 1.2]]), [9, 1]
    if layout == "unlike units":
        x, queries, spread = x * [1e9, 1, 1e-9], queries * [1e9, 1, 1e-9], [1e9, 1e9, 1e9]
    y, spread = random.normal(size=(len(x), 2)), np.array(spread, float)
    found = Neighbourhood(x, y).lines(queries, tau, spread)
    for query, *line in zip(queries, *found, strict=True):
        assert_allclose(np.vstack(line), np.vstack(oracle(x, y, query, tau, spread)), rtol=1e-9)


@pytest.mark.parametrize("m", [1, 100])
@pytest.mark.parametrize("n", [1, 2])
def test_equal_inputs_give_a_level_line_through_the_mean(m, n):
    data = Neighbourhood(np.full((m, n), 0.1), column(range(m)))
    values, slopes = data.lines(np.array([[0.1] * n, [-50] * n]), 1e-3, np.ones(n))
    assert_allclose(values, (m - 1) / 2)
    assert_array_equal(slopes, 0)


@pytest.mark.parametrize("tau", [1e-4, 0.3, 50])
def test_collinear_inputs_give_the_slope_of_least_norm(tau):
    t = np.random.default_rng(3).random((30, 1))
    direction, spread = np.array([1, 1.8, -0.1]), np.array([1, 3, 0.5])
    x = t * direction + [2000, 32, 0]
    values, slopes = Neighbourhood(x, 2 * t).lines(x[:6], tau, spread)
    least = 2 * direction / spread**2 / np.sum((direction / spread) ** 2)
    assert_close(values, 2 * t[:6], 1e-11)
    assert_close(slopes[:, :, 0], np.tile(least, (6, 1)), 1e-8)


@pytest.mark.parametrize("shape", SHAPES)
def test_fast_path_matches_the_exact_form(shape):
    x, y = sample(shape, 2000)
    data, queries = Neighbourhood(x, y), column([*np.linspace(-0.2, 1.2, 31), -50, 1e4])
    for tau in np.geomspace(1e-5, 10, 7):
        values, slopes = local_lines(x, y, queries, tau, ONE)
        found = data.lines(queries, tau, ONE)
        assert_close(found[0], values, 1e-9)
        assert_close(found[1], slopes, 1e-8)


@pytest.mark.parametrize("tau", [0.02, 0.3, 1e3])
def test_moments_match_the_exact_form(tau):
    random = np.random.default_rng(8)
    x, y = random.random((600, 2)) * [50, 1] + [1970, 0], random.normal(1e3, 1, (600, 2))
    queries, spread = x[:20] + random.normal(0, 0.2, (20, 2)), np.array([50, 1.0])
    data = Neighbourhood(x, y)
    values, slopes = local_lines(x, y, queries, tau, spread)
    assert_close(data.predict(queries, tau, spread), values, 1e-11)
    assert_close(data.lines(queries, tau, spread)[1], slopes, 1e-9)
    refit, _ = local_lines(x[:-1], y[:-1], x[-1:], tau, spread)
    assert_close(data.leave_one_out(tau, spread)[-1:], refit, 1e-11)


def test_fast_path_matches_the_exact_form_on_large_data():
    x, y = sample("gaps", 120_000)
    data, queries = Neighbourhood(x, y), column([-0.1, 0.05, 0.27, 0.56])
    for tau in 1e-3, 0.03, 1:
        assert_close(data.predict(queries, tau, ONE), local_lines(x, y, queries, tau, ONE)[0], 1e-9)


@pytest.mark.parametrize("shape", ["normal", "gaps", "outlier"])
@pytest.mark.parametrize("tau", [2e-3, 0.2])
def test_many_queries_give_the_same_values_as_few(shape, tau):
    x, y = sample(shape, 5000)
    data, queries = Neighbourhood(x, y), np.vstack([x, column(np.linspace(-1, 2, 3000))])
    assert_close(data.predict(queries, tau, ONE)[::9], data.lines(queries[::9], tau, ONE)[0], 1e-9)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("m", [2, 3, 600])
def test_leave_one_out_is_a_refit_without_the_row(shape, m):
    x, y = sample(shape, m)
    for tau in 1e-6, 2e-3, 0.2:
        found = Neighbourhood(x, y).leave_one_out(tau, ONE)
        for i in {x.argmin(), x.argmax(), *range(0, m, 60)}:
            refit, _ = local_lines(np.delete(x, i, 0), np.delete(y, i, 0), x[[i]], tau, ONE)
            assert_close(found[i], refit[0], 1e-9)


def test_leave_one_out_with_several_inputs_matches_mpmath():
    x, y = np.random.default_rng(4).random((2, 9, 2))
    spread = np.array([1, 2.0])
    others = [(np.delete(x, i, 0), np.delete(y, i, 0), x[i]) for i in range(9)]
    expected = [oracle(*rest, 1e-3, spread)[0] for rest in others]
    assert_close(Neighbourhood(x, y).leave_one_out(1e-3, spread), expected, 1e-10)


@pytest.mark.parametrize("n", [1, 2])
@pytest.mark.parametrize("added", [2, 150])
@pytest.mark.parametrize("tau", [1e-3, 0.1])
def test_added_rows_count_like_any_other(n, added, tau):
    random = np.random.default_rng(5)
    x, y = random.random((100 + added, n)), random.random((100 + added, 2))
    x[-1], x[-2] = 1.5, x[0]
    queries, spread = np.vstack([random.uniform(-1, 2, (20, n)), x[-2:]]), np.ones(n)
    base, whole = Neighbourhood(x[:100], y[:100]), Neighbourhood(x, y)
    before = base.predict(queries, tau, spread)
    grown = base.with_rows(x[100:-1], y[100:-1]).with_rows(x[-1:], y[-1:])
    assert_close(grown.predict(queries, tau, spread), whole.predict(queries, tau, spread), 1e-9)
    assert_close(grown.leave_one_out(tau, spread), whole.leave_one_out(tau, spread), 1e-9)
    assert_array_equal(grown.nearest(x[-1], 1e-3, spread, 5)[1], y[-1:])
    assert_array_equal(base.predict(queries, tau, spread), before)


@pytest.mark.parametrize("n", [1, 2])
def test_nearest_gives_the_visible_points_or_an_even_sample(n):
    x = np.random.default_rng(6).random((3000, n))
    data, query, spread = Neighbourhood(x, 2 * x), np.full(n, 0.4), np.full(n, 2.0)
    weights = kernel_weights(x, query, 0.03, spread)
    visible = x[weights >= VISIBLE_WEIGHT * weights.max()]
    assert_array_equal(np.sort(data.nearest(query, 0.03, spread, 3000)[0], 0), np.sort(visible, 0))
    some_x, some_y, relative = data.nearest(query, 0.03, spread, 100)
    assert len(some_x) == 100
    assert_array_equal(some_y, 2 * some_x)
    assert_allclose(relative, kernel_weights(some_x, query, 0.03, spread) / weights.max())
    assert_allclose(some_x.mean(axis=0), visible.mean(axis=0), atol=0.03)


def test_nearest_from_far_away_is_the_end_point():
    x, y = sample("uniform", 500)
    found, _, weights = Neighbourhood(x, y).nearest(1e30 * ONE, 0.1, ONE, 10)
    assert_array_equal(found, [[x.max()]])
    assert_array_equal(weights, [1])


@given(st.data(), st.integers(2, 60), st.integers(1, 3), st.floats(5e-324, 1e300))
def test_any_valid_input_gives_finite_answers(draw, m, n, tau):
    numbers = st.floats(-1e100, 1e100) | st.floats(-3, 3) | st.sampled_from([0, 1e-300, 5e-324])
    x, y, queries = (
        draw.draw(arrays(float, s, elements=numbers)) for s in [(m, n), (m, 1), (3, n)]
    )
    spread = draw.draw(arrays(float, n, elements=st.floats(1e-200, 1e100)))
    data = Neighbourhood(x, y)
    answers = [*data.lines(queries, tau, spread), data.leave_one_out(tau, spread)]
    answers += data.nearest(queries[0], tau, spread, 5)
    assert all(answer.size and np.isfinite(answer).all() for answer in answers)


@pytest.mark.parametrize("n", [1, 2])
def test_no_queries_give_no_answers(n):
    data = Neighbourhood(np.ones((3, n)), np.ones((3, 2)))
    assert data.predict(np.empty((0, n)), 1, np.ones(n)).shape == (0, 2)


@pytest.mark.parametrize("n", [1, 2])
def test_long_work_can_be_cancelled_and_tried_again(n):
    def cancel(fraction):
        if fraction > 0:
            raise progress.Cancelled

    x = np.random.default_rng(7).random((3000, n))
    data = Neighbourhood(x, x)
    with progress.watching(cancel), pytest.raises(progress.Cancelled):
        data.leave_one_out(0.1, np.ones(n))
    assert_allclose(data.predict(x[:3], 0.1, np.ones(n)), x[:3])


def test_threads_can_share_a_neighbourhood():
    x, y = sample("normal", 20_000)
    shared, taus = Neighbourhood(x, y), [0.01, 0.03, 0.1, 1]
    with ThreadPoolExecutor(4) as pool:
        curves = list(pool.map(lambda tau: shared.predict(x[:50], tau, ONE), taus))
    assert_close(curves, [Neighbourhood(x, y).predict(x[:50], tau, ONE) for tau in taus], 1e-13)
