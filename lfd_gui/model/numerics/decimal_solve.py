"""The normal equations in decimal arithmetic, with enough digits to make their condition moot."""

from decimal import Decimal, localcontext
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lfd_gui.model.features.scaling import Scaling
from lfd_gui.model.support.arrays import Array, Mask
from lfd_gui.model.support.progress import report

Decimals = NDArray[Any]
MAX_PRECISE_TERMS = 128  # the work grows with the cube, and takes a second or two here
_ROUNDING_OF_SUMS = Decimal("1e-60")  # ψ has 32 digits, so a perfect fit leaves this much


def decimals(values: Array) -> Decimals:
    return np.array([Decimal(v) for v in values.ravel().tolist()], object).reshape(values.shape)


def digits_needed(T: Array, penalty: Array) -> int:
    """The normal equations square the range of sizes in T."""
    sizes = np.log10(np.abs(np.concatenate([T.diagonal(), np.abs(T).max(axis=0), [1.0]])))
    spread = np.abs(T).max(axis=0) / np.abs(T.diagonal())
    tiny_penalty = max(0, -np.log10(penalty.max())) if penalty.any() else 0
    return int(80 + 2 * np.ptp(sizes) + 2 * np.log10(spread.max()) + tiny_penalty)


def solve_precisely(
    gram: Decimals,
    T: Decimals,
    scaling: Scaling,
    penalty: Array,
    rank: int,
    digits: int,
    sizes: Array,
) -> tuple[Array, Array, Decimals]:
    """Minimise J given `gram` = ψᵀ[ψ y], where ψ has this `rank` against these column `sizes`.

    Returns the scaled and the original weights, correctly rounded, and the working ones in full.
    """
    p = len(T)
    with localcontext(prec=digits):
        shift, spread = decimals(scaling.shift), decimals(scaling.spread)
        M = (T - np.outer(T[:, 0], shift)) / spread  # scaled X = ψ·M
        if rank == p or penalty.any():
            system = M.T @ np.hstack([gram[:p, :p] @ M, gram[:p, p:]])
            system[range(p), range(p)] += decimals(penalty)
            scaled = _eliminate(system)
        else:
            rows = _independent_rows(gram[:p], rank, decimals(sizes) ** 2)
            A = rows[:, :p] @ M
            scaled = A.T @ _eliminate(np.hstack([A @ A.T, rows[:, p:]]))
        theta = scaled / spread[:, None]
        theta[0] -= shift @ theta
        free = penalty == 0
        return _rounded(scaled, free, digits), _rounded(theta, free, digits), M @ scaled


def _rounded(weights: Decimals, free: Mask, digits: int) -> Array:
    """A weight that only the last digits tell from 0 is 0, unless a penalty has made it small."""
    sizes = np.abs(weights)
    is_noise = sizes < sizes.max(axis=0) * Decimal(10) ** (15 - digits)
    return np.where(is_noise & free[:, None], 0.0, weights.astype(float))


def residual_norms(gram: Decimals, output_squares: Decimals, w: Decimals, digits: int) -> Array:
    """‖ψw − y‖ for each output, from yᵀy − 2wᵀψᵀy + wᵀψᵀψw."""
    p = len(w)
    with localcontext(prec=digits):
        squares = output_squares + np.sum(w * (gram[:, :p] @ w - 2 * gram[:, p:]), axis=0)
        squares[squares < output_squares * _ROUNDING_OF_SUMS] = Decimal(0)
        return np.array([square.sqrt() for square in squares], float)


def inverse_roots(gram: Decimals, T: Decimals, digits: int) -> Array:
    """The square roots of the diagonal of (XᵀX)⁻¹, where X = ψT."""
    p = len(T)
    with localcontext(prec=digits):
        inverse = _eliminate(np.hstack([T.T @ gram[:, :p] @ T, decimals(np.eye(p))]))
        return np.array([entry.sqrt() for entry in inverse.diagonal()], float)


def _eliminate(system: Decimals) -> Decimals:
    """Solve [A | b] for a positive definite A, which needs no pivoting."""
    size = len(system)
    for j in range(size):
        report(j / size)
        system[j, j:] /= system[j, j]
        system[j + 1 :, j:] -= np.outer(system[j + 1 :, j], system[j, j:])
    solution = system[:, size:]
    for j in reversed(range(1, size)):
        solution[:j] -= np.outer(system[:j, j], solution[j])
    return solution


def _independent_rows(system: Decimals, rank: int, sizes: Decimals) -> Decimals:
    """`rank` equations that say all the normal equations do, by pivoted elimination."""
    rows = np.empty((rank, system.shape[1]), object)
    for row in rows:
        pivot = np.argmax(system.diagonal() / sizes)
        row[:] = system[pivot] / system[pivot, pivot]
        system = system - np.outer(system[:, pivot], row)
    return rows
