"""Logistic regression on many rows: Newton's method on a few of them, then a few steps on all.

Each step reads the rows a block at a time, so no matrix with m rows is ever stored, and no QR of
all the rows is needed. If the few rows have an optimum and full rank, so have all the rows.
Where the steps do not settle quickly, the plain path takes over, and says why.
"""

import numpy as np

from lfd_gui.model.numerics.stable_problem import Attempt, StableProblem
from lfd_gui.model.problem import Optimum
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import chunks, stage

FEWEST_ROWS = 2_000
CACHED_CELLS = 131_072  # stays in the processor's cache
_SAMPLED_SHARE = 50  # one row in so many is sampled
_SAMPLED_PER_TERM = 250  # but at least this many for each weight
_MOST_STEPS = 16
_WORST_CONDITION = 1e7  # of the Hessian, whose rounding would then slow the steps
# These are changes in the signal, as a root mean square.
_ROUGH_ERROR = 1e-2
_FINAL_ERROR = 1e-12
_STALE_HESSIAN = 3e-4


class BlockedLogisticProblem(StableProblem):
    """The same J, with a quicker way to its optimum."""

    def _afresh(self) -> Attempt:
        w = self._optimum_by_blocks()
        if w is None:
            return super()._afresh()
        return Attempt(Optimum(self._by_inverse(w.reshape(self.sample.outputs, -1).T)))

    def _optimum_by_blocks(self) -> Array | None:
        """The weights of one output after another."""
        x, y = self.sample.x, self.sample.y
        count = max(self.sample.rows // _SAMPLED_SHARE, _SAMPLED_PER_TERM * self.design.size)
        # Rows at even intervals could all be of one class.
        few = np.sort(
            np.random.default_rng(0).integers(self.sample.rows, size=min(count, self.sample.rows))
        )
        psi = self.design.columns(x[few])
        with np.errstate(all="ignore"):
            metric = np.kron(np.eye(y.shape[1]), psi.T @ psi / len(few)).astype(float)
            if not _well_conditioned(metric):
                return None
            w = self._newton(x[few], y[few], np.zeros(len(metric)), metric, _ROUGH_ERROR)
            return None if w is None else self._newton(x, y, w, metric, _FINAL_ERROR)

    def _newton(self, x: Array, y: Array, w: Array, metric: Array, error: float) -> Array | None:
        """The optimum for these rows to within `error`, or None if it is not soon reached."""
        penalty = self._ridge_rows.T @ self._ridge_rows * (len(x) / self.sample.rows)
        penalty = np.kron(np.eye(y.shape[1]), penalty).astype(float)
        moved = np.inf  # since the Hessian was found
        last_size = 0.0
        for count in range(_MOST_STEPS):
            afresh = moved > _STALE_HESSIAN
            with stage(count, _MOST_STEPS):
                gradient, found = self._sums(x, y, w, with_hessian=afresh)
            if afresh:
                hessian = found + penalty
                moved = 0.0
                if not _well_conditioned(hessian):
                    return None
            step = np.linalg.solve(hessian, gradient + penalty @ w)
            w = w - step
            size = float(step @ metric @ step) ** 0.5
            # Steps shrink at a steady rate under an old Hessian, and at its square under a new one.
            rate = min(size / last_size, 1.0) if last_size else 1.0
            if size * (rate**2 if afresh else rate) <= error:
                return w
            moved += size
            last_size = size
        return None

    def _sums(self, x: Array, y: Array, w: Array, with_hessian: bool) -> tuple[Array, Array]:
        """The gradient of Σℓ in the stable basis, and its Hessian if that is wanted."""
        gradient = np.zeros(len(w))
        hessian = np.zeros((len(w), len(w)))
        for rows in chunks(len(x), max(1024, CACHED_CELLS // len(w))):
            psi = self.design.columns(x[rows]).T
            # The probability of the other class, 1/(1 + exp(yz)), with no array made in vain.
            wrong = w @ psi
            wrong *= y[rows, 0]
            np.exp(wrong, out=wrong)
            wrong += 1
            np.reciprocal(wrong, out=wrong)
            gradient -= psi @ (y[rows, 0] * wrong)
            if with_hessian:
                hessian += (psi * (wrong * (1 - wrong))) @ psi.T
        return gradient, hessian


def _well_conditioned(matrix: Array) -> bool:
    sizes = np.sqrt(np.diag(matrix))
    balanced = matrix / np.outer(sizes, sizes)
    if not np.isfinite(balanced).all():
        return False
    values = np.linalg.eigvalsh(balanced)
    return bool(values[0] * _WORST_CONDITION > values[-1])
