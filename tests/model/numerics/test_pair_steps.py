"""Steps on plain numbers are those of the plain solvers."""

import pytest
from numpy.testing import assert_allclose

from lfd_gui.model import Adam, Batch, Momentum
from lfd_gui.model.numerics.coverage import plain_paths_only
from lfd_gui.model.typed_surface import descend, objective_for


@pytest.mark.parametrize("formula", ["(1-u)^2 + 9(v-u^2)^2", "log(u) + v^2", "u^2 - v^4", "3"])
@pytest.mark.parametrize("steps", [0, 600])
@pytest.mark.parametrize("kind", [Batch, Momentum, Adam])
def test_they_agree_with_the_plain_path(kind, steps, formula):
    solver = kind(start=(0.7, -1.1), steps=steps)
    fast = descend(objective_for(formula, solver), solver)
    with plain_paths_only():
        plain = descend(objective_for(formula, solver), solver)
    assert (fast.status, fast.parts.keys()) == (plain.status, plain.parts.keys())
    assert_allclose(fast.path, plain.path, rtol=1e-9, atol=1e-12)
    for name, values in plain.parts.items():
        assert_allclose(fast.parts[name], values, rtol=1e-7, atol=1e-12)
