"""The Descent tab with locally weighted regression: θ against the query, the error against τ."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lfd_gui.document import edits
from lfd_gui.files.examples import example
from lfd_gui.model import LocallyWeighted
from lfd_gui.ui.views.descent import tau_plot


@pytest.fixture
def local(user):
    user.load(edits.with_settings(example("sine"), solver=LocallyWeighted(0.25)))
    user.settle()
    return user


def line_at(x, y, query, tau):
    """The intercept and the slope, by numpy's weighted fit."""
    return np.polyfit(x, y, 1, w=np.exp(-((x - query) ** 2) / (4 * tau**2)))[::-1]


def test_theta_is_that_of_the_weighted_fit_and_follows_tau(local, qtbot):
    x, y = local.points.x[:, 0], local.points.y[:, 0]
    local.press("Ctrl+D")
    local.type("tau-box", "0.4")
    for term, name in enumerate(("local-intercept", "local-slope")):
        (curve,) = local[name].marks["still"]
        expected = [line_at(x, y, query, 0.4)[term] for query in curve.x]
        assert_allclose(curve.y, expected, atol=1e-8)
    assert local.marks("tau-errors")["in use"].x == 0.4


def test_the_query_is_shared_with_the_canvas(local):
    local.hover(0.5, 0)
    dot = local.marks("local-slope")["query"]
    slope = line_at(local.points.x[:, 0], local.points.y[:, 0], dot.x[0], 0.25)[1]
    assert (dot.x[0], dot.y[0]) == pytest.approx((local.store.query[0], slope), abs=0.01)
    local.hover(-0.3, np.mean(local["local-intercept"].area.y), "local-intercept")
    assert np.mean(local.marks()["local line"].x) == pytest.approx(-0.3, abs=0.02)


def test_the_errors_are_leave_one_out_and_a_click_adopts_tau(local):
    x, y = local.points.x[:, 0], local.points.y[:, 0]
    best = local.marks("tau-errors")["best"]
    lines = [line_at(np.delete(x, i), np.delete(y, i), x[i], best.x) for i in range(len(x))]
    intercepts, slopes = np.transpose(lines)
    assert best.y == pytest.approx(np.mean((intercepts + slopes * x - y) ** 2))
    local.click_at(best.x, best.y, "tau-errors")
    assert local.store.document.settings.solver.tau == best.x
    local.press("Ctrl+Z")
    assert local.store.document.settings.solver.tau == 0.25


def test_a_sample_of_large_data_is_called_one(user, monkeypatch):
    monkeypatch.setattr(tau_plot, "MOST_POINTS", 50)
    user.load(edits.with_settings(example("sine", size=100), solver=LocallyWeighted(0.25)))
    user.settle()
    assert user["tau-errors"].title.endswith("for a sample of 50")


def test_no_points_leave_a_sentence(local):
    local.menu("clear")
    assert not (local.sees("local-slope") or local.sees("tau-errors"))
    assert "Add some points" in local["cost-curve"].message
