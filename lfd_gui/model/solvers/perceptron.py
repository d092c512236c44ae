"""The perceptron learning algorithm, and the pocket that remembers its best weights."""

import numpy as np

from lfd_gui.model.settings import Iterative, Pocket
from lfd_gui.model.solvers.run import Run, recorded
from lfd_gui.model.solvers.separability import separable
from lfd_gui.model.support.arrays import Array, Mask
from lfd_gui.model.support.progress import report

PERCEPTRON_STEPS, POCKET_STEPS = 10_000, 1_000


def perceptron_steps(solver: Iterative) -> int:
    default = POCKET_STEPS if isinstance(solver, Pocket) else PERCEPTRON_STEPS
    return default if solver.steps is None else solver.steps


def misclassified(signal: Array, y: Array) -> Mask:
    """A point on the boundary counts as wrong, and so does one with no signal at all."""
    return ~(signal * y > 0)


def perceptron(X: Array, y: Array, theta: Array, limit: int, seed: int) -> Run:
    """Pick a misclassified point and set θ ← θ + yᵢφ(xᵢ), until none is left or `limit`.

    X is (m, p), y is (m,) of ±1 and θ is (p,).
    """
    random, signed = np.random.default_rng(seed), np.asfortranarray(X * y[:, None])
    kept = set(recorded(0, limit + 1, len(theta)).tolist())
    records: list[tuple[int, Array, float, int, int]] = []
    fewest, pocket = len(y) + 1, 0
    for step in range(limit + 1):
        if step % 64 == 0:
            report(step / max(limit, 1))
        wrong = (signed.dot(theta) <= 0).nonzero()[0]
        if better := len(wrong) < fewest:
            fewest, pocket = len(wrong), len(records)
        finished = not len(wrong) or step == limit
        row = -1 if finished else int(wrong[int(random.random() * len(wrong))])
        if better or finished or step in kept:
            records.append((step, theta, len(wrong) / len(y), row, pocket))
        if finished:
            break
        theta = theta + signed[row]
    steps, path, errors, rows, pockets = (np.array(part) for part in zip(*records, strict=True))
    return Run(
        steps=steps,
        path=path[:, :, None],
        costs=errors,
        rows=rows[:, None],
        rates=np.ones(len(steps)),
        status="step-limit" if fewest else "converged",
        pocket=pockets,
        separable=separable(signed) if fewest else True,
    )
