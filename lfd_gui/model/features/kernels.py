"""Kernels: the product φ(x)ᵀφ(x′) of terms that are never written out."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np

from lfd_gui.model.errors import MAX_DEGREE
from lfd_gui.model.parameters import Member, Param
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array, squared_distances
from lfd_gui.model.support.number_text import number
from lfd_gui.model.support.progress import chunks

_Q = Param(
    "Q",
    "The degree Q of the SVM’s polynomial kernel (1 + xᵀx′)^Q",
    title="Kernel degree Q",
    word="poly_kernel",
    metavar="Q",
    low=1,
    high=MAX_DEGREE,
    slider=(1, 10),
    usual=2,
    simplest="low",
)
_GAMMA = Param(
    "γ",
    "γ in the SVM’s RBF kernel exp(−γ‖x − x′‖²): the larger, the shorter each point’s reach",
    title="Kernel γ",
    word="rbf_kernel",
    metavar="GAMMA",
    low=1e-100,
    slider=(0.1, 1000),
    unit="1/x²",
    usual=4.0,
    simplest="low",
)


class Kernel(Member, frozen=True):
    def __call__(self, a: Array, b: Array) -> Array:
        """K between each row of a (q, n) and each row of b (m, n): (q, m)."""
        raise NotImplementedError

    def diagonal(self, x: Array) -> Array:
        """K of each row with itself."""
        raise NotImplementedError

    def latex(self) -> str:
        raise NotImplementedError

    source: ClassVar[str]  # K of the rows `x` and one support vector `v`, in an exported script

    def phrase(self) -> str:
        param = self.leading()
        assert param
        return f"{self.noun}, {param.label} = {number(self.get(param.name))}"


class PolynomialKernel(Kernel, frozen=True, tag="polynomial"):
    """(1 + xᵀx′)^Q: every product of up to Q inputs."""

    title = "Polynomial"
    noun = "polynomial kernel"
    source = "(1 + x @ v) ** Q"

    Q: Annotated[int, _Q]

    def __call__(self, a: Array, b: Array) -> Array:
        base = 1 + a @ b.T
        power = base.copy()
        for _ in range(self.Q - 1):  # many times quicker than numpy's power
            power *= base
        return power

    def diagonal(self, x: Array) -> Array:
        return np.asarray((1 + np.sum(x * x, axis=1)) ** self.Q)

    def latex(self) -> str:
        return rf"(1 + x^{{\top}} x')^{{{self.Q}}}"


class RBFKernel(Kernel, frozen=True, tag="rbf"):
    """exp(−γ‖x − x′‖²): a bump on each support vector."""

    title = "RBF"
    noun = "RBF kernel"
    source = "np.exp(-GAMMA * np.sum((x - v) ** 2, axis=1))"

    gamma: Annotated[float, _GAMMA]

    def __call__(self, a: Array, b: Array) -> Array:
        exponent = squared_distances(a, b)
        exponent *= -self.gamma
        return np.exp(exponent, out=exponent)

    def diagonal(self, x: Array) -> Array:
        return np.ones(len(x))

    def latex(self) -> str:
        return rf"\exp(-{self.gamma!r} \, \|x - x'\|^{{2}})"


KERNELS: tuple[type[Kernel], ...] = (PolynomialKernel, RBFKernel)


@dataclass(frozen=True, eq=False)
class Expansion:
    """z(x) = Σᵢ αᵢyᵢ K(xᵢ, x) + b over the support vectors, each input as (x − shift)/spread."""

    kernel: PolynomialKernel | RBFKernel
    vectors: Array  # (s, n), in original units
    coefficients: Array  # αᵢyᵢ, (s, k): a column for each signal
    b: Array  # (k,)
    shift: Array
    spread: Array

    @np.errstate(over="ignore", invalid="ignore")
    def __call__(self, x: Array) -> Array:
        """(q, n) → (q, k)."""
        vectors = (self.vectors - self.shift) / self.spread
        z = np.tile(self.b, (len(x), 1))
        for rows in chunks(len(x), 1 + BLOCK_CELLS // (1 + len(vectors))):
            scaled = (x[rows] - self.shift) / self.spread
            z[rows] += self.kernel(scaled, vectors) @ self.coefficients
        return z
