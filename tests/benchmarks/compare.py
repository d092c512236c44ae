"""Going between pinned models on a million rows, against going between two values of λ."""

from functools import partial

import numpy as np

from lfd_gui.document import edits, keeping
from lfd_gui.document.data import Data
from lfd_gui.document.document import Document
from lfd_gui.document.table import Column, Table
from lfd_gui.model import Gaussian, Polynomial
from lfd_gui.results.cache import Cache
from lfd_gui.results.pinned_fits import own_document, refit, return_to
from lfd_gui.results.result import quick_result
from tests.benchmarks.measure import Row, best_time

POINTS = 1_000_000


def rows():
    random = np.random.default_rng(0)
    x, other = random.uniform(-1, 1, (2, POINTS))
    y = np.sin(3 * x) + other + random.normal(size=POINTS)
    table = Table((Column("x", x), Column("other", other), Column("y", y)))
    start = edits.with_settings(Document.of(Data.of(table, ("x",), ("y",))), basis=Polynomial(3))
    ridges = _pinned(start, [partial(edits.with_settings, ridge=ridge) for ridge in (0.1, 1.0)])
    bases = Polynomial(3), Gaussian(5)
    two_bases = _pinned(start, [partial(edits.with_settings, basis=basis) for basis in bases])
    peer = best_time(partial(_visit_each, ridges, Cache()))
    ours = best_time(partial(_visit_each, two_bases, Cache()))
    yield Row("Refit two pinned bases in turn, 1e6 rows", ours, "two λ", peer, at_most=2)
    choices = ("x",), ("other",), ("x", "other")
    roles = [partial(edits.with_roles, inputs=c, outputs=("y",), labels=None) for c in choices]
    by_inputs = _pinned(start, roles)
    ours = best_time(partial(_visit_each, by_inputs, Cache())) * 2 / len(choices)
    yield Row("The same for two of three choices of inputs", ours, "two λ", peer, at_most=2)


def _pinned(document, changes):
    for change in changes:
        document = keeping.pin(change(document))
    return document


def _visit_each(document, cache):
    """What a click on each row costs: the present fit, and every pinned one for the canvas."""
    for pin in document.pins:
        document = return_to(document, pin, cache)
        result = quick_result(document, cache=cache)
        fits = [
            refit(own_document(document, each, cache), cache).hypothesis for each in document.pins
        ]
        if result.error or len(fits) < 2:
            raise AssertionError(f"a model was not fitted: {result.error}")
