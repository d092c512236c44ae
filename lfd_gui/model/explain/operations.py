"""How many additions, multiplications and divisions each way to least squares' θ takes."""

from typing import NamedTuple

from lfd_gui.model.fitting import linear_fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.solvers.batch import Batch
from lfd_gui.model.solvers.run import Run

FORMULAS = (
    r"\text{elimination: } m p^2 + \frac{2}{3} p^3 + (2 m p + 2 p^2) K",
    r"\text{QR: } 2 m p^2 - \frac{2}{3} p^3 + (4 m p - p^2) K",
    r"\text{a step: } 4 m p K",
)


class Operations(NamedTuple):
    """The leading terms, as in `FORMULAS`: m points, p weights and K outputs."""

    elimination: int  # with the forming of XᵀX, which is symmetric, and of Xᵀy
    qr: int  # by Householder's reflections
    step: int  # of batch descent: Xθ, then Xᵀ(Xθ − y)

    @classmethod
    def of(cls, m: int, p: int, outputs: int) -> "Operations":
        triangle = 2 * p**3 / 3
        tall = max(m, p)  # with fewer points, ridge's rows or rows of 0 make up the square
        return cls(
            round(m * p**2 + triangle + (2 * m * p + 2 * p**2) * outputs),
            round(2 * tall * p**2 - triangle + (4 * tall * p - p**2) * outputs),
            4 * m * p * outputs,
        )


def batch_run(fit: LinearFit) -> Run:
    """The fit's own run if it is by batch descent, or else batch descent's on the same cost."""
    if not isinstance(fit.settings.solver, Batch):
        fit = linear_fit(fit.sample, fit.settings.but(solver=Batch()))
    assert fit.run
    return fit.run
