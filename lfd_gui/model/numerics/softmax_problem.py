"""Softmax on many rows, a block at a time; and for a frame of a drag, from the last optimum."""

import numpy as np

from lfd_gui.model.losses import softmax
from lfd_gui.model.losses.system import System
from lfd_gui.model.numerics.logistic_blocks import CACHED_CELLS, FEWEST_ROWS, BlockedLogisticProblem
from lfd_gui.model.numerics.stable_problem import Attempt
from lfd_gui.model.problem import Optimum
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import chunks

_MOST_STEPS = 8
_MOST_WEIGHTS = 200


class SoftmaxProblem(BlockedLogisticProblem):
    def _optimum_by_blocks(self) -> Array | None:
        sample = self.sample
        suits = sample.rows >= FEWEST_ROWS and sample.outputs * self.design.size <= _MOST_WEIGHTS
        return super()._optimum_by_blocks() if suits else None

    def _sums(self, x: Array, y: Array, w: Array, with_hessian: bool) -> tuple[Array, Array]:
        size = self.design.size
        gradient = np.zeros(len(w))
        hessian = np.zeros((len(w), len(w)))
        for rows in chunks(len(x), CACHED_CELLS // (size + y.shape[1])):
            psi = self.design.columns(x[rows])
            p = softmax.probabilities(w.reshape(-1, size) @ psi.T)
            gradient += ((p - y[rows].T) @ psi).ravel()
            if with_hessian:
                block = System(psi, y[rows], np.empty((0, size)), np.zeros(size))
                hessian += softmax.hessian(block, p, free=np.ones(size, bool))
        return gradient, hessian

    def _from_nearby(self) -> Attempt | None:
        z = self._guessed_signal
        if z is None or self.rank < self.design.size or self.design.is_swamped:
            return None
        psi = self.design.columns(self.sample.x)
        system = System(psi, self.sample.y, self._ridge_rows, np.zeros(self.design.size))
        start = np.linalg.lstsq(psi.T @ psi, psi.T @ z)[0]
        found = softmax.newton(system, start - start.mean(axis=1, keepdims=True), _MOST_STEPS)
        return Attempt(Optimum(self.from_columns(found.theta))) if found and found.exists else None
