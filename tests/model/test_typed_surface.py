import json

import mpmath
import numpy as np
import pytest

from lfd_gui.cli import main
from lfd_gui.model.errors import InputError
from lfd_gui.model.solvers import Batch, Stochastic
from lfd_gui.model.typed_surface import SURFACE_SOLVERS, descend, ending, objective_for

m = mpmath
ORACLES = {
    "(u*exp(v) - 2*v*exp(-u))^2": lambda u, v: (u * m.exp(v) - 2 * v * m.exp(-u)) ** 2,
    "sin(uv)/cos(v) + tan(u) - tanh(u-v)": lambda u, v: (
        m.sin(u * v) / m.cos(v) + m.tan(u) - m.tanh(u - v)
    ),
    "u^v + 2^u + (u-3)^3 + v^-2 + u^0 + v^1": lambda u, v: (
        u**v + 2**u + (u - 3) ** 3 + v**-2 + 1 + v
    ),
    "sqrt(u+v) * log(u) + |u-2|v + sign(u)*pi/e": lambda u, v: (
        m.sqrt(u + v) * m.log(u) + abs(u - 2) * v + m.pi / m.e
    ),
}


@pytest.mark.parametrize("text", ORACLES)
def test_derivatives_agree_with_mpmath(text):
    for place in np.random.default_rng(0).uniform(0.2, 1.3, (3, 2)).tolist():
        J = objective_for(text, Batch(start=tuple(place)))
        orders = (0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (1, 1), (0, 2)
        with m.workdps(40):
            expected = [float(m.diff(ORACLES[text], place, order)) for order in orders]
        found = [J.value(J.start), *J.gradient(J.start).ravel(), *J.hessian(J.start).ravel()]
        assert found == pytest.approx(expected, rel=1e-11)


@pytest.mark.parametrize(
    ("text", "start", "alpha", "status", "words"),
    [
        ("u^2 + v^2", (1, 1), 2, "diverged", "overshoot"),
        ("u^2 - v^2", (1, 1), None, "diverged", "no bottom"),
        ("log(u) + v", (1, 1), 0.4, "diverged", "undefined"),
        ("sqrt(u) + v", (0, 1), None, "diverged", "no slope"),
        ("3", (1, 1), None, "stalled", "flat"),
        ("u^2 - v^2", (0, 0), None, "stalled", "saddle"),
        ("u^2 + v^2 - 2", (1, 1), None, "stalled", "minimum"),
        ("u + v", (0, 0), None, "step-limit", "After 200 steps"),
    ],
)
def test_every_ending_has_finite_figures_and_a_sentence(text, start, alpha, status, words):
    solver = Batch(start=start, alpha=alpha, steps=200)
    J = objective_for(text, solver)
    run = descend(J, solver)
    assert run.status == status
    assert words in ending(J, run)
    assert np.isfinite(run.path).all()
    assert np.isfinite(run.costs).all()


@pytest.mark.parametrize("kind", SURFACE_SOLVERS.values())
@pytest.mark.parametrize("start", [(-1.2, 1.0), (0.0, 0.0), (1.8, -1.0)])
def test_the_automatic_rate_goes_down_rosenbrocks_valley(kind, start):
    solver = kind(start=start, steps=300)
    run = descend(objective_for("(1-u)^2 + 100(v-u^2)^2", solver), solver)
    assert run.status != "diverged"
    assert run.costs[-1] < run.costs[0]


@pytest.mark.parametrize("text", ["", "x^2", "u, v", "w + 1", "u +", "u+" * 600 + "v"])
def test_a_bad_function_is_refused(text):
    with pytest.raises(InputError):
        objective_for(text, Batch())


def test_a_solver_that_needs_rows_is_refused():
    with pytest.raises(InputError, match="needs data"):
        objective_for("u", Stochastic())


def test_the_command_reports_where_the_run_ended(capsys):
    assert main(["descend", "u^2+2v^2", "--start=-1,1", "--alpha=0.1", "--steps=1", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["point"] == pytest.approx([-0.8, 0.6])
    assert report["gradient"] == pytest.approx([-1.6, 2.4])
    assert (report["steps"], report["status"]) == (1, "step-limit")
    assert main(["descend", "log(u)", "--start=-1,1"]) == 2
    assert "undefined" in capsys.readouterr().err
