"""Well-conditioned stand-ins ψ for the features: [1 φ] = ψ·T, with T known exactly.

Raw powers of x are so nearly parallel that merely rounding them costs digits. The data is
therefore factored, and curves are drawn, in ψ; T carries weights between the two forms.
ψ₀ = 1 always. Without an intercept the other ψ span just what the φ span.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from lfd_gui.model.errors import MAX_MAGNITUDE, InputError
from lfd_gui.model.features import Gaussian, Linear, Polynomial, Sigmoid
from lfd_gui.model.features.encoding import Product
from lfd_gui.model.features.features import Features
from lfd_gui.model.features.polynomial import monomials
from lfd_gui.model.numerics import double_double as dd
from lfd_gui.model.support.arrays import Array, Indices, lazy
from lfd_gui.model.support.number_text import number

# Turns a float64 array into the number type of a calculation: itself, or Decimals.
Convert = Callable[[Array], NDArray[Any]]
_SAMPLE = 1024


@dataclass(frozen=True, eq=False)
class NewtonProducts:
    """Products of (xᵢ − node)/scale in place of powers of xᵢ. Both arrays are (n, degree).

    The nodes are data points in Leja order, each as far as possible from those before, which
    keeps the columns apart however the data is spread. The scales are powers of two.
    """

    nodes: Array
    scales: Array

    is_stable: ClassVar[bool] = True  # whether it keeps digits that the raw terms lose
    is_precise: ClassVar[bool] = True  # whether `precisely` has more digits than float64

    @classmethod
    def through(cls, x: Array, degree: int, intercept: bool) -> "NewtonProducts":
        candidates = _candidates(x)
        largest = np.abs(candidates).max(axis=0)
        if degree and largest.max() > MAX_MAGNITUDE ** (1 / degree):
            raise InputError(
                f"An input of {number(largest.max())} to the power {degree} is past "
                f"{number(MAX_MAGNITUDE)}. Lower the degree or change the units."
            )
        inputs = np.arange(x.shape[1])
        nodes, scales = np.empty((2, len(inputs), degree))
        node = np.sort(candidates, axis=0)[len(candidates) // 2] * intercept
        product = np.ones_like(candidates)
        scale = np.where(largest > 0, largest, 1.0)
        for power in range(degree):
            product *= candidates - node
            farthest = np.abs(product).argmax(axis=0)
            size = np.abs(product[farthest, inputs])
            scale = np.ldexp(1.0, np.frexp(np.where(size > 0, size, scale))[1])
            nodes[:, power], scales[:, power] = node, scale
            product /= scale
            node = candidates[farthest, inputs]
        if np.log10(scales).sum(axis=1).min() < -150:
            raise InputError(
                f"An input varies too little for its power {degree} to be computed. "
                "Lower the degree or change the units."
            )
        return cls(nodes, scales)

    @property
    def size(self) -> int:
        return len(self.recipe) + 1

    @property
    def recipe(self) -> tuple[tuple[int, int, int], ...]:
        """ψⱼ = ψ_parent · (x_input − node)/scale: (parent, input, power) for j = 1, 2, …"""
        return _recipe(*self.nodes.shape)

    def fill(self, x: Array, out: Array) -> None:
        """Write ψ(x) into `out`, (size, m)."""
        out[0] = 1
        for column, (parent, i, power) in zip(out[1:], self.recipe, strict=True):
            np.subtract(x[:, i], self.nodes[i, power], out=column)
            column *= 1 / self.scales[i, power]
            if parent:
                column *= out[parent]

    def precisely(self, x: Array) -> dd.Pair:
        high = np.ones((self.size, len(x)))
        low = np.zeros((self.size, len(x)))
        for j, (parent, i, power) in enumerate(self.recipe, 1):
            factor = dd.exact_sum(x[:, i], -self.nodes[i, power])
            factor = dd.times(factor, 1 / self.scales[i, power])
            high[j], low[j] = dd.multiply((high[parent], low[parent]), factor) if parent else factor
        return high, low

    def to_terms(self, convert: Convert) -> NDArray[Any]:
        """T, column by column: x·ψ is node·ψ plus scale times the next ψ up."""
        nodes = convert(self.nodes)
        scales = convert(self.scales)
        T = convert(np.eye(self.size))
        for j, (parent, i, _) in enumerate(self.recipe, 1):
            powers, raised = _raising(*self.nodes.shape, i)
            lower = T[: len(raised), parent]
            T[j, j] = 0
            T[: len(raised), j] = lower * nodes[i, powers]
            T[raised, j] += lower * scales[i, powers]
        return T

    def from_terms(self) -> Array:
        """T⁻¹, by multiplying out each ψ: solving with T cancels when the nodes lie unevenly."""
        inverse = np.eye(self.size)
        for j, (parent, i, power) in enumerate(self.recipe, 1):
            raised = _raising(*self.nodes.shape, i)[1]
            lower = inverse[: len(raised), parent] / self.scales[i, power]
            inverse[j, j] = 0
            inverse[: len(raised), j] = lower * -self.nodes[i, power]
            inverse[raised, j] += lower
        return inverse

    def about(self, centre: Array) -> "NewtonProducts":
        """The same functions, of x − centre in place of x."""
        return NewtonProducts(self.nodes - centre[:, None], self.scales)

    def noise(self) -> Array:
        """The size of the numbers whose rounding each ψ inherits.

        It matters only between inputs, where x₂ = x₁/10 holds up to that rounding.
        """
        noise = np.zeros(self.size)
        if len(self.nodes) > 1:
            for j, (parent, i, _) in enumerate(self.recipe, 1):
                noise[j] = max(noise[parent], abs(self.nodes[i, 0]) / self.scales[i, 0])
        return noise


@dataclass(frozen=True, eq=False)
class Shifted:
    """Each feature less its value at one data point, so that a constant one is exactly zero."""

    features: Features
    offsets: Array

    is_stable: ClassVar[bool] = False

    @property
    def is_precise(self) -> bool:
        return type(self.features.basis) in (Sigmoid, Gaussian)

    @property
    def size(self) -> int:
        return len(self.offsets) + 1

    def fill(self, x: Array, out: Array) -> None:
        out[0] = 1
        np.subtract(self.features(x).T, self.offsets[:, None], out=out[1:])

    def precisely(self, x: Array) -> dd.Pair:
        """ψ(x) to 32 digits for sigmoids and Gaussians; other terms as float64 gives them."""
        features = self.features
        phi = _precise_bumps(features, x) if self.is_precise else dd.pair(features(x).T)
        high, low = dd.add(phi, dd.pair(-self.offsets[:, None]))
        return np.vstack([np.ones(len(x)), high]), np.vstack([np.zeros(len(x)), low])

    def to_terms(self, convert: Convert) -> NDArray[Any]:
        T = np.eye(self.size)
        T[0, 1:] = self.offsets
        return convert(T)

    def from_terms(self) -> Array:
        inverse = np.eye(self.size)
        inverse[0, 1:] = -self.offsets
        return inverse

    def noise(self) -> Array:
        return np.append(0.0, np.abs(self.offsets))


@dataclass(frozen=True, eq=False)
class WithIndicators:
    """The ψ of the numeric inputs, crossed with levels just as the terms of the basis are.

    A term that is only 0 or 1 is less its `offset`, its value at one data point.
    """

    numeric: NewtonProducts | Shifted
    features: Features
    offsets: Array  # for each term but the constant

    @property
    def is_stable(self) -> bool:
        return self.numeric.is_stable

    @property
    def is_precise(self) -> bool:
        return self.numeric.is_precise

    @property
    def size(self) -> int:
        return len(self.offsets) + 1

    def fill(self, x: Array, out: Array) -> None:
        psi = evaluate(self.numeric, x[:, self.features.encoding.numeric]).T
        out[0] = 1
        np.subtract(self.features.crossed(psi, x), self.offsets[:, None], out=out[1:])

    def precisely(self, x: Array) -> dd.Pair:
        high, low = self.numeric.precisely(x[:, self.features.encoding.numeric])
        crossed = self.features.crossed
        shifted = crossed(high, x) - self.offsets[:, None]
        return np.vstack([high[0], shifted]), np.vstack([low[0], crossed(low, x)])

    def to_terms(self, convert: Convert) -> NDArray[Any]:
        T = self._within_groups(self.numeric.to_terms(convert), convert)
        shifted = np.flatnonzero(self.offsets) + 1  # each by 1
        T[0] += T[shifted].sum(axis=0)
        return T

    def from_terms(self) -> Array:
        inverse = self._within_groups(self.numeric.from_terms(), np.asarray)
        inverse[0, 1:] -= self.offsets
        return inverse

    def noise(self) -> Array:
        return self.numeric.noise()[self._js]

    @lazy
    def _js(self) -> list[int]:
        return [0, *(term.j for term in self.features.products)]

    def _within_groups(self, numeric: NDArray[Any], convert: Convert) -> NDArray[Any]:
        """The matrix that does to the terms of each group what `numeric` does to the basis's."""
        features = self.features
        groups = np.array([0, *(features.groups[term.levels] for term in features.products)])
        together = groups[:, None] == groups
        return np.where(together, numeric[np.ix_(self._js, self._js)], convert(np.zeros(1)))


