"""Whether any weights at all separate two classes, which a perceptron run cannot tell."""

import numpy as np

from lfd_gui.model.support.arrays import Array

_MOST_TERMS = 64
_MOST_CELLS = 1_000_000


def separable(signed: Array) -> bool | None:
    """Whether some θ puts every point on its own side.

    `signed` holds the rows yᵢφ(xᵢ). None means too large or too close to call.

    No θ has θᵀyᵢφ(xᵢ) > 0 for every i exactly when some average of those rows is zero. The search
    for that average is non-negative least squares.
    """
    from scipy.optimize import nnls

    if signed.shape[1] > _MOST_TERMS or signed.size > _MOST_CELLS:
        return None
    for axis in (0, 1):  # the size of a column or of a row changes no sign
        signed = signed / np.abs(signed).max(axis, keepdims=True).clip(1e-300)
    U, sigma, _ = np.linalg.svd(signed, full_matrices=False)
    whitened = U[:, sigma > 1e-13 * sigma[0]] * len(signed) ** 0.5
    A = np.vstack([whitened.T, np.ones(len(signed))])
    goal = np.append(np.zeros(len(A) - 1), 1.0)
    gap = goal - A @ nnls(A, goal)[0]
    if np.linalg.norm(gap) < 1e-11:
        return False
    return True if (whitened @ -gap[:-1] > 0).all() else None
