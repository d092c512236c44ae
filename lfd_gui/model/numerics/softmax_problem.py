"""Softmax for one frame of a drag, in a few steps from the optimum of the last."""

import numpy as np

from lfd_gui.model.losses import softmax
from lfd_gui.model.losses.system import System
from lfd_gui.model.numerics.stable_problem import Attempt, StableProblem
from lfd_gui.model.problem import Optimum

_MOST_STEPS = 8


class SoftmaxProblem(StableProblem):
    def _from_nearby(self) -> Attempt | None:
        z = self._guessed_signal
        if z is None or self.rank < self.design.size or self.design.is_swamped:
            return None
        psi = self.design.columns(self.sample.x)
        system = System(psi, self.sample.y, self._ridge_rows, np.zeros(self.design.size))
        start = np.linalg.lstsq(psi.T @ psi, psi.T @ z)[0]
        found = softmax.newton(system, start - start.mean(axis=1, keepdims=True), _MOST_STEPS)
        return Attempt(Optimum(self.from_columns(found.theta))) if found and found.exists else None