StableBasis = NewtonProducts | Shifted | WithIndicators


def stable_basis_for(features: Features, x: Array) -> StableBasis:
    """ψ for these training inputs: products for a polynomial, and for any other basis its terms."""
    encoding = features.encoding
    intercept = encoding.intercept
    inputs = x[:, encoding.numeric] if encoding.columns.categories else x
    numeric: NewtonProducts | Shifted
    if (degree := _degree(features)) is None:
        offsets = features.numeric(inputs[:1])[0] * intercept
        for j, levels in features.products:
            if levels and j and Product(0, levels) not in features.products:
                offsets[j - 1] = 0  # no term could make up for it
        numeric = Shifted(features.numeric, offsets)
    elif degree:
        numeric = NewtonProducts.through(inputs, degree, intercept)
    else:
        numeric = NewtonProducts(*np.empty((2, inputs.shape[1], 0)))
    if not encoding.columns.categories:
        return numeric
    only_ones = np.eye(numeric.size, 1)
    return WithIndicators(numeric, features, features.crossed(only_ones, x[:1])[:, 0] * intercept)


def terms_as_they_are(features: Features) -> StableBasis:
    """The same forms with ψ = [1 φ]."""
    encoding = features.encoding
    numeric: NewtonProducts | Shifted
    if (degree := _degree(features)) is None:
        numeric = Shifted(features.numeric, np.zeros(features.numeric.size))
    else:
        nodes = np.zeros((len(encoding.numeric), degree))
        numeric = NewtonProducts(nodes, nodes + 1)
    if not encoding.columns.categories:
        return numeric
    return WithIndicators(numeric, features, np.zeros(len(features.products)))


