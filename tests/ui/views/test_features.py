import numpy as np
import pytest

from lfd_gui.document import edits
from lfd_gui.files.examples import example
from lfd_gui.model.features import Polynomial, Terms
from lfd_gui.model.methods.perceptron import Pocket
from lfd_gui.results.result import ShownWeights
from lfd_gui.ui.plot import Area, Dots, Line
from tests.ui.user import SHIFT

PLOT = "feature-plot"


def opened(user, name="circle", **settings):
    user.load(edits.with_settings(example(name), **settings))
    user.click("features")
    return user[PLOT]


def dots(plot, layer="still"):
    """(n, 2), sorted."""
    found = [np.column_stack([m.x, m.y]) for m in plot.marks[layer] if isinstance(m, Dots)]
    return ordered(np.vstack(found))


def ordered(places):
    return places[np.argsort(places[:, 0])]


def line(plot, colour="optimum"):
    (mark,) = [m for m in plot.marks["live"] if isinstance(m, Line) and m.colour == colour]
    return np.column_stack([mark.x, mark.y])


def test_a_circle_is_a_straight_line_between_the_squared_inputs(user):
    plot = opened(user)
    theta = user.store.result.optimum.theta[:, 0]
    assert [axis.title for axis in plot.axes] == ["x₁²", "x₂²"]
    assert dots(plot) == pytest.approx(ordered(user.points.x**2))
    assert theta[0] + line(plot) @ theta[1:] == pytest.approx([0, 0], abs=1e-12)
    (outside,) = [m for m in plot.marks["live"] if isinstance(m, Area) and m.colour == "positive"]
    assert theta @ [1, np.mean(outside.x), np.mean(outside.y)] > 0
    assert not user.sees("feature-across") and not user.sees("feature-note")


def test_the_user_picks_a_pair_and_is_told_that_the_rest_are_held(user):
    plot = opened(user, basis=Polynomial(2))
    user.choose("feature-across", "x₁²")
    user.choose("feature-up", "x₂²")
    (x1, x2), theta = user.points.x.T, user.store.result.optimum.theta[:, 0]
    held = theta[[0, 1, 2, 4]] @ [1, x1.mean(), x2.mean(), (x1 * x2).mean()]
    assert held + line(plot) @ theta[[3, 5]] == pytest.approx([0, 0], abs=1e-12)
    assert "3 terms are held at their means" in user["feature-note"].text()
    user.choose("feature-up", "x₁²")
    assert user["feature-up"].currentText() == plot.axes[1].title != plot.axes[0].title


def test_selection_is_linked_both_ways(user):
    plot = opened(user)
    x = user.points.x
    user.click_at(*x[3])
    assert dots(plot, "over") == pytest.approx(x[3:4] ** 2)
    user.drag((0.5, 0.5), (0.8, 0.8), (1.02, 1.02), plot=PLOT)
    corner = np.flatnonzero((x**2 > 0.5).all(axis=1))
    assert user.store.selection.tolist() == corner.tolist() != []
    assert dots(user["canvas"], "over") == pytest.approx(ordered(x[corner]))
    user.click_at(*x[corner[0]] ** 2, plot=PLOT, keys=SHIFT)
    assert user.store.selection.tolist() == corner[1:].tolist()


def test_it_follows_a_drag_without_moving_its_axes(user):
    plot = opened(user)
    area, boundary = plot.area, line(plot)
    user.drag(user.points.x[3], (0.2, 0.2), (0.5, -0.7), release=False)
    assert dots(plot, "over")[0] == pytest.approx([0.25, 0.49], abs=0.03)
    assert plot.area == area and not np.allclose(line(plot), boundary)


def test_the_players_boundary_and_the_pockets_are_drawn(user):
    plot = opened(user, solver=Pocket())
    for _ in range(5):
        user.click("step")
    theta = ShownWeights.of(user.store.result, user.store.player.record).step.theta[:, 0]
    assert theta[0] + line(plot, "step") @ theta[1:] == pytest.approx([0, 0], abs=1e-12)
    assert "rival" in [mark.colour for mark in plot.marks["live"]]


def test_the_points_and_the_boundary_fly_from_input_space(user):
    plot = opened(user)
    clock, x, area = user["features-view"].clock, user.points.x, plot.area
    user.click("feature-animate")
    clock.setCurrentTime(1)
    assert dots(plot) == pytest.approx(ordered(x))
    assert user.store.result.optimum(line(plot)) == pytest.approx(0, abs=0.01)
    clock.setCurrentTime(clock.duration() * 3 // 5)
    assert x.min() + 0.2 < dots(plot).min() < -0.1
    clock.setCurrentTime(clock.duration())
    assert dots(plot) == pytest.approx(ordered(x**2))
    assert plot.area.x == pytest.approx(area.x) and len(line(plot)) == 2


def test_a_curve_is_straight_against_its_term(user):
    plot = opened(user, "sine", basis=Terms("sin(pi*x)"))
    points, theta = user.points, user.store.result.optimum.theta[:, 0]
    assert dots(plot) == pytest.approx(ordered(np.hstack([np.sin(np.pi * points.x), points.y])))
    across, up = line(plot).T
    assert up == pytest.approx(theta[0] + theta[1] * across)


def test_a_sentence_says_why_there_is_no_feature_space(user):
    plot = opened(user, "sine", basis=Polynomial(0))
    assert "Raise the degree" in plot.message
    user.click("method-lwr")
    assert "has no terms" in plot.message and not user["feature-animate"].isEnabled()
    user.click("method-ols")
    user.type("degree-box", "2")
    assert not plot.message and len(dots(plot)) == 20
    user.click("clear")
    assert "no fit" in plot.message and not plot.marks["still"]


def test_very_many_points_are_sampled_and_it_says_so(user):
    user.load(example("circle", size=30_000))
    user.click("features")
    assert user[PLOT].title == f"Feature space: a sample of {len(dots(user[PLOT])):,} points"
