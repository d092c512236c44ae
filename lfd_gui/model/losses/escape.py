"""Telling that a loss with an exponential tail has no minimum: its cost falls for ever."""

import numpy as np

from lfd_gui.model.least_squares import inverse_root
from lfd_gui.model.losses.system import Pointwise, System
from lfd_gui.model.support.arrays import Array

_LEAST_GAIN = 1e-10  # of the steepest curvature
_SPENT = 1e-8  # of the same: a point this far down its tail decides nothing
_DEPENDENT = 1e11


def runs_away(loss: Pointwise, system: System, steepest: float, z: Array, change: Array) -> bool:
    """Whether a Newton step shows it, by this `change` in the signals z.

    The step then gains next to nothing, yet moves some signal by 1 or so. One far point does that
    too on its way down the tail, but there the other points still decide every weight.
    """
    curvatures = loss.curvature(z, system.y)
    if curvatures @ change**2 > _LEAST_GAIN * steepest or np.abs(change).max() < 0.5:
        return False
    deciding = np.vstack([system.X[curvatures > _SPENT * steepest], system.P])
    free = system.lasso == 0
    return inverse_root(deciding[:, free])[1] > _DEPENDENT
