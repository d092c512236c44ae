"""One function h, which is what a set of weights means."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from lfd_gui.model.numerics import double_double as dd
from lfd_gui.model.numerics.working_basis import WorkingBasis, evaluate
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array
from lfd_gui.model.support.progress import chunks


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """h, as scaled weights, as θ in original units, and as weights w of the working basis.

    Each is (p, k). Values come from w, which keeps its digits where the terms of θ would cancel.
    """

    scaled: Array
    theta: Array
    w: Array
    working: WorkingBasis
    respond: Callable[[Array], Array]  # from the signal to h
    w_low: Array | float = 0.0  # what rounding took from w, where that is known
    residual_norms: Array | None = None  # ‖Xθ − y‖ for each output, where that is known exactly
    cut: float | None = None  # where σ(z) is a probability, the z at which it meets the threshold
    cancels: bool = False  # whether float64 cannot add up its terms

    def __call__(self, x: Array) -> Array:
        """h at each row of x, (m, k), before any sign is taken: for classes, 0 on the boundary."""
        with np.errstate(over="ignore", invalid="ignore"):
            return self.respond(self.signal(x))

    def signal(self, x: Array) -> Array:
        """z = θᵀφ(x) at each row of x, (m, k); not finite where a term is undefined."""
        if self.cancels:
            return replace(self, respond=np.asarray).precisely(x)
        z = np.empty((len(x), self.w.shape[1]))
        with np.errstate(over="ignore", invalid="ignore"):
            for rows in chunks(len(x), BLOCK_CELLS // len(self.w)):
                z[rows] = evaluate(self.working, x[rows])[:, -len(self.w) :] @ self.w
        return z

    def precisely(self, x: Array) -> Array:
        """h in double-double arithmetic, for weights whose terms cancel."""
        z = np.empty((len(x), self.w.shape[1]))
        w_low = np.broadcast_to(self.w_low, self.w.shape)
        with np.errstate(over="ignore", invalid="ignore"):
            for rows in chunks(len(x), 4096):
                high, low = self.working.precisely(x[rows])
                total = dd.pair(0.0)
                for j in range(-len(self.w), 0):
                    psi = high[j, :, None], low[j, :, None]
                    total = dd.add(total, dd.multiply(psi, (self.w[j], w_low[j])))
                z[rows] = total[0]
            return self.respond(z)
