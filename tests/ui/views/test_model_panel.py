import numpy as np
import pytest
from numpy.testing import assert_allclose

from lfd_gui.files.examples import example
from lfd_gui.model import Batch, Gaussian, Polynomial, Terms
from tests.ui.data import five_points

X = np.vander(np.arange(5.0), 2, increasing=True)
Y = np.array([1.0, 3, 2, 5, 4])


def optimum(user):
    weights = user["weights"]
    return [row[weights.header.index("optimum")] for row in weights.rows]


def test_the_equation_weights_and_error_are_in_view(user):
    user.load(five_points())
    assert user["equation"].text.replace("\xa0", " ") == "h(x) = 1.4 + 0.8·x"
    assert_allclose(optimum(user), [1.4, 0.8])
    assert_allclose([row[1] for row in user["scores"].rows], [0.72, 0.72**0.5, 0.64])


def test_only_the_controls_that_apply_are_shown(user):
    def shown():
        return {n for n in ("degree", "centres", "lambda", "tau", "alpha", "terms") if user.sees(n)}

    assert shown() == {"degree", "lambda", "alpha"}
    user.choose("basis", "Gaussian")
    assert shown() == {"centres", "lambda", "alpha"}
    user.click("method-lwr")
    assert shown() == {"tau"}
    user.click("method-ols")
    assert (user.store.document.settings.basis, shown()) == (
        Gaussian(5),
        {"centres", "lambda", "alpha"},
    )


def test_the_lambda_slider_gives_ridge_and_undoes_as_one(user):
    user.load(before := five_points())
    user.slide("lambda", 1e-3, 1, 10)
    ridge = user.store.document.settings.ridge
    assert ridge == pytest.approx(10, rel=0.3)
    assert user["method"].value == "ridge"
    assert_allclose(optimum(user), np.linalg.solve(X.T @ X + np.diag([0, ridge]), X.T @ Y))
    user.click("more")
    user.choose("intercept", "Penalised")
    assert_allclose(optimum(user), np.linalg.solve(X.T @ X + ridge * np.eye(2), X.T @ Y))
    user.click("undo")
    user.click("undo")
    assert user.store.document is before
    assert (user["method"].value, user["lambda-box"].text()) == ("ols", "0")


def test_the_tau_slider_runs_from_wiggles_to_the_straight_line(user):
    user.load(five_points())
    user.click("method-lwr")
    user.slide("tau", 0.5, 0.05)
    assert user.store.result.scores.e_in < 1e-12
    user.slide("tau", 1, 10)
    assert user.store.result.scores.e_in == pytest.approx(0.72, abs=0.01)


def test_scaled_weights_stand_beside_the_original_ones(user):
    user.load(five_points())
    user.choose("scaling", "Standard")
    assert_allclose([row[1:] for row in user["weights"].rows], [[1.4, 3], [0.8, 0.8 * 2**0.5]])


@pytest.mark.parametrize(
    "box, text, cause",
    [
        ("lambda-box", "-1", "λ must be"),
        ("lambda-box", "nan", "not a number"),
        ("lambda-box", "1,500", "not a number"),
        ("degree-box", "2.5", "whole number"),
        ("degree-box", "900", "whole number"),
        ("alpha-box", "0", "α must be"),
    ],
)
def test_a_bad_option_gets_a_sentence_and_changes_nothing(user, box, text, cause):
    before, shown = user.store.document, user[box].text()
    user.type(box, text)
    assert cause in user.status
    assert user.store.document is before
    assert user[box].text() == shown


def test_a_decimal_comma_is_understood(user):
    user.type("lambda-box", "0,25")
    assert user.store.document.settings.ridge == 0.25


def test_the_stability_limit_is_marked_on_the_alpha_slider(user):
    user.load(five_points(solver=Batch()))
    limit = 2 / np.linalg.eigvalsh(X.T @ X).max()
    assert user["alpha"].track.limit[0] == user["alpha"].notch(limit)
    user.slide("alpha", limit * 0.7)
    assert user.store.result.run.status == "converged"
    user.slide("alpha", limit * 1.4)
    assert user.store.result.run.status == "diverged"


def test_typed_terms_are_fitted_and_mistakes_are_pointed_at(user):
    user.load(five_points())
    user.choose("basis", "Typed terms")
    user.type("terms", "x, sni(x)")
    assert user["terms"].selectedText() == "sni"
    assert "sin" in user.status
    user.type("terms", "x, log(x - 1)")
    assert "log" in user["terms"].selectedText()
    assert len(user.points) == 5
    user.type("terms", "x^2")
    assert user.store.document.settings.basis == Terms("x^2")
    assert_allclose(optimum(user), np.polyfit(np.arange(5) ** 2, Y, 1)[::-1])


@pytest.mark.parametrize("refused", ["(", "x + x + x + sni(x)"])
def test_a_mistake_is_pointed_at_only_in_its_own_text(user, refused):
    user.load(five_points(basis=Terms("x, x, log(x - 1)")))
    user.type("terms", refused)
    user["terms"].setSelection(0, 0)
    user.type("lambda-box", "1")  # fits the document's terms again, and they fail again
    assert "log" in user.status
    assert user["terms"].selectedText() == ""


def test_more_weights_than_points_is_explained(user):
    user.load(five_points(basis=Polynomial(1)))
    user.slide("degree", 7)
    assert "5 points cannot decide 8 weights" in user.status
    assert user.store.result.scores.e_in < 1e-20


def test_a_refused_degree_does_not_stay_in_its_box(user):
    user.load(example("longley"))
    user.choose("basis", "Polynomial")
    user.slide("degree", 3, 15)
    assert "1,000" in user.status
    assert user["degree-box"].text() == "3" and user.store.document.settings.basis.degree == 3
