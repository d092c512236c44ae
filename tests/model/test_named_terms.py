"""Typed terms that use the columns' names and bars."""

import pytest

from lfd_gui.model import InputError, Terms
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


def test_a_column_does_not_take_over_a_word_that_has_a_meaning():
    names = ("age", "x1", "e", "x", "sin")
    assert source("x1, e, x, sin(age)", names) == source("x1, e, x1, sin(x1)")


def test_bars_multiply_and_must_be_closed():
    assert source("2|x|, |2(3|x|)|") == source("2*abs(x), abs(2*(3*abs(x)))")
    with pytest.raises(InputError, match="not closed"):
        Terms("|x - 1")


@pytest.mark.parametrize(
    ("new", "text"), [("age", "(age)(b), log((age))"), ("t", "tb, log(t)"), ("pi", "x1x2, log(x1)")]
)
def test_terms_keep_their_meaning_through_a_rename(new, text):
    assert Terms("ab, log(a)").renamed(("a", "b"), (new, "b")) == Terms(text)
