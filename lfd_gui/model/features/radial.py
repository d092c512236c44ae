"""Radial terms: a bump over all the inputs at each of K centres, which k-means finds."""

from collections.abc import Sequence
from math import floor, log10
from typing import Annotated

import numpy as np

from lfd_gui.model.errors import MAX_TERMS
from lfd_gui.model.features.basis import Basis, Constants
from lfd_gui.model.parameters import Param
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array, squared_distances
from lfd_gui.model.support.progress import report
from lfd_gui.model.support.symbols import every_digit, shifted, subscript

_CENTRES = Param(
    "Centres",
    "How many radial terms exp(−γ‖x − μ‖²), at centres μ that k-means finds from the seed",
    subject="The number of centres",
    word="radial",
    control="centres",
    metavar="K",
    low=1,
    high=MAX_TERMS - 1,
    slider=(1, 25),
    usual=9,
    simplest="low",
)
_GAMMA = Param(
    "γ",
    "γ = 1/2σ² of the radial terms. Left out, σ follows the spacing of the centres.",
    title="Radial γ",
    low=1e-100,
    slider=(0.1, 1000),
    unit="1/x²",
    simplest="low",
)
_MOST_ROUNDS = 300
_MOST_STARTS = 20


class Radial(Basis, frozen=True):
    """1, exp(−γ‖x − μₖ‖²), at centres μₖ that Lloyd's algorithm finds.

    The constants are `centres` (K, n) and `gamma` (1,). The settings make `draw` their seed.
    """

    title = "Radial"

    centres: Annotated[int, _CENTRES]
    gamma: Annotated[float | None, _GAMMA] = None
    draw: int = 0

    def size(self, inputs: int) -> int:
        return self.centres

    def constants(self, x: Array) -> Constants:
        centres = k_means(x, self.centres, np.random.default_rng(self.draw))
        # σ is the side of a box of which K would fill the range of the inputs.
        sigma = float(np.linalg.norm(np.ptp(x, axis=0))) / len(centres) ** (1 / x.shape[1])
        automatic = x.shape[1] / (2 * sigma**2) if sigma > 1e-100 else 1.0
        return {"centres": centres, "gamma": np.array([self.gamma or automatic])}

    @np.errstate(over="ignore")
    def values(self, x: Array, constants: Constants) -> Array:
        return np.exp(-float(constants["gamma"][0]) * squared_distances(x, constants["centres"]))

    def labels(self, names: Sequence[str], constants: Constants) -> list[str]:
        return [f"near(μ{subscript(k + 1)})" for k in range(len(constants["centres"]))]

    def key(self, names: Sequence[str], constants: Constants) -> str:
        return "The centres are those of k-means"

    def factors(self, names: Sequence[str], constants: Constants) -> list[str]:
        gamma = every_digit(constants["gamma"][0])
        squares = (
            " + ".join(f"{shifted(name, at)}²" for name, at in zip(names, centre, strict=True))
            for centre in constants["centres"]
        )
        return [f"exp(−{gamma}·({each}))" for each in squares]

    def rounded(self, constants: Constants, digits: int) -> Constants:
        gamma = float(constants["gamma"][0])
        centres = constants["centres"].round(digits - 1 - floor(log10(gamma**-0.5)))
        return {"centres": centres, "gamma": np.array([float(f"{gamma:.{digits}g}")])}

    def latex(self, symbols: Sequence[str], constants: Constants) -> list[str]:
        gamma = constants["gamma"][0]
        squares = (
            " + ".join(f"({x} {-at:+.15g})^{{2}}" for x, at in zip(symbols, centre, strict=True))
            for centre in constants["centres"]
        )
        return [rf"\exp\left(-{gamma:.15g} \left({each}\right)\right)" for each in squares]

    def source(self) -> str:
        return "return np.exp(-GAMMA * np.sum((x[:, None, :] - CENTRES) ** 2, axis=2))"

    def phrase(self) -> str:
        return f"{self.centres} radial term{'s' * (self.centres > 1)}"

    def details(self, constants: Constants) -> dict[str, Array]:
        centres = constants["centres"]
        places = {f"centre {index + 1}": each for index, each in enumerate(centres.T)}
        return places | {"gamma": np.repeat(constants["gamma"], len(centres))}

    def automatic(self, constants: Constants) -> dict[str, float]:
        return {"gamma": float(constants["gamma"][0])}

    def reach(self, constants: Constants) -> tuple[Array, float] | None:
        return constants["centres"], float(2 * constants["gamma"][0]) ** -0.5


def k_means(x: Array, count: int, random: np.random.Generator) -> Array:
    """Lloyd's algorithm from distinct points, begun again if a cluster empties: (K, n).

    With no more than K distinct points, each is a centre.
    """
    distinct = x[np.sort(np.unique(x, axis=0, return_index=True)[1])]
    if len(distinct) <= count:
        return distinct
    for _ in range(_MOST_STARTS):
        centres = distinct[random.choice(len(distinct), count, replace=False)]
        for done in range(_MOST_ROUNDS):
            report(done / (done + 20))
            parts = np.array_split(x, 1 + len(x) * count // BLOCK_CELLS)
            nearest = np.concatenate([squared_distances(p, centres).argmin(axis=1) for p in parts])
            sizes = np.bincount(nearest, minlength=count)
            if not sizes.all():
                break
            means = np.transpose([np.bincount(nearest, column) / sizes for column in x.T])
            if (means == centres).all():
                break
            centres = means
        if sizes.all():
            break
    return centres
