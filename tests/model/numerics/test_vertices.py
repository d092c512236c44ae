"""The walk over vertices, against the interior point method that serves every case."""

import numpy as np
import pytest

from lfd_gui.model.losses.absolute import Absolute
from lfd_gui.model.losses.system import System
from lfd_gui.model.numerics.vertices import only_optimum


@pytest.mark.parametrize(("m", "p"), [(5, 1), (7, 3), (60, 2), (2001, 2), (1500, 6)])
def test_it_finds_the_same_optimum(m, p):
    random = np.random.default_rng(m)
    A = np.linalg.qr(np.vander(random.uniform(-1, 1, m), p))[0]
    y = A @ random.normal(size=p) + random.standard_cauchy(m)
    expected = Absolute().search_one(System(A, y, np.empty((0, p)), np.zeros(p))).theta
    np.testing.assert_allclose(only_optimum(A, y), expected, rtol=1e-8)


@pytest.mark.parametrize("seed", range(40))
def test_on_tied_points_it_is_right_or_declines(seed):
    x, y = np.random.default_rng(seed).integers(0, 4, (2, 12)).astype(float)
    A = np.linalg.qr(np.vander(x, 2))[0]
    if (u := only_optimum(A, y)) is not None:
        np.testing.assert_allclose(
            u, Absolute().search_one(System(A, y, np.empty((0, 2)), np.zeros(2))).theta, atol=1e-8
        )


def test_it_declines_where_many_optima_tie():
    assert only_optimum(np.full((4, 1), 0.5), np.array([1.0, 2, 4, 8])) is None
