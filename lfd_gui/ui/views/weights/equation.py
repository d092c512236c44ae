"""h written out, in a form and with the digits that give back its curve."""

from collections.abc import Iterator
from dataclasses import replace
from math import floor, log10
from typing import NamedTuple

import numpy as np

from lfd_gui.document.document import Data
from lfd_gui.document.labels import class_names
from lfd_gui.document.points import split
from lfd_gui.model.features.features import Features
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.numerics.stable_basis import NewtonProducts
from lfd_gui.model.numerics.stable_hypothesis import stable_form
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.symbols import bracketed, shifted
from lfd_gui.ui.style.naming import input_titles
from lfd_gui.ui.style.notation import number

_TOLERANCE = 1e-3  # of the range of y, which is under a pixel of the canvas
_FEWEST_DIGITS = 4
_COMFORTABLE_DIGITS = 6
_MOST_DIGITS = 17
_MOST_TERMS = 30
_CHECKED_POINTS = 40
_MOST_CENTRED = 100  # terms; multiplying out more would not fit in a frame
_UNWRITABLE = "The terms cancel too heavily to write h out. A Python export holds a stable form."


class Equation(NamedTuple):
    """The text of h(x).

    `pieces` are joined by spaces, and may be cut short only between them. `key` explains the
    functions that they use.
    """

    pieces: list[str]
    key: str = ""


class _Form(NamedTuple):
    """h(x) = weights · φ(x − centre), with every number as it is printed."""

    features: Features
    weights: Array
    centre: Array
    digits: int


def equation_of(fit: LinearFit, h: Hypothesis, data: Data, output: int) -> Equation:
    """The plainest form that stays on the curve, at a sample of the points and at their ends."""
    points = split(data).train.thinned(_CHECKED_POINTS)
    low, high, *_ = fit.sample.summary
    x = np.vstack([points.x, low, high])
    with np.errstate(all="ignore"):
        curve = h.signal(x)[:, output]
        x, curve = x[np.isfinite(curve)], curve[np.isfinite(curve)]
        y = points.y[:, output] if fit.settings.loss.gaussian or not len(curve) else curve
        y_range = np.ptp(y) or abs(y[0]) or 1.0
        allowed = _TOLERANCE * np.maximum(y_range, np.abs(curve - y[0]))
        for form in _forms(fit, h, output):
            values = form.features(x - form.centre) @ form.weights
            if (np.abs(values - curve) <= allowed).all():
                return _written(form, data, fit.settings)
    return Equation(_UNWRITABLE.split())


def _forms(fit: LinearFit, h: Hypothesis, output: int) -> Iterator[_Form]:
    """The weights of the table, with more and more digits; then also a centred polynomial."""
    features = fit.features
    theta = h.theta[:, output]
    plain = _Form(features, theta, np.zeros(fit.sample.inputs), 0)
    for digits in range(_FEWEST_DIGITS, _COMFORTABLE_DIGITS + 1):
        yield _rounded(plain, digits)
    forms = [plain]
    stable, w = stable_form(h)
    if isinstance(stable, NewtonProducts) and len(theta) <= _MOST_CENTRED:
        low, high, *_ = fit.sample.summary
        centre = np.array([_round_middle(*ends) for ends in zip(low, high, strict=True)])
        about_centre = stable.about(centre)
        weights = about_centre.from_terms()[:, -len(theta) :] @ w[:, output]
        forms.append(
            _Form(
                replace(features, encoding=features.encoding._replace(intercept=True)),
                weights,
                centre,
                0,
            )
        )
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

    features = form.features.rounded(digits)
    return form._replace(features=features, weights=printed(form.weights), digits=digits)


def _written(form: _Form, data: Data, settings: Settings) -> Equation:
    terms, key = _labels(form, input_titles(data))
    weighted = list(zip(terms, form.weights.tolist(), strict=True))
    if settings.lasso:  # the terms that it removes are no part of h
        weighted = [(term, weight) for term, weight in weighted if weight] or [("1", 0.0)]
    pieces: list[str] = []
    for term, weight in weighted[:_MOST_TERMS]:
        product = number(abs(weight), form.digits) + ("" if term == "1" else f"·{term}")
        if pieces:
            pieces.append(f"− {product}" if weight < 0 else f"+ {product}")
        else:
            pieces.append(f"−{product}" if weight < 0 else product)
    if len(weighted) > _MOST_TERMS:
        pieces.append("+ …")
    prediction = "sign({})" if data.labels else settings.loss.prediction_text
    if settings.loss.gives_probability:
        prediction = "σ({})"
        meaning = f"h is the probability of {class_names(data)[0]}, with σ(z) = 1/(1 + exp(−z))"
        key = f"{key}\n{meaning}".strip()
    opening, closing = prediction.split("{}")
    pieces[0] = opening + pieces[0]
    pieces[-1] += closing
    return Equation(["h(x) =", *pieces], key)


def _labels(form: _Form, names: list[str]) -> tuple[list[str], str]:
    """Each feature as a factor, and what the function in them means."""
    features = form.features
    if form.centre.any():
        centred = [shifted(name, centre) for name, centre in zip(names, form.centre, strict=True)]
        return features.factors(centred), ""
    factors = [bracketed(factor) for factor in features.factors(names)]
    return factors, features.key(names)