def _degree(features: Features) -> int | None:
    """That of a polynomial basis; None for any other."""
    basis = features.basis
    if type(basis) is Linear or type(basis) is Polynomial:
        return basis.degree if features.encoding.numeric else 0
    return None


def evaluate(stable: StableBasis, x: Array) -> Array:
    """ψ(x), (m, size)."""
    columns = np.empty((stable.size, len(x)))
    stable.fill(x, columns)
    return columns.T


def _candidates(x: Array) -> Array:
    """A sample of each input that keeps its outliers: a stride, and the extremes of each block."""
    if len(x) <= 3 * _SAMPLE:
        return x
    starts = np.arange(0, len(x), len(x) // _SAMPLE)
    extremes = [[f.reduceat(column, starts) for column in x.T] for f in (np.minimum, np.maximum)]
    return np.vstack([x[starts], *(np.transpose(part) for part in extremes)])


@cache
def _positions(inputs: int, degree: int) -> dict[tuple[int, ...], int]:
    return {term: j for j, term in enumerate(monomials(inputs, degree))}


@cache
def _recipe(inputs: int, degree: int) -> tuple[tuple[int, int, int], ...]:
    position = _positions(inputs, degree)
    return tuple(
        (position[term[:-1]], term[-1], term.count(term[-1]) - 1) for term in position if term
    )


@cache
def _raising(inputs: int, degree: int, i: int) -> tuple[Indices, Indices]:
    """For each monomial below the top degree: its power of xᵢ, and where xᵢ times it stands."""
    position = _positions(inputs, degree)
    lower = monomials(inputs, degree - 1)
    raised = [position[tuple(sorted((*term, i)))] for term in lower]
    return np.array([term.count(i) for term in lower]), np.array(raised)


def _precise_bumps(bumps: Features, x: Array) -> dd.Pair:
    shift = dd.exact_sum(x.T[:, None, :], -bumps.constants["centres"][:, :, None])
    t = dd.clip(dd.divide(shift, dd.pair(bumps.constants["widths"][:, None, None])), 1e3)
    if type(bumps.basis) is Sigmoid:
        high, low = dd.divide(dd.pair(1.0), dd.add(dd.pair(1.0), dd.exp(dd.times(t, -1.0))))
    else:
        high, low = dd.exp(dd.times(dd.multiply(t, t), -0.5))
    return high.reshape(-1, len(x)), low.reshape(-1, len(x))
