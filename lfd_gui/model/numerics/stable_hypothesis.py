"""h from weights w of the stable basis, which keep their digits where those of θ would cancel."""

from dataclasses import dataclass

import numpy as np

from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.numerics import double_double as dd
from lfd_gui.model.numerics.stable_basis import StableBasis, evaluate, terms_as_they_are
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array
from lfd_gui.model.support.progress import chunks


@dataclass(frozen=True, eq=False)
class StableHypothesis(Hypothesis):
    stable: StableBasis
    w: Array  # (p, k)
    w_low: Array | None = None  # what rounding took from w, if the terms of ψw cancel too
    residual_norms: Array | None = None  # ‖Xθ − y‖ for each output, where that is known exactly

    @np.errstate(over="ignore", invalid="ignore")
    def signal(self, x: Array) -> Array:
        if self.w_low is None:
            return stable_signal(self.stable, self.w, x)
        z = np.empty((len(x), self.w.shape[1]))
        for rows in chunks(len(x), 4096):
            high, low = self.stable.precisely(x[rows])
            total = dd.pair(0.0)
            for j in range(-len(self.w), 0):
                psi = high[j, :, None], low[j, :, None]
                total = dd.add(total, dd.multiply(psi, (self.w[j], self.w_low[j])))
            z[rows] = total[0]
        return z


@np.errstate(over="ignore", invalid="ignore")
def stable_signal(stable: StableBasis, w: Array, x: Array) -> Array:
    """ψw at each row of x. Without an intercept, w has no row for ψ₀."""
    z = np.empty((len(x), w.shape[1]))
    for rows in chunks(len(x), BLOCK_CELLS // len(w)):
        z[rows] = evaluate(stable, x[rows])[:, -len(w) :] @ w
    return z


def stable_form(h: Hypothesis) -> tuple[StableBasis, Array]:
    """ψ and w. A plain hypothesis has no need of a better ψ than its own terms."""
    if isinstance(h, StableHypothesis):
        return h.stable, h.w
    return terms_as_they_are(h.features), h.theta
