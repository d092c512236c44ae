"""The optimum for one frame of a drag, in a few steps from that of the last."""

import numpy as np

from lfd_gui.model.least_squares import inverse_root
from lfd_gui.model.losses import Absolute
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.numerics.vertices import only_optimum
from lfd_gui.model.support.arrays import Array, norm
from lfd_gui.model.support.progress import report

_MOST_STEPS = 8
_SETTLED = 1e-6  # an error that one more step will square
_WORST_CONDITION = 1e4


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
        root, condition = inverse_root(np.vstack([np.sqrt(loss.curvature(z, y))[:, None] * A, P]))
        if not condition < _WORST_CONDITION:
            return None
        step = -root @ (root.T @ gradient)
        length = norm(step)
        if length <= _SETTLED * norm(u) and norm(gradient) <= _SETTLED * norm(slopes):
            return np.asarray(u + step)
        if not length < last_length:
            return None
        u = u + step
        last_length = length
    return None
