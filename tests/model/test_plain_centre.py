"""The code that a student reads is the code that runs on a student's data."""

import sys
from pathlib import Path

import numpy as np
import pytest

import lfd_gui
from lfd_gui.model import Logistic, Perceptron, Pocket, Polynomial, Squared, fit, least_squares
from lfd_gui.model.solvers import SOLVERS

ROOT = Path(lfd_gui.__file__).parent
X = np.linspace(0, 10, 30)
Y = np.sin(X)


def traced(work):
    """The code of ours that it runs, once caches are warm."""
    work()
    seen = set()
    sys.setprofile(lambda frame, event, _: event == "call" and seen.add(frame.f_code))
    try:
        work()
    finally:
        sys.setprofile(None)
    return {code for code in seen if Path(code.co_filename).is_relative_to(ROOT)}


def in_numerics(codes):
    return [code.co_qualname for code in codes if "numerics" in Path(code.co_filename).parts]


def test_a_small_cubic_runs_the_textbook_code_and_little_else():
    ran = traced(lambda: fit(X, Y, basis=Polynomial(3)).predict(X))
    assert least_squares.solve.__code__ in ran
    assert not in_numerics(ran)
    assert len(ran) <= 60


@pytest.mark.parametrize("loss", [Squared(), Logistic()], ids=repr)
@pytest.mark.parametrize("kind", SOLVERS)
def test_a_short_run_takes_the_solvers_own_steps(kind, loss):
    ran = traced(lambda: fit(X, np.sign(Y + 0.1), loss=loss, solver=kind(steps=20)).weights)
    assert kind.iterate.__code__ in ran
    assert not in_numerics(ran)


@pytest.mark.parametrize("kind", [Perceptron, Pocket])
def test_so_does_the_perceptron(kind):
    ran = traced(lambda: fit(X, np.sign(Y + 0.1), solver=kind(steps=20)).weights)
    assert kind.iterate.__code__ in ran
    assert not in_numerics(ran)


@pytest.mark.parametrize(
    "work",
    [
        lambda: fit(X + 2000, Y, basis=Polynomial(3)),
        lambda: fit(np.tile(X, 100), np.tile(Y, 100), basis=Polynomial(3)),
        lambda: fit(X, Y, basis=Polynomial(3)).weights,
    ],
    ids=["lost digits", "large", "last digits"],
)
def test_numerics_serves_where_it_is_needed(work):
    assert in_numerics(traced(work))
