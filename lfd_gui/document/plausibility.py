"""How well the optimum, or a line of the user's own, accounts for one output."""

from typing import NamedTuple

import numpy as np

from lfd_gui.document.document import Document
from lfd_gui.document.own_line import OwnLine
from lfd_gui.model.arrays import Array
from lfd_gui.model.fitting import LinearFit
from lfd_gui.model.likelihood import gaussian_log_likelihood
from lfd_gui.model.objective import Hypothesis
from lfd_gui.model.settings import Direct, changed


class Plausibility(NamedTuple):
    """Each h gets its own likeliest σ. A line that the model cannot be has no penalised cost."""

    squares: float
    cost: float | None
    sigma: float
    log_likelihood: float


def solved_directly(fit: LinearFit) -> LinearFit:
    """Standard errors and the band describe the optimum, whichever solver is heading for it."""
    return LinearFit(fit.sample, changed(fit.settings, solver=Direct()), flat=False)


def of_hypothesis(fit: LinearFit, h: Hypothesis, output: int) -> Plausibility:
    return _judged(fit, float(fit.objective.residual_norms(h)[output]), h.scaled[:, output])


def of_line(fit: LinearFit, document: Document, line: OwnLine) -> Plausibility:
    return _judged(
        fit, line.squared_error(document) ** 0.5, line.scaled_weights(fit, document.data)
    )


def _judged(fit: LinearFit, residual_norm: float, scaled: Array | None) -> Plausibility:
    m, penalty, c = fit.sample.rows, fit.objective.penalty, fit.objective.c
    squares = residual_norm * residual_norm
    if not penalty.any():
        cost: float | None = c * squares
    else:
        cost = None if scaled is None else c * (squares + float(penalty @ scaled.ravel() ** 2))
    sigma = residual_norm / m**0.5
    return Plausibility(squares, cost, sigma, float(gaussian_log_likelihood(m, np.array(sigma))))
