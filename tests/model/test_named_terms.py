"""Typed terms that use the columns' names and bars."""

import numpy as np
import pandas as pd
import pytest

from lfd_gui.model import InputError, Terms, fit
from lfd_gui.model.expressions.derivatives import Program, derivative
from lfd_gui.model.expressions.terms import parse_terms


def source(text, names=()):
    return [term.python() for term in parse_terms(text, names)]


@pytest.mark.parametrize(
    "names", [("a", "b"), ("age", "age 2"), ("Mass (g)", "price, in £"), ("Δt", "bill-depth")]
)
@pytest.mark.parametrize(
    "text",
    ["2*x1*x2^2", "abs(x1 - abs(x2))*abs(x1)", "sqrt(x1)/x2^-2, log(x2)", "2*pi*x1, e^x2 - x1"],
)
def test_terms_can_be_typed_as_they_are_printed(names, text):
    printed = ", ".join(term.label(names) for term in parse_terms(text))
    assert source(printed, names) == source(text)


@pytest.mark.parametrize(
    ("names", "text", "by_place"),
    [
        (("x0", "x1", "x2"), "x1^2, x1x2, x0x₁, x_1, x3", "x2^2, x2*x3, x1*x2, x1, x3"),
        (("w", "x"), "x, wx, x1", "x2, x1*x2, x1"),
        (("axis", "e", "pi"), "axis*e, 1e3e, pi*π, exp(e)", "x1*x2, 1000*x2, x3*pi, exp(x2)"),
        (("exp", "ln"), "exp^2, exp(ln), ln (exp)", "x1^2, exp(x2), log(x1)"),
        (("2015", "log(x)"), "2015, log(x)", "2015, x2"),
    ],
)
def test_a_columns_own_name_comes_first(names, text, by_place):
    assert source(text, names) == source(by_place)


def test_a_fit_takes_and_labels_a_frames_columns_by_name():
    frame = pd.DataFrame({"x0": [3.0, 1, 4, 1], "x1": [1.0, 2, 3, 4], "e": [2.0, 7, 1, 8]})
    model = fit(frame, 1 + 2 * frame.x1**2 + 3 * frame.e, basis=Terms("x1^2, e"))
    assert model.terms[1:] == ["x1²", "e"]
    np.testing.assert_allclose(model.weights, [1, 2, 3])
    with pytest.raises(InputError, match="undefined at x1 = 1"):
        fit(frame, frame.e, basis=Terms("log10(x1 - 1)"))
    with pytest.raises(InputError, match="“e” is a category"):
        fit(frame.assign(e=list("abab")), frame.x0, basis=Terms("x1 + e"))


@pytest.mark.parametrize("text", ["e^2x", "e^-2x", "-10^3x", "x*2^x1x2", "e^2(x)", "x1^x2pi"])
def test_a_product_after_an_exponent_is_ambiguous(text):
    with pytest.raises(InputError, match="two ways; add brackets"):
        Terms(text)


def test_monomials_and_closed_exponents_are_not_ambiguous():
    assert source("x1^2x2, e²x, e^(2)x, (e^2)x") == source("x1^2*x2, e^2*x, e^2*x, e^2*x")


@pytest.mark.parametrize(("name", "base"), [("ln", np.e), ("log10", 10), ("log2", 2)])
def test_logarithms_have_their_base_and_its_slope(name, base):
    (term,) = parse_terms(f"{name}(x)")
    x = np.array([[base**3.0]])
    assert term.evaluate(x) == pytest.approx([3])
    assert eval(term.python(), {"np": np, "x": x}) == term.evaluate(x)
    assert term.latex(["x"]).split("\\left")[0] in (r"\ln", rf"\log_{{{base}}}")
    slope = Program([derivative(term.tree, 1)], 1)(np.float64(4))
    assert slope == pytest.approx(1 / (4 * np.log(base)))


def test_bars_multiply_and_must_be_closed():
    assert source("2|x|, |2(3|x|)|") == source("2*abs(x), abs(2*(3*abs(x)))")
    with pytest.raises(InputError, match="not closed"):
        Terms("|x - 1")


@pytest.mark.parametrize(
    ("before", "new", "after"),
    [
        ("ab, log(a)", "age", "(age)(b), log(age)"),
        ("ab, log(a)", "t", "tb, log(t)"),
        ("pi*a,  b", "pi", "π·pi,  b"),
        ("a*e, x2", "e", "e·exp(1), x2"),
        ("x2 + a", "x2", "b + x2"),
        ("a^2", "2015", "x_1²"),
    ],
)
def test_terms_keep_their_meaning_through_a_rename(before, new, after):
    assert Terms(before).renamed((("a", "b"), ()), ((new, "b"), ())) == Terms(after)
