"""The lasso, the robust losses and counts in the window."""

from dataclasses import replace

import numpy as np
import pytest

from lfd_gui.files.examples import example
from lfd_gui.model import Batch, Momentum, Stochastic
from lfd_gui.model.catalogue.models import model_name

approx = pytest.approx


def load(user, name, **settings):
    document = example(name)
    user.load(replace(document, settings=document.settings.but(**settings)))


def working(user, page):
    """The matrices of a page of the Working tab, by name."""
    user.open_tab("working")
    user.click(f"working-page-{page}")
    return {matrix.name: matrix.whole() for matrix in user[f"working-{page}"].sheet.matrices}


def test_the_slider_comes_with_the_lasso_and_outlasts_a_slide_to_zero(user):
    load(user, "sparse")
    assert not user.sees("lasso")
    user.menu("model-lasso")
    assert (user.store.result.optimum.theta == 0).any()
    user.slide("lasso", 1e9)
    assert not user.store.result.optimum.theta[1:].any()
    user.slide("lasso", 0)
    assert model_name(user.store.document.settings) == "ols" and user.sees("lasso")
    user.menu("model-elastic-net")
    assert model_name(user.store.document.settings) == "elastic-net"
    user.click("method-ridge")
    assert not user.sees("lasso") and not user.store.document.settings.lasso


def test_zeros_are_grey_and_leave_the_equation(user):
    load(user, "sparse", lasso=15)
    theta, table = user.store.result.optimum.theta[:, 0], user["weights"]
    grey = user.store.theme.colour("muted")
    for row, weight in enumerate(theta):
        cell = table.item(row, 1)
        assert (cell.text() == "0") == (cell.foreground().color() == grey) == (weight == 0)
    assert user["equation"].text.count("·") == np.count_nonzero(theta[1:]) < 12
    user.type("lasso-box", "0")
    assert all(table.item(row, 1).foreground().color() != grey for row in range(len(theta)))


def test_the_path_and_validation_choose_a_penalty(user):
    load(user, "sparse")
    user.open_tab("generalization")
    user.choose("study", "Lasso path")
    path = user["generalization-view"].study.answer
    assert path.weights[0].all() and not path.weights[-1].any()
    user.click_at(5, 0, plot="lasso-path-plot")
    assert user.store.document.settings.lasso == 5
    place = list(path.strengths).index(5)
    assert user.store.result.optimum.scaled[1:] == approx(path.weights[place])
    user.choose("study", "Validation curve")
    user.choose("validation-parameter", "Lasso λ₁")
    user.click("validation-adopt")
    theta = user.store.result.optimum.theta
    assert theta[1:4].all() and not theta.all()


@pytest.mark.parametrize("solver", [Batch(), Stochastic(), Momentum()], ids=repr)
def test_the_working_of_a_step_arrives_where_the_run_does(user, solver):
    load(user, "sparse", lasso=15, ridge=1, solver=solver)
    user.press("Right")
    matrices = working(user, "update")
    following = user.store.result.run.path[user.store.player.record + 1]
    assert matrices["θᵏ⁺¹"] == approx(following) and matrices["u"] != approx(following)


def test_the_working_shows_why_a_weight_is_zero(user):
    load(user, "sparse", lasso=15)
    matrices = working(user, "derivation")
    assert ((matrices["|g|/λ₁"][1:] == 1) == (matrices["θ"][1:] != 0)).all()


@pytest.mark.parametrize("model", ["huber", "absolute"])
def test_a_robust_fit_holds_while_least_squares_follows(user, model):
    user.menu(f"model-{model}")
    robust, plain = user.marks()["optimum"].y, user.marks()["least squares"].y
    x, y = user.points.x[:, 0], user.points.y[:, 0]
    far = x.argmax()
    user.drag((x[far], y[far]), (x[far], -0.9))
    moved = np.abs(user.marks()["least squares"].y - plain).max()
    assert np.abs(user.marks()["optimum"].y - robust).max() < moved / 3
    weights = user.marks()["weight"].grow ** 2
    assert weights.argmin() == far and weights[far] < 0.15 and weights.max() == 1
    matrices = working(user, "derivation")
    assert matrices["weight"][:, 0] == approx(weights)
    assert np.abs(matrices["∇J"]).max() < 1e-9


def test_counts_are_drawn_and_written_as_an_exponential(user):
    user.menu("example-counts")
    theta, curve = user.store.result.optimum.theta[:, 0], user.marks()["fit"]
    assert theta == approx([0, 1], abs=0.3)
    assert curve.y == approx(np.exp(theta[0] + theta[1] * curve.x))
    assert "exp(" in user["equation"].text


@pytest.mark.parametrize(("penalty", "power"), [("lasso", 1), ("ridge", 2)])
def test_the_constraint_touches_a_contour_at_the_solution(user, penalty, power):
    load(user, "sparse", **{penalty: 8})
    solution, marks = user.store.result.optimum.scaled[1:3, 0], user.marks("contours")
    edge, contour = marks["constraint"], marks["loss alone"]
    budget = np.sum(np.abs(solution) ** power)
    assert np.abs(edge.x) ** power + np.abs(edge.y) ** power == approx(budget)
    along_contour = np.abs(contour.x) ** power + np.abs(contour.y) ** power
    assert along_contour.min() == approx(budget, rel=1e-3)


def test_among_many_points_only_the_dragged_one_shows_its_weight(user):
    user.load(example("outliers", size=500))
    user.menu("model-absolute")
    assert "weight" not in user.marks()
    x, y = user.points.x[:, 0], user.points.y[:, 0]
    user.drag((x[y.argmax()], y.max()), (1.0, -1.2), release=False)
    assert user.marks()["weight"].grow ** 2 == approx([0.07], abs=0.03)
    user.release(1.0, -1.2)
