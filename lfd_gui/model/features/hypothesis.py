"""One function h, which is what a set of weights means."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from lfd_gui.model.features.features import Features
from lfd_gui.model.support.arrays import Array


class Response(Protocol):
    """How a signal becomes h, which the settings know."""

    @property
    def threshold_signal(self) -> float | None:
        """Where σ(z) is a probability, the z at which it meets the threshold."""

    def respond(self, z: Array) -> Array: ...

    def expected(self, h: Array) -> Array: ...


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """h(x) = respond(θᵀφ(x)). The weights are (p, k): θ in original units, and `scaled`."""

    features: Features
    theta: Array
    scaled: Array
    response: Response

    @property
    def threshold_signal(self) -> float | None:
        return self.response.threshold_signal

    @np.errstate(over="ignore", invalid="ignore")
    def __call__(self, x: Array) -> Array:
        """h at each row of x, (m, k), before any sign is taken: for classes, 0 on the boundary."""
        return self.response.respond(self.signal(x))

    @np.errstate(over="ignore", invalid="ignore")
    def signal(self, x: Array) -> Array:
        """z = θᵀφ(x) at each row of x, (m, k); not finite where a term is undefined."""
        return self.features(x) @ self.theta
