import ast
import operator
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lfd_gui.model.errors import MAX_TERMS
from lfd_gui.model.expressions.parser import MAX_DEPTH
from lfd_gui.model.expressions.reading import MAX_LENGTH
from lfd_gui.model.expressions.terms import check_terms, parse_terms
from lfd_gui.model.expressions.tokens import COMPARISONS, FUNCTIONS, OF_SEVERAL, TermError

X = np.array([[0.5, -2.0], [3.0, 0.25], [-1.5, 7.0], [0.0, 1.0]])
X1, X2 = X.T
NAMES = ("x₁", "x₂")

# Brackets come at random, so most of these texts lean on precedence.
TEXTS = st.recursive(
    st.sampled_from(["x1", "x2", "x1", "x2", "pi", "e", "0", "2", "3", "0.5", "1e-7"]),
    lambda inner: st.one_of(
        st.builds("{}{}{}".format, inner, st.sampled_from("+-*/^"), inner),
        st.builds("({}){}({})".format, inner, st.sampled_from("+-*/^"), inner),
        st.builds("{}({})".format, st.sampled_from(FUNCTIONS[:-2]), inner),
        st.builds("{}({}, {})".format, st.sampled_from(OF_SEVERAL), inner, inner),
        st.builds("({}{}{})".format, inner, st.sampled_from(COMPARISONS), inner),
        st.builds("-{}".format, inner),
    ),
    max_leaves=8,
)


def term(text):
    (only,) = parse_terms(text)
    return only


def oracle(node):
    """The value of a tree from Python's own parser, whose precedence the terms share."""
    match node:
        case ast.Constant(value):
            return np.float64(value)
        case ast.Name(name):
            return {"x1": X1, "x2": X2, "pi": np.pi, "e": np.e}[name]
        case ast.UnaryOp(_, operand):
            return -oracle(operand)
        case ast.Call(ast.Name(name), [argument]):
            return getattr(np, "log" if name == "ln" else name)(oracle(argument))
        case ast.Call(ast.Name(name), [a, b]):
            return getattr(np, f"{name}imum")(oracle(a), oracle(b))
        case ast.Compare(left, [sign], [right]):
            a, b = oracle(left), oracle(right)
            names = {"Lt": "lt", "LtE": "le", "Gt": "gt", "GtE": "ge", "Eq": "eq", "NotEq": "ne"}
            holds = getattr(operator, names[type(sign).__name__])(a, b)
            return np.where(np.isnan(a - b), np.nan, holds)
    names = {"Add": "add", "Sub": "subtract", "Mult": "multiply", "Div": "divide", "Pow": "power"}
    return getattr(np, names[type(node.op).__name__])(oracle(node.left), oracle(node.right))


@settings(max_examples=100)
@given(TEXTS)
def test_values_agree_with_pythons_parser(text):
    with np.errstate(all="ignore"):
        expected = oracle(ast.parse(text.replace("^", "**")).body[0].value)
    np.testing.assert_allclose(term(text).evaluate(X), expected, rtol=1e-12)


def assert_source_gives_the_same_bits(text):
    with np.errstate(all="ignore"):
        exported = eval(term(text).python(), {"np": np, "x": X})
    assert exported.tobytes() == term(text).evaluate(X).tobytes()


@given(TEXTS)
def test_numpy_source_gives_the_same_bits(text):
    assert_source_gives_the_same_bits(text)


@pytest.mark.parametrize("text", ["9^9^9", "x+1/0", "(-8)^0.5*x", "2", "x^2", "x-(x2-0.1)"])
def test_numpy_source_survives_what_python_floats_do_not(text):
    assert_source_gives_the_same_bits(text)


@given(TEXTS.filter(lambda text: "abs" not in text))
def test_a_label_typed_back_has_the_same_values(text):
    typed_back = term(term(text).label(NAMES).replace("√", "sqrt"))
    np.testing.assert_allclose(typed_back.evaluate(X), term(text).evaluate(X), rtol=1e-12)


@settings(max_examples=100)
@given(st.lists(st.sampled_from([*"x12.e+-*/^(), ²⁻₁π{٣", "sin", "log("])).map("".join))
def test_any_text_is_parsed_or_pointed_at(text):
    try:
        terms = parse_terms(text)
        check_terms(terms, X)
    except TermError as error:
        assert 0 <= error.start < error.end <= len(text) or not text
    else:
        assert [each.text for each in terms] == [part.strip() for part in text.split(",")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-x^2", -(X1**2)),
        ("2^3^2", 512),
        ("2**-x", 2**-X1),
        ("2x + 2(x+1)", 4 * X1 + 2),
        ("x₁x₂² − π × x₁³·2", X1 * X2**2 - np.pi * X1**3 * 2),
        ("x₂⁻¹", 1 / X2),
        ("2e-1x + 2e", 0.2 * X1 + 2 * np.e),
        ("2 sin(πx)cos(x_2)", 2 * np.sin(np.pi * X1) * np.cos(X2)),
    ],
)
def test_ways_of_writing(text, expected):
    np.testing.assert_allclose(term(text).evaluate(X), expected)


