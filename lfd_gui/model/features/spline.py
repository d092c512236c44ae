"""Natural cubic splines: cubics that meet smoothly at knots, and run straight beyond the last."""

import inspect
from collections.abc import Sequence
from typing import Annotated

import numpy as np

from lfd_gui.model.errors import MAX_TERMS
from lfd_gui.model.features.basis import Basis, Constants
from lfd_gui.model.parameters import Param
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.symbols import subscript

_KNOTS = Param(
    "Knots",
    "A natural cubic spline with so many inner knots, at quantiles of each input",
    subject="The number of knots",
    word="spline",
    control="knots",
    metavar="K",
    low=0,
    high=MAX_TERMS - 2,
    slider=(0, 20),
    usual=3,
    simplest="low",
)


def cardinal_splines(x: Array, knots: Array) -> Array:
    """At each x, the natural splines that are 1 at one knot after the first, and 0 at the rest."""
    gaps = np.diff(knots)
    piece = np.searchsorted(knots[1:-1], x)
    after = (x - knots[piece]) / gaps[piece]
    before = 1 - after

    # The slopes must agree at the inner knots, which decides the second derivatives there.
    h = gaps / gaps.sum()
    heights = np.eye(len(knots))[1:]
    joins = np.diag(2 * (h[:-1] + h[1:])) + np.diag(h[1:-1], 1) + np.diag(h[1:-1], -1)
    bends = np.zeros_like(heights)
    if len(knots) > 2:
        bends[:, 1:-1] = np.linalg.solve(joins, np.diff(np.diff(heights) / h).T).T

    splines = np.zeros((len(heights), len(x)))
    for share, knot in ((before, piece), (after, piece + 1)):
        inside = share.clip(0, 1)
        bulge = (inside * inside * inside - share) * h[piece] ** 2
        splines += share * heights.take(knot, axis=1) + bulge * bends.take(knot, axis=1)
    return splines.T


class Spline(Basis, frozen=True):
    """1, N₁ … N_{K+1} for each input: a natural cubic spline with K inner knots.

    Nⱼ is 1 at knot j and 0 at the others, so θⱼ is how far the curve there stands above its height
    at knot 0, the least x. Knots that coincide, where many rows share a value, count once.
    """

    title = "Spline"

    inner_knots: Annotated[int, _KNOTS]

    def size(self, inputs: int) -> int:
        return inputs * (self.inner_knots + 1)

    def constants(self, x: Array) -> Constants:
        count = self.inner_knots + 1
        places = np.arange(count + 1) * (len(x) - 1) / count  # exact where they are whole
        knots = np.array([np.interp(places, np.arange(len(x)), np.sort(each)) for each in x.T])
        is_constant = knots[:, -1] - knots[:, 0] < 1e-150
        knots[is_constant, -1] += np.maximum(1, np.abs(knots[is_constant, -1]))
        return {"knots": knots}

    def values(self, x: Array, constants: Constants) -> Array:
        pairs = zip(x.T, constants["knots"], strict=True)
        return np.vstack([cardinal_splines(each, np.unique(knots)).T for each, knots in pairs]).T

    def knots(self, constants: Constants, index: int) -> list[float]:
        return sorted(set(constants["knots"][index].tolist()))

    def labels(self, names: Sequence[str], constants: Constants) -> list[str]:
        return [f"N{subscript(j)}({names[i]})" for i, j in self._terms(constants)]

    def latex(self, symbols: Sequence[str], constants: Constants) -> list[str]:
        return [f"N_{{{j}}}({symbols[i]})" for i, j in self._terms(constants)]

    def key(self, names: Sequence[str], constants: Constants) -> str:
        places = (f"{name} = {self._listed(constants, i)}" for i, name in enumerate(names))
        meaning = "Nⱼ is the natural cubic spline that is 1 at knot j and 0 at the others"
        return f"{meaning}; knots 0, 1, … are at {' and '.join(places)}"

    def latex_key(self, symbols: Sequence[str], constants: Constants) -> str:
        places = (f"{symbol} = {self._listed(constants, i)}" for i, symbol in enumerate(symbols))
        meaning = r"N_j \text{ is the natural cubic spline that is 1 only at knot } j = 0, 1, \dots"
        return meaning + r" \text{ of } " + r";\ ".join(places)

    def details(self, constants: Constants) -> dict[str, Array]:
        return {"knot": np.concatenate([np.unique(each)[1:] for each in constants["knots"]])}

    def source(self) -> str:
        function = inspect.getsource(cardinal_splines).replace("Array", "np.ndarray")
        each = "cardinal_splines(column, np.unique(knots)) for column, knots in zip(x.T, KNOTS)"
        return f"{function}\nreturn np.hstack([{each}])"

    def phrase(self) -> str:
        return f"spline with {self.inner_knots} knot{'s' * (self.inner_knots != 1)}"

    def _terms(self, constants: Constants) -> list[tuple[int, int]]:
        """The input and the knot of each."""
        inputs = range(len(constants["knots"]))
        return [(i, j) for i in inputs for j in range(1, len(self.knots(constants, i)))]

    def _listed(self, constants: Constants, index: int) -> str:
        return ", ".join(f"{knot:.10g}" for knot in self.knots(constants, index))
