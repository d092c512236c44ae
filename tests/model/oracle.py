"""Least squares from its definition in mpmath, sharing no arithmetic with the product."""

import itertools

import mpmath
import numpy as np

from lfd_gui.model import Gaussian, Linear, Polynomial, Sigmoid

mp = mpmath.mp.clone()
mp.dps = 250
LINEAR = Linear()
exact = np.vectorize(mp.mpf, otypes=[object])


def columns(values):
    return np.asarray(values, float).reshape(len(values), -1)


def design(basis, x, training_x, intercept):
    """X in mpmath numbers. `basis` may also be a function from one row to its terms."""
    x, training_x = exact(columns(x)), columns(training_x)
    if isinstance(basis, Linear | Polynomial):
        inputs, degrees = range(x.shape[1]), range(1, getattr(basis, "degree", 1) + 1)
        terms = [t for d in degrees for t in itertools.combinations_with_replacement(inputs, d)]
        rows = [[mp.fprod(row[i] for i in term) for term in terms] for row in x]
    elif isinstance(basis, Sigmoid | Gaussian):
        bumps = [_bumps(basis, column) for column in training_x.T]
        rows = [[b for value, at in zip(row, bumps, strict=True) for b in at(value)] for row in x]
    else:
        rows = [basis(*row) for row in x]
    return np.array([[mp.one] * intercept + row for row in rows])


def _bumps(basis, column):
    centres = np.linspace(column.min(), column.max(), basis.centres).tolist()
    spacing = float(np.ptp(column)) / (basis.centres - 1)
    if isinstance(basis, Sigmoid):
        width = basis.width or spacing / 2
        return lambda x: [1 / (1 + mp.exp((centre - x) / width)) for centre in centres]
    width = basis.width or spacing
    return lambda x: [mp.exp(-(((x - centre) / width) ** 2) / 2) for centre in centres]


def shift_and_spread(X, scale, intercept):
    shift, spread = np.full(X.shape[1], mp.zero), np.full(X.shape[1], mp.one)
    for j, column in enumerate(X.T):
        if scale != "none" and column.min() < column.max():
            mean = column.sum() / len(column)
            deviation = mp.sqrt(((column - mean) ** 2).sum() / len(column))
            shift[j] = intercept * (mean if scale == "standard" else column.min())
            spread[j] = deviation if scale == "standard" else column.max() - column.min()
    return shift, spread


class Exact:
    """The optimum. A vanishing penalty on every weight picks the one of least norm."""

    def __init__(
        self, x, y, basis=LINEAR, intercept=True, ridge=0, penalize_intercept=False, scale="none"
    ):
        self._design = lambda at: design(basis, at, x, intercept)
        X, y = self._design(x), exact(columns(y))
        shift, spread = shift_and_spread(X, scale, intercept)
        scaled = (X - shift) / spread
        penalty = np.full(X.shape[1], mp.mpf(ridge))
        penalty[0] *= penalize_intercept or not intercept
        normal = mp.matrix((scaled.T @ scaled + np.diag(penalty + mp.mpf(10) ** -120)).tolist())
        solved = np.array([list(mp.cholesky_solve(normal, list(b))) for b in y.T @ scaled]).T
        self._theta = solved / spread[:, None]
        self._theta[0] -= shift @ self._theta
        self.weights = self._theta.astype(float)
        self.e_in = float(((X @ self._theta - y) ** 2).sum() / y.size)
        self.X, self.penalty = scaled.astype(float), penalty.astype(float)

    def predict(self, x):
        return (self._design(x) @ self._theta).astype(float)


def correct_digits(found, expected):
    """Of the worst entry."""
    errors = np.abs(np.reshape(found, expected.shape) / expected - 1)
    return -np.log10(max(errors.max(), 1e-17))
