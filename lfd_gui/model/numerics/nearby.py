"""The optimum for one frame of a drag, in a few steps from that of the last."""

import numpy as np

from lfd_gui.model.losses import Absolute
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.numerics.vertices import only_optimum
from lfd_gui.model.support.arrays import Array, norm
from lfd_gui.model.support.progress import report

_MOST_STEPS = 8
_SETTLED = 1e-6  # an error that one more step will square
_WORST_CONDITION = 1e8  # of the Hessian


@np.errstate(all="ignore")
def minimum_near(loss: Loss, A: Array, y: Array, P: Array, u: Array | None) -> Array | None:
    """The u that minimises Σ ℓ(Au, y) + ½‖Pu‖², from one close by; None unless it is soon proved.

    A above P has orthonormal columns, so a gradient near 0 is proof. The absolute loss needs no u.
    """
    if type(loss) is Absolute:
        return None if len(P) else only_optimum(A, y, u)
    if u is None:
        return None
    penalty = P.T @ P
    last_length = np.inf
    for count in range(_MOST_STEPS):
        report(count / _MOST_STEPS)
        z = A @ u
        slopes = loss.derivative(z, y)
        gradient = A.T @ slopes + penalty @ u
        hessian = (A.T * loss.curvature(z, y)) @ A + penalty
        if not np.isfinite(hessian).all():
            return None
        curvatures, directions = np.linalg.eigh(hessian)
        if not curvatures[0] * _WORST_CONDITION > curvatures[-1]:
            return None
        step = -directions @ (directions.T @ gradient / curvatures)
        length = norm(step)
        if length <= _SETTLED * norm(u) and norm(gradient) <= _SETTLED * norm(slopes):
            return np.asarray(u + step)
        if not length < last_length:
            return None
        u = u + step
        last_length = length
    return None
