"""What a loss is asked to minimise, and what it answers."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.parameters import Member
from lfd_gui.model.support.arrays import Array, Mask


class Pointwise(Member, frozen=True):
    """All that a search needs of a loss, at each signal z and output y."""

    def value(self, z: Array, y: Array) -> Array:
        raise NotImplementedError

    def derivative(self, z: Array, y: Array) -> Array:
        """∂ℓ/∂z."""
        raise NotImplementedError

    def curvature(self, z: Array, y: Array) -> Array:
        """∂²ℓ/∂z²."""
        raise NotImplementedError


class System(NamedTuple):
    """Σᵢ ℓ((Xθ)ᵢ, yᵢ) + ½‖Pθ‖² + Σⱼ lassoⱼ|θⱼ|, with a row of P for each weight under ridge.

    Without a lasso, X above P has independent columns.
    """

    X: Array  # (m, p)
    y: Array  # (m, k), or (m,) for one output
    P: Array  # (r, p)
    lasso: Array  # (p,)

    def of_output(self, output: int) -> "System":
        return self._replace(y=self.y[:, output])

    def of_weights(self, kept: Mask) -> "System":
        P = self.P[:, kept]
        return System(self.X[:, kept], self.y, P[P.any(axis=1)], self.lasso[kept])

    @property
    def only_penalised(self) -> Mask:
        """The weights that the ridge alone decides, each by itself, as their terms are all 0."""
        shared = self.P[np.count_nonzero(self.P, axis=1) > 1]
        found: Mask = self.P.any(axis=0) & ~shared.any(axis=0) & ~self.X.any(axis=0)
        return found

    @property
    def has_free_weight(self) -> bool:
        return len(self.P) < len(self.lasso) and not self.lasso.all()


class Minimum(NamedTuple):
    """Where none `exists`, θ is a finite stand-in."""

    theta: Array  # (p, k), or (p,) for one output
    exists: bool = True
    slopes: Array | None = None  # ℓ′ at each point, from a search that knows it in a corner

    @classmethod
    def side_by_side(cls, each: list["Minimum"]) -> "Minimum":
        theta = np.transpose([one.theta for one in each])
        slopes = [one.slopes for one in each if one.slopes is not None]
        known = np.transpose(slopes) if len(slopes) == len(each) else None
        return cls(theta, all(one.exists for one in each), known)
