"""The form of h, and the digits, with which what is written gives back its curve."""

from collections.abc import Iterator
from dataclasses import replace
from math import floor, log10
from typing import NamedTuple

import numpy as np

from lfd_gui.model.features.features import Features
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.numerics.stable_basis import NewtonProducts
from lfd_gui.model.numerics.stable_hypothesis import stable_form
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import as_written

_TOLERANCE = 1e-3  # of the range of y, which is under a pixel of the canvas
_FEWEST_DIGITS = 4
_COMFORTABLE_DIGITS = 6
_MOST_DIGITS = 17
_MOST_CENTRED = 100  # terms; multiplying out more would not fit in a frame


class Form(NamedTuple):
    """h(x) = weights · φ(x − centre), with every number as it is printed."""

    features: Features
    weights: Array
    centre: Array
    digits: int


@np.errstate(all="ignore")
def plainest_form(fit: LinearFit, h: Hypothesis, x: Array, y: Array, output: int) -> Form | None:
    """The first that stays on the curve, at some points x, y and at the ends of the data."""
    x = np.vstack([x, *fit.sample.summary[:2]])
    curve = h.signal(x)[:, output]
    x, curve = x[np.isfinite(curve)], curve[np.isfinite(curve)]
    y = y[:, output] if fit.settings.loss.gaussian or not len(curve) else curve
    y_range = np.ptp(y) or abs(y[0]) or 1.0
    allowed = _TOLERANCE * np.maximum(y_range, np.abs(curve - y[0]))
    for form in _forms(fit, h, output):
        values = form.features(x - form.centre) @ form.weights
        if (np.abs(values - curve) <= allowed).all():
            return form
    return None


def _forms(fit: LinearFit, h: Hypothesis, output: int) -> Iterator[Form]:
    """The weights of the table, with more and more digits; then also a centred polynomial."""
    features = fit.features
    theta = h.theta[:, output]
    plain = Form(features, theta, np.zeros(fit.sample.inputs), 0)
    for digits in range(_FEWEST_DIGITS, _COMFORTABLE_DIGITS + 1):
        yield _rounded(plain, digits)
    forms = [plain]
    stable, w = stable_form(h)
    if isinstance(stable, NewtonProducts) and len(theta) <= _MOST_CENTRED:
        low, high, *_ = fit.sample.summary
        centre = np.array([_round_middle(*ends) for ends in zip(low, high, strict=True)])
        about_centre = stable.about(centre)
        weights = about_centre.from_terms()[:, -len(theta) :] @ w[:, output]
        with_constant = replace(features, encoding=features.encoding._replace(intercept=True))
        forms.append(Form(with_constant, weights, centre, 0))
    for digits in range(_FEWEST_DIGITS, _MOST_DIGITS + 1):
        for form in forms:
            yield _rounded(form, digits)


def _round_middle(low: float, high: float) -> float:
    """A short number near the middle of a range."""
    places = -floor(log10(high - low) - log10(2)) if high > low else 15
    return round(float(low + high) / 2, places)


def _rounded(form: Form, digits: int) -> Form:
    def printed(values: Array) -> Array:
        return np.array([as_written(value, digits) for value in values.tolist()])

    features = form.features.rounded(digits)
    return form._replace(features=features, weights=printed(form.weights), digits=digits)
