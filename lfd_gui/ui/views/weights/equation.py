"""h written out, in a form and with the digits that give back its curve."""

from collections.abc import Iterator
from dataclasses import replace
from math import floor, log10
from typing import NamedTuple

import numpy as np

from lfd_gui.document.data.points import split
from lfd_gui.document.document import Data
from lfd_gui.model.bases.features import Bumps, Features, Sigmoids, design_matrix
from lfd_gui.model.fitting import LinearFit
from lfd_gui.model.numerics.working_basis import NewtonProducts
from lfd_gui.model.objective import Hypothesis
from lfd_gui.model.support.arrays import Array
from lfd_gui.ui.style.naming import input_titles
from lfd_gui.ui.style.notation import number

_TOLERANCE = 1e-3  # of the range of y, which is under a pixel of the canvas
_FEWEST_DIGITS, _COMFORTABLE_DIGITS, _MOST_DIGITS = 4, 6, 17
_MOST_TERMS, _CHECKED_POINTS = 30, 40
_MOST_CENTRED = 100  # terms; multiplying out more would not fit in a frame
_UNWRITABLE = "The terms cancel too heavily to write h out. A Python export holds a stable form."


class Equation(NamedTuple):
    """`pieces` are joined by spaces, and may be cut short only between them. `key` explains the
    functions that they use."""

    pieces: list[str]
    key: str = ""


class _Form(NamedTuple):
    """h(x) = weights · φ(x − centre), with every number as it is printed."""

    features: Features
    intercept: bool
    weights: Array
    centre: Array
    digits: int


def equation_of(fit: LinearFit, h: Hypothesis, data: Data, output: int) -> Equation:
    """The plainest form that stays on the curve, at a sample of the points and at their ends."""
    points = split(data).train.thinned(_CHECKED_POINTS)
    low, high, *_ = fit.sample.summary
    x = np.vstack([points.x, low, high])
    with np.errstate(all="ignore"):
        curve = h(x)[:, output]
        x, curve = x[np.isfinite(curve)], curve[np.isfinite(curve)]
        y = points.y[:, output]
        y_range = np.ptp(y) or abs(y[0]) or 1.0
        allowed = _TOLERANCE * np.maximum(y_range, np.abs(curve - y[0]))
        for form in _forms(fit, h, output):
            values = design_matrix(form.features, x - form.centre, form.intercept) @ form.weights
            if (np.abs(values - curve) <= allowed).all():
                return _written(form, data)
    return Equation(_UNWRITABLE.split())


def _forms(fit: LinearFit, h: Hypothesis, output: int) -> Iterator[_Form]:
    """The weights of the table, with more and more digits; then also a centred polynomial."""
    features, theta = fit.problem.features, h.theta[:, output]
    plain = _Form(features, fit.problem.intercept, theta, np.zeros(fit.sample.inputs), 0)
    for digits in range(_FEWEST_DIGITS, _COMFORTABLE_DIGITS + 1):
        yield _rounded(plain, digits)
    forms = [plain]
    if isinstance(h.working, NewtonProducts) and len(theta) <= _MOST_CENTRED:
        low, high, *_ = fit.sample.summary
        centre = np.array([_round_middle(*ends) for ends in zip(low, high, strict=True)])
        about_centre = NewtonProducts(h.working.nodes - centre[:, None], h.working.scales)
        weights = about_centre.from_terms()[:, -len(theta) :] @ h.w[:, output]
        forms.append(_Form(features, True, weights, centre, 0))
    for digits in range(_FEWEST_DIGITS, _MOST_DIGITS + 1):
        for form in forms:
            yield _rounded(form, digits)


def _round_middle(low: float, high: float) -> float:
    """A short number near the middle of a range."""
    places = -floor(log10(high - low) - log10(2)) if high > low else 15
    return round(float(low + high) / 2, places)


def _rounded(form: _Form, digits: int) -> _Form:
    def printed(values: Array) -> Array:
        return np.array([float(f"{value:.{digits}g}") for value in values.tolist()])

    features = form.features
    if isinstance(features, Bumps):
        centres = [
            [round(centre, digits - 1 - floor(log10(width))) for centre in row.tolist()]
            for row, width in zip(features.centres, features.widths, strict=True)
        ]
        features = replace(features, centres=np.array(centres), widths=printed(features.widths))
    return form._replace(features=features, weights=printed(form.weights), digits=digits)


def _written(form: _Form, data: Data) -> Equation:
    labels, key = _labels(form, input_titles(data))
    terms = ["1", *labels] if form.intercept else labels
    pieces: list[str] = []
    for term, weight in zip(terms[:_MOST_TERMS], form.weights.tolist(), strict=False):
        product = number(abs(weight), form.digits) + ("" if term == "1" else f"·{term}")
        if pieces:
            pieces.append(f"− {product}" if weight < 0 else f"+ {product}")
        else:
            pieces.append(f"−{product}" if weight < 0 else product)
    if len(terms) > _MOST_TERMS:
        pieces.append("+ …")
    if data.labels:
        pieces[0] = f"sign({pieces[0]}"
        pieces[-1] += ")"
    return Equation(["h(x) =", *pieces], key)


def _labels(form: _Form, names: list[str]) -> tuple[list[str], str]:
    """Each feature as a factor, and what the function in them means."""
    features = form.features
    if isinstance(features, Bumps):
        function, key = "gauss", "gauss(t) = exp(−t²/2)"
        if isinstance(features, Sigmoids):
            function, key = "σ", "σ(t) = 1/(1 + exp(−t))"
        return [
            f"{function}({_shifted(name, centre)}/{_exact(width)})"
            for name, centres, width in zip(names, features.centres, features.widths, strict=True)
            for centre in centres
        ], key
    if form.centre.any():
        shifted = [_shifted(*pair) for pair in zip(names, form.centre, strict=True)]
        return features.labels(shifted), ""
    return [_bracketed(label) for label in features.labels(names)], ""


def _bracketed(term: str) -> str:
    """A typed term may be a sum, which has a space outside any brackets."""
    depth = 0
    for sign in term:
        depth += (sign == "(") - (sign == ")")
        if sign == " " and not depth:
            return f"({term})"
    return term


def _shifted(name: str, centre: float) -> str:
    if not centre:
        return _bracketed(name)
    return f"({name} {'+' if centre < 0 else '−'} {_exact(abs(centre))})"


def _exact(value: float) -> str:
    return repr(float(value)).removesuffix(".0").replace("-", "−")
