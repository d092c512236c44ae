"""Legendre polynomials, the basis in which Learning From Data regularises."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import numpy as np

from lfd_gui.model.features.basis import Basis, Constants
from lfd_gui.model.features.polynomial import DEGREE
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.symbols import every_digit, shifted, subscript

_DEGREE = replace(
    DEGREE,
    tip="Legendre polynomials up to this degree, of each input brought to [−1, 1]",
    word="legendre",
    metavar="Q",
)


class Legendre(Basis, frozen=True):
    """1, L₁(t) … L_Q(t) for each input, where t runs from −1 to 1 over the training inputs."""

    title = "Legendre"
    depends_on = "range"

    degree: Annotated[int, _DEGREE]

    def size(self, inputs: int) -> int:
        return inputs * self.degree

    def constants(self, x: Array) -> Constants:
        low, high = x.min(axis=0), x.max(axis=0)
        radii = (high - low) / 2
        return {"middles": (low + high) / 2, "radii": np.where(radii > 1e-150, radii, 1.0)}

    def values(self, x: Array, constants: Constants) -> Array:
        t = (x - constants["middles"]) / constants["radii"]
        each = np.polynomial.legendre.legvander(t, self.degree)
        return np.reshape(each[:, :, 1:], (len(x), self.size(x.shape[1])))

    def labels(self, names: Sequence[str], constants: Constants) -> list[str]:
        return [f"L{subscript(q)}({name})" for name in names for q in self._orders]

    def latex(self, symbols: Sequence[str], constants: Constants) -> list[str]:
        return [f"L_{{{q}}}({symbol})" for symbol in symbols for q in self._orders]

    def key(self, names: Sequence[str], constants: Constants) -> str:
        places = zip(names, constants["middles"], constants["radii"], strict=True)
        arguments = [f"{shifted(name, middle)}/{every_digit(r)}" for name, middle, r in places]
        return f"Lₙ is the Legendre polynomial of degree n in {' or '.join(arguments)}"

    def latex_key(self, symbols: Sequence[str], constants: Constants) -> str:
        places = zip(symbols, constants["middles"], constants["radii"], strict=True)
        return r",\ ".join(
            rf"L_n({symbol}) = P_n\left(\frac{{{symbol} {-middle:+.15g}}}{{{radius:.15g}}}\right)"
            for symbol, middle, radius in places
        )

    def source(self) -> str:
        return (
            f"each = np.polynomial.legendre.legvander((x - MIDDLES) / RADII, {self.degree})\n"
            f"return each[:, :, 1:].reshape(len(x), x.shape[1] * {self.degree})"
        )

    def phrase(self) -> str:
        return f"Legendre degree {self.degree}"

    @property
    def _orders(self) -> range:
        return range(1, self.degree + 1)
