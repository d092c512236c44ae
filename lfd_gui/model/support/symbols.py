"""Pieces of formulas in plain text."""

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def input_symbols(count: int) -> list[str]:
    return ["x"] if count == 1 else [f"x{subscript(i + 1)}" for i in range(count)]


def bracketed(term: str, signs: str = " +-−<>=") -> str:
    """A term as a factor. It needs brackets if it has one of these signs outside any."""
    depth = 0
    for sign in term:
        depth += (sign == "(") - (sign == ")")
        if sign in signs and not depth:
            return f"({term})"
    return term


def shifted(name: str, centre: float) -> str:
    """The text of an input less its centre, such as "(x − 2.5)"."""
    if not centre:
        return bracketed(name)
    return f"({name} {'+' if centre < 0 else '−'} {every_digit(abs(centre))})"


def every_digit(value: float) -> str:
    return repr(float(value)).removesuffix(".0").replace("-", "−")


def capitalised(text: str) -> str:
    """The text as the start of a sentence, with its other capitals left alone."""
    return text[:1].upper() + text[1:]
