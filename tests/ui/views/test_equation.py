"""The equation on screen gives the curve, and Pin this fit keeps the h of that equation."""

import re
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lfd_gui.document import edits
from lfd_gui.files.examples import example
from lfd_gui.model.features import Gaussian, Polynomial, Sigmoid, Terms
from lfd_gui.model.methods.perceptron import Pocket
from lfd_gui.model.solvers import Batch
from tests.ui.data import document_of, five_points

YEARS = np.arange(2001.0, 2016)
SALES = np.array([12, 15, 14, 19, 25, 24, 33, 41, 40, 52, 63, 61, 80, 88, 103])
FUNCTIONS = {"σ": lambda t: 1 / (1 + np.exp(-t)), "gauss": lambda t: np.exp(-t * t / 2)}


def as_a_student_would(equation, **inputs):
    """Work the line out exactly as it is written."""
    text = equation.removeprefix("h(x) = ").translate(str.maketrans("−·", "-*"))
    digits = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: "**" + power[0].translate(digits), text)
    return eval(text, FUNCTIONS | {"log": np.log} | inputs)


@pytest.mark.parametrize(
    "settings",
    [
        {"basis": Polynomial(1)},
        {"basis": Polynomial(2), "intercept": False},
        {"basis": Polynomial(3), "ridge": 0.5, "scale": "standard"},
        {"basis": Polynomial(9)},
        {"basis": Sigmoid(9)},
        {"basis": Gaussian(8)},
        {"basis": Terms("x^2, x + log(x)")},
    ],
    ids=str,
)
def test_the_equation_gives_the_curve(user, settings):
    user.load(document_of({"year": YEARS, "sales": SALES}, **settings))
    x = np.linspace(2001, 2015, 57)
    curve = user.store.result.optimum(x[:, None])[:, 0]
    assert_allclose(as_a_student_would(user["equation"].text, year=x), curve, atol=0.15)


def test_a_parabola_over_calendar_years_is_centred_and_shown_whole(user):
    user.load(document_of({"year": YEARS, "sales": SALES}, basis=Polynomial(1)))
    user.type("degree-box", "2")
    shown = " ".join(user["equation"].lines)
    assert "(year − 2008)²" in shown
    parabola = np.polynomial.Polynomial.fit(YEARS, SALES, 2)
    assert_allclose(as_a_student_would(shown, year=YEARS), parabola(YEARS), atol=0.09)


def test_a_long_equation_is_cut_only_between_terms(user):
    user.load(document_of({"year": YEARS, "sales": SALES}, basis=Polynomial(12)))
    readout = user["equation"]
    for width in range(90, 330, 7):
        readout.resize(width, readout.height())
        kept, more, _ = " ".join(readout.lines).rpartition(" + …")
        assert more and readout.text.startswith(kept)
        assert kept == "h(x) =" or readout.text[len(kept) :][:3] in (" + ", " − ")
        assert max(map(readout.fontMetrics().horizontalAdvance, readout.lines)) <= width


def pinned(user):
    return [mark for label, mark in user.marks().items() if label.startswith("pinned")]


def test_the_pin_keeps_the_step_on_screen(user):
    user.load(five_points(solver=Batch(alpha=0.01)))
    user.click("step")
    user.click("pin")
    user.click("step")
    (mark,) = pinned(user)
    assert_allclose(mark.y, 0.15 + 0.38 * mark.x, atol=1e-12)  # α Σy and α Σxy
    assert "step 1" in mark.label


def test_the_pin_keeps_the_pocket(user):
    user.load(edits.with_settings(example("circle", 30), solver=Pocket(steps=40)))
    user.press("End")
    user.click("pin")
    (mark,) = pinned(user)
    assert "Pocket" in mark.label
    assert_allclose(mark.x, user.marks()["pocket"].x)
    assert_allclose(mark.y, user.marks()["pocket"].y)


def test_the_box_is_ticked_just_when_the_present_model_is_pinned(user):
    user.load(document_of({"a": [0, 1, 2, 3], "b": [1, 0, 4, 2], "y": [1, 3, 2, 5]}))
    user.click("pin")
    assert user["pin"].isChecked() and not pinned(user)  # it lies under the fit
    user.store.set(ridge=1.0)
    for plot in ("plane", "predicted", "residuals", "fit"):
        user.store.show(plot=plot)
        user.settle()
        assert not user["pin"].isChecked() and pinned(user)
    user.store.edit(partial(edits.with_roles, inputs=("a",), outputs=("y",), labels=None))
    user.settle()
    assert not pinned(user)  # the canvas has no value of b to give it
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert user["pin"].isChecked()
    user.click("pin")
    assert not user.store.document.pins


def test_a_large_weight_is_written_as_the_table_has_it(user):
    user.load(document_of({"x": [0, 1, 2], "y": [62_587, 92_587, 122_587]}))
    assert user["equation"].text == "h(x) = 62587 + 30000·x"
    assert user["weights"].item(0, 1).text() == "62587"