def test_terms_keep_their_text_and_know_their_inputs():
    terms = parse_terms(" x ,(x1 * x12),\n+pi ")
    assert [(t.text, t.inputs) for t in terms] == [("x", 1), ("(x1 * x12)", 12), ("+pi", 0)]
    assert terms[2].evaluate(X).shape == (4,)
    assert not np.shares_memory(terms[0].evaluate(X), X)


@pytest.mark.parametrize(
    ("text", "label", "latex"),
    [
        ("x^2", "x₁²", "{x_1}^{2}"),
        ("abs(x1-x2)", "|x₁ − x₂|", r"\left|x_1 - x_2\right|"),
        ("sin(pi*x)", "sin(πx₁)", r"\sin\left(\pi \, x_1\right)"),
        ("x1*x2*2", "x₁x₂·2", r"x_1 \, x_2 \cdot 2"),
        ("1/(x+1)", "1/(x₁ + 1)", r"\frac{1}{x_1 + 1}"),
        ("(-x)^0.5", "(−x₁)^0.5", r"{\left(-x_1\right)}^{0.5}"),
        ("sqrt(x3)*1e-7", "√(x₃)·1e−7", r"\sqrt{x_{3}} \cdot 1 \times 10^{-7}"),
    ],
)
def test_printing(text, label, latex):
    assert term(text).label(NAMES) == label
    assert term(text).latex(["x_1", "x_2"]) == latex


def test_labels_keep_column_names_apart():
    labels = [t.label(["age", "bill length"]) for t in parse_terms("x2, x1*x2^2, 2x")]
    assert labels == ["bill length", "age·(bill length)²", "2·age"]


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("x, «sqr»(x)", "did you mean “sqrt”?"),
        ("«lg»(x)", "did you mean “log10”?"),
        ("«I»(x^2)", "brackets alone will do"),
        ("x > «median»(x)", "type the number itself"),
        ("«X2»", "did you mean “x2”?"),
        ("«__import__»('os')", "is not known"),
        ("x«%»2", "is not known"),
        ("«x0»", "not an input"),
        ("x, sin«(»x, x2", "not closed"),
        ("x«)»", "never opened"),
        ("x,«,»x2", "empty term"),
        ("x«,» ", "empty term"),
        ("« »", "at least one term"),
        ("x«+», x2", "missing after “+”"),
        ("«*»x", "missing before “*”"),
        ("x1 «x2»", "operator or a comma"),
        ("(x «2»)", "operator is missing"),
        ("«sin» x", "needs brackets"),
        ("«1/2x»", "two ways"),
        ("«1e999»", "limit of 1e100"),
        ("x, x1*«x3»", "“x1*x3” uses x3, but the data has only 2 inputs."),
        ("x, 1+«log(x2)»", "In the term “1+log(x2)”, “log(x2)” is undefined at x2 = −2."),
        ("«x2/x1»", "The term “x2/x1” is undefined at x1 = 0, x2 = 1."),
        ("2*«exp(100x)»", "“exp(100x)” is past the limit of 1e100 at x1 = 3."),
        ("«sqrt(-exp(500x))»", "undefined at x1 = 0.5."),
        ("x+«9^9^9»", "“9^9^9” is past the limit of 1e100."),
    ],
)
def test_a_fault_is_named_and_pointed_at(marked, words):
    with pytest.raises(TermError, match=re.escape(words)) as caught:
        check_terms(parse_terms(re.sub("[«»]", "", marked)), X)
    assert (caught.value.start, caught.value.end) == (marked.index("«"), marked.index("»") - 1)


def test_overflow_on_the_way_to_a_usable_value_is_allowed():
    steep = term("1/(1+exp(-1000x))")
    check_terms([steep], X)
    assert steep.evaluate(X).tolist() == [1, 1, 0, 0.5]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("x" * (MAX_LENGTH + 1), MAX_LENGTH),
        ("x," * MAX_TERMS + "x", MAX_TERMS),
        *((piece * 500 + "x", MAX_DEPTH) for piece in ["(", "-", "x^", "x+", "2sin("]),
    ],
    ids=lambda value: str(value)[:6],
)
def test_oversized_text_is_refused_with_the_limit(text, limit):
    with pytest.raises(TermError, match=f"limit of {limit:,}") as caught:
        parse_terms(text)
    assert len(str(caught.value)) < 120


def test_the_deepest_term_allowed_works_throughout():
    text = "abs(" * (MAX_DEPTH - 1) + "x" + ")" * (MAX_DEPTH - 1)
    assert_source_gives_the_same_bits(text)
    assert term(text).label(NAMES).strip("|") == "x₁"
