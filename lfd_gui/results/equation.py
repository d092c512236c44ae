"""h written out, in a form and with the digits that give back its curve."""

from typing import NamedTuple

from lfd_gui.document.data import Data
from lfd_gui.document.labels import class_names
from lfd_gui.document.points import split
from lfd_gui.model.explain.written_form import Form, plainest_form
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.number_text import number
from lfd_gui.model.support.symbols import bracketed, shifted
from lfd_gui.results.wording import input_titles

_MOST_TERMS = 30
_CHECKED_POINTS = 40
_UNWRITABLE = "The terms cancel too heavily to write h out. A Python export holds a stable form."


class Equation(NamedTuple):
    """The text of h(x).

    `pieces` are joined by spaces, and may be cut short only between them. `key` explains the
    functions that they use.
    """

    pieces: list[str]
    key: str = ""


def equation_of(fit: LinearFit, h: Hypothesis, data: Data, output: int) -> Equation:
    points = split(data).train.thinned(_CHECKED_POINTS)
    form = plainest_form(fit, h, points.x, points.y, output)
    return _written(form, data, fit.settings, output) if form else Equation(_UNWRITABLE.split())


def _written(form: Form, data: Data, settings: Settings, output: int) -> Equation:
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
    if data.labels and data.labels.more:
        meaning = "Each class has a signal z, and the largest wins"
        return Equation([f"z({class_names(data)[output]}) =", *pieces], f"{key}\n{meaning}".strip())
    prediction = "sign({})" if data.labels else settings.loss.prediction_text
    if link := settings.loss.link:
        prediction = link.symbol + "({})"
        definition = f"{link.symbol}(z) = {link.text}".replace("-", "−")
        meaning = f"h is the probability of {class_names(data)[0]}, with {definition}"
        key = f"{key}\n{meaning}".strip()
    opening, closing = prediction.split("{}")
    pieces[0] = opening + pieces[0]
    pieces[-1] += closing
    return Equation(["h(x) =", *pieces], key)


def _labels(form: Form, names: list[str]) -> tuple[list[str], str]:
    """Each feature as a factor, and what the function in them means."""
    features = form.features
    if form.centre.any():
        centred = [shifted(name, centre) for name, centre in zip(names, form.centre, strict=True)]
        return features.factors(centred), ""
    factors = [bracketed(factor) for factor in features.factors(names)]
    return factors, features.key(names)
