"""The least cost of any model, by Newton's method in 120 digits on a cost with rounded corners."""

from decimal import Decimal, localcontext
from itertools import combinations_with_replacement

import numpy as np

from lfd_gui.model import Absolute, Huber, Logistic, Poisson

exact = np.vectorize(Decimal, otypes=[object])
sqrt, exp, ln = (np.frompyfunc(f, 1, 1) for f in (Decimal.sqrt, Decimal.exp, Decimal.ln))
ONE = Decimal(1)


def powers(x, degree):
    inputs = range(x.shape[1])
    terms = [t for d in range(1, degree + 1) for t in combinations_with_replacement(inputs, d)]
    with localcontext(prec=120):
        return np.transpose([exact(x)[:, term].prod(axis=1) for term in terms])


def _rounded_abs(t, blur):
    size = sqrt(t * t + blur * blur)
    return size, t / size, blur * blur / size**3


def _rounded_square(t, blur):
    """The integral of `_rounded_abs`, and its two derivatives."""
    size, slope, _ = _rounded_abs(t, blur)
    return (t * size + blur * blur * np.sign(t) * ln((abs(t) + size) / blur)) / 2, size, slope


def _loss(loss, z, y, blur):
    """ℓ, ℓ′ and ℓ″."""
    if isinstance(loss, Absolute):
        return _rounded_abs(z - y, blur)
    if isinstance(loss, Huber):
        delta = Decimal(loss.delta)
        up, down = (_rounded_square(z - y + side, blur) for side in (delta, -delta))
        value, slope, bend = ((a - b) / 2 for a, b in zip(up, down, strict=True))
        return value - delta * delta / 2, slope, bend
    if isinstance(loss, Logistic):
        tail = exp(-np.minimum(abs(z), Decimal(5000)))
        wrong = np.where(y * z > 0, tail, ONE) / (1 + tail)
        return np.maximum(-y * z, 0) + ln(1 + tail), -y * wrong, tail / (1 + tail) ** 2
    if isinstance(loss, Poisson):
        mean = exp(np.clip(z, Decimal(-5000), Decimal(5000)))
        return mean - y * z, mean - y, mean
    return (z - y) ** 2 / 2, z - y, 0 * z + 1


def _solved(H, g):
    rows = np.column_stack([H, g])
    for j in range(len(g)):
        rows[j] /= rows[j, j]
        others = np.arange(len(g)) != j
        rows[others] -= np.outer(rows[others, j], rows[j])
    return rows[:, -1]


def scaled(terms, scale, intercept):
    if scale == "none":
        return terms
    low, high = terms.min(axis=0), terms.max(axis=0)
    mean = terms.sum(axis=0) / len(terms)
    shift, spread = low, high - low
    if scale == "standard":
        shift, spread = mean, sqrt(((terms - mean) ** 2).sum(axis=0) / len(terms))
    varies = high > low
    return (terms - np.where(varies & intercept, shift, 0)) / np.where(varies, spread, 1)


def least_cost(terms, y, start, loss, ridge=0, lasso=0, scale="none", intercept=True):
    """The least J that is to be found from the scaled weights `start`, and its signals."""
    with localcontext(prec=120):
        X = scaled(terms, scale, intercept)
        X = np.column_stack([np.full(len(X), ONE), X]) if intercept else X
        held = exact((np.arange(X.shape[1]) >= intercept).astype(float))
        ridge, lasso, y = Decimal(ridge) * held, Decimal(lasso) * held, exact(y)
        sizes = np.maximum(abs(X).max(axis=0), Decimal("1e-60"))

        def parts(theta, blur):
            value, slope, bend = _loss(loss, X @ theta, y, blur)
            size, sign, corner = _rounded_abs(theta, blur / np.maximum(lasso, 1))
            cost = value.sum() + ridge @ theta**2 / 2 + lasso @ size
            return cost, slope, bend, ridge * theta + lasso * sign, ridge + lasso * corner

        blurs = [Decimal(10) ** -power for power in (3, 5, 7, 9, 11)]
        theta = min(exact(start), exact(0 * start), key=lambda theta: parts(theta, blurs[0])[0])
        for blur in blurs if lasso.any() or isinstance(loss, Absolute | Huber) else blurs[-1:]:
            cost, slope, bend, held_slope, held_bend = parts(theta, blur)
            for _ in range(200):
                gradient = X.T @ slope + held_slope
                H = (X.T * bend) @ X + np.diag(held_bend + sizes**2 * Decimal("1e-90"))
                step = -_solved(H, gradient)
                if -gradient @ step < (blur / 10 if blur > blurs[-1] or lasso.any() else blur**2):
                    break
                while (trial := parts(theta + step, blur))[0] > cost + gradient @ step / 4:
                    step = step / 4
                theta = theta + step
                cost, slope, bend, held_slope, held_bend = trial
        return float(cost), (X @ theta).astype(float)
