"""Basis × loss × penalty × scaling on awkward data, against an optimum found in 120 digits."""

import numpy as np
import pytest

from lfd_gui.model import (
    Absolute,
    Gaussian,
    Huber,
    InputError,
    Legendre,
    Logistic,
    Poisson,
    Polynomial,
    Squared,
    fit,
)
from tests.model import convex_oracle

LOSSES = Squared(), Huber(0.7), Huber(0.001), Absolute(), Logistic(), Poisson()
TROUBLES = "none", "repeated", "flag", "sizes", "offset", "far input", "far row", "far output"


def awkward_case(seed):
    random = np.random.default_rng(seed)
    loss = LOSSES[seed % len(LOSSES)]
    trouble = TROUBLES[seed // len(LOSSES) % len(TROUBLES)]
    m = random.integers(24, 40)
    x = random.normal(size=(m, 2))
    signal = 0.5 + x @ [0.6, -0.4]
    y = signal + random.standard_t(3, m)
    if loss == Logistic():
        y = np.sign(signal + 1.5 * random.logistic(size=m))
    if loss == Poisson():
        y = random.poisson(np.exp(signal + 1)).astype(float)
    size = 10.0 ** random.integers(3, 8)
    match trouble:
        case "repeated":
            x[:, 1] = x[:, 0] * random.choice([1, 1024])
        case "flag":
            x = np.column_stack([x[:, 0] > 0, (4 + x[:, 1]) * size])
        case "sizes":
            x *= [size, 1e-3]
        case "offset":
            x[:, 0] += random.choice([100, 2000])
        case "far input":
            x[0, 0] = size
        case "far row":
            x[0] *= size / 10
        case "far output" if loss != Logistic():
            y[0] = size
    # Terms that are placed on the range of x are all but constant on the rows that are not far.
    bases = 3 if trouble in ("far input", "far row") else 5
    basis = [Polynomial(1), Polynomial(2), Polynomial(3), Legendre(2), Gaussian(3)][
        random.integers(bases)
    ]
    options = {
        "loss": loss,
        "ridge": random.choice([0, 0, 0, 1e-6, 0.5]),
        "lasso": random.choice([0, 0, 0, 0.01, 0.6]),
        "scale": str(random.choice(["none", "none", "standard", "minmax"])),
        "intercept": bool(random.random() < 0.85),
    }
    return x, y, basis, options


def excess_cost(x, y, basis, options):
    """How far the fit's cost is from the least, relatively; None if it finds no optimum."""
    found = fit(x, y, basis=basis, **options)
    if found.status == "no-optimum":
        return None
    if isinstance(basis, Polynomial):
        terms = convex_oracle.powers(x, basis.degree)
    else:
        terms = convex_oracle.exact(basis.values(x, basis.constants(x)))
    least, _ = convex_oracle.least_cost(terms, y, found.fit.hypothesis.scaled[:, 0], **options)
    return (found.fit.optimal_cost - least) / (abs(least) + 1e-3)


@pytest.mark.parametrize("seed", range(96))
def test_a_direct_answer_has_the_least_cost(seed):
    x, y, basis, options = awkward_case(seed)
    try:
        excess = excess_cost(x, y, basis, options)
    except InputError:
        # Float64 cannot hold a far point's terms beside those of the others.
        assert (
            np.abs(basis.values(x[:1], {})).max()
            > 1e10 * np.abs(basis.values(x[1:], {})).max() / 100
        )
        return
    if excess is None:
        assert not options["ridge"] and not options["lasso"]
    else:
        assert abs(excess) < 1e-6
