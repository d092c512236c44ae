"""What a loss is: the price ℓ(z, y) of the signal z = θᵀφ(x) at a point whose output is y."""

from typing import ClassVar, Self

import numpy as np

from lfd_gui.model.lasso import proximal_newton
from lfd_gui.model.losses.optimum import newton_near, newton_optimum
from lfd_gui.model.parameters import Member, Task
from lfd_gui.model.penalties import Penalty
from lfd_gui.model.support.arrays import Array


class Loss(Member, frozen=True):
    """A subclass gives `value`, `derivative` and `curvature`, entry by entry. It must be convex."""

    task: ClassVar[Task] = "curve"
    formula: ClassVar[str]  # ℓ in LaTeX, with r for z − y
    derivative_formula: ClassVar[str] = r"\ell'(z_i, y_i)"
    prediction_formula: ClassVar[str] = "{}"  # `predict` in LaTeX, around the signal
    prediction_text: ClassVar[str] = "{}"  # the same in plain text
    prediction_source: ClassVar[str] = "{}"  # and in an exported script
    weight_formula: ClassVar[str] = ""  # `point_weights` in LaTeX, for a loss that resists outliers
    halved: ClassVar[bool] = False  # whether it holds a ½ that the `mean` cost doubles away
    gaussian: ClassVar[bool] = False  # whether it is least squares, with all that follows
    likelihood: ClassVar[bool] = False  # whether Σℓ is −log L, with no noise level to estimate
    gives_probability: ClassVar[bool] = False  # whether σ(z) is that of the class +1
    smooth: ClassVar[bool] = True  # whether it has no corner

    def value(self, z: Array, y: Array) -> Array:
        raise NotImplementedError

    def derivative(self, z: Array, y: Array) -> Array:
        """∂ℓ/∂z."""
        raise NotImplementedError

    def curvature(self, z: Array, y: Array) -> Array:
        """∂²ℓ/∂z²."""
        raise NotImplementedError

    def point_weights(self, z: Array, y: Array) -> Array:
        """Weights (m, k), at most 1, with which least squares would give the optimum's signal z."""
        return np.ones_like(z)

    def predict(self, z: Array) -> Array:
        """h, in the units of y, before any sign is taken."""
        return z

    @classmethod
    def predicts_signal(cls) -> bool:
        """Whether h is just z, so that the weighted terms add up to it."""
        return cls.predict is Loss.predict

    def steepest(self, y: Array) -> float:
        """The greatest curvature that a descent will meet, which sets its safe rate."""
        return float(np.max(self.curvature(y, y)))

    def check(self, y: Array) -> None:
        """Raise an InputError unless it can judge these outputs."""

    def suited_to(self, Q: Array, y: Array, guess: Array | None = None) -> Self:
        """This loss with a value for each parameter that was left blank.

        Q (m, rank) has orthonormal columns that span those of X. `guess` (m, k) is a signal that
        is likely to be near the optimum's.
        """
        return self

    def minimise(self, A: Array, y: Array, P: Array) -> tuple[Array, bool]:
        """The u that minimises Σ ℓ(Au, y) + ½‖Pu‖² for one output y (m,), and whether there is one.

        A above P has orthonormal columns. Where there is no optimum, u is a finite stand-in.
        """
        return newton_optimum(self, A, y, P)

    def minimise_near(self, A: Array, y: Array, P: Array, u: Array) -> Array | None:
        """The same optimum in a few steps from a u close by; None leaves it to `minimise`."""
        return newton_near(self, A, y, P, u) if self.smooth else None

    def best_constant(self, y: Array) -> tuple[float, bool]:
        """The best signal for y (m,) that is the same at every point, and whether there is one."""
        size = len(y) ** 0.5
        u, exists = self.minimise(np.full((len(y), 1), 1 / size), y, np.empty((0, 1)))
        return float(u[0]) / size, exists

    def minimise_with_lasso(self, X: Array, y: Array, penalty: Penalty) -> tuple[Array, bool]:
        """`minimise` on the scaled weights themselves, since it is those that a lasso sets to 0."""
        return proximal_newton(self, X, y, penalty)

    def has_escaped(self, z: Array, y: Array) -> bool:
        """Whether these signals already prove that Σℓ has no optimum, and can stand in for one."""
        return False

    def why_no_optimum(self, y: Array) -> str:
        """The cause and the way out, for when `minimise` finds none."""
        return "No optimum exists: the cost falls for ever as ‖θ‖ grows."
