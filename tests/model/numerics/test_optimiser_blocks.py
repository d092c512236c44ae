"""The fast paths of momentum and Adam against their plain steps."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lfd_gui.model import Adam, Momentum, Nesterov, Polynomial, fit
from lfd_gui.model.numerics.coverage import plain_paths_only


@pytest.mark.parametrize("kind", [Momentum, Nesterov])
@pytest.mark.parametrize(
    ("rows", "ridge", "options"),
    [
        (30, 0, {"beta": 0.5, "alpha": 0.002, "steps": 1500}),
        (30, 0.5, {}),
        (3, 0, {"steps": 700}),
        (30, 0, {"alpha": 1.0}),
        (30, 0, {"steps": 0}),
        (30, 0, {"epsilon": 1e-4, "start": tuple(range(8))}),
    ],
)
def test_blocks_of_steps_equal_the_plain_ones(kind, rows, ridge, options):
    random = np.random.default_rng(0)
    x, y = random.uniform(-1, 1, rows), random.normal(size=(rows, 2))

    def run():
        return fit(x, y, basis=Polynomial(3), ridge=ridge, solver=kind(**options)).run

    fast = run()
    with plain_paths_only():
        plain = run()
    assert (fast.status, len(fast)) == (plain.status, len(plain))
    assert_allclose(fast.path, plain.path, rtol=1e-9, atol=1e-9)
    for name in kind.parts:
        assert_allclose(fast.parts[name], plain.parts[name], rtol=1e-9, atol=1e-9)


@pytest.mark.parametrize("options", [{"steps": 600}, {"steps": 300, "decay": True}, {"steps": 0}])
def test_adam_in_floats_equals_adam_in_arrays(options):
    random = np.random.default_rng(0)
    x, y = random.uniform(-1, 1, 30), random.normal(size=30)

    def run():
        return fit(x, y, basis=Polynomial(3), ridge=0.1, solver=Adam(alpha=1e-3, **options)).run

    fast = run()
    with plain_paths_only():
        plain = run()
    assert_allclose(fast.path, plain.path, atol=1e-10)
    for name in Adam.parts:
        assert_allclose(fast.parts[name], plain.parts[name], atol=1e-9)
