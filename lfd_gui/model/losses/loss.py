"""What a loss is: the price ℓ(z, y) of the signal z = θᵀφ(x) at a point whose output is y."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

import numpy as np

from lfd_gui.model.data.tasks import CURVE, Task
from lfd_gui.model.errors import InputError
from lfd_gui.model.losses.newton import newton
from lfd_gui.model.losses.optimality import is_optimal
from lfd_gui.model.losses.system import Minimum, Pointwise, System
from lfd_gui.model.support.arrays import Array, Mask
from lfd_gui.model.support.progress import stage


class Link(NamedTuple):
    """How the signal z gives the probability of the class +1."""

    probability: Callable[[Array], Array]
    signal: Callable[[float], float]  # the inverse
    symbol: str
    text: str  # what the symbol stands for
    latex: str
    source: str  # in an exported script


class Loss(Pointwise, frozen=True):
    """A subclass gives `value`, `derivative` and `curvature` at signals z and outputs y, (m, k).

    It must be convex. Whatever its search finds is tested, so it is solved rightly or refused.
    """

    tasks: ClassVar[tuple[Task, ...]] = (CURVE,)
    formula: ClassVar[str]  # ℓ in LaTeX, with r for z − y
    derivative_formula: ClassVar[str] = r"\ell'(z_i, y_i)"
    prediction_formula: ClassVar[str] = "{}"  # `predict` in LaTeX, around the signal
    prediction_text: ClassVar[str] = "{}"  # the same in plain text
    prediction_source: ClassVar[str] = "{}"  # and in an exported script
    weight_formula: ClassVar[str] = ""  # `point_weights` in LaTeX, for a loss that resists outliers
    slope_names: ClassVar[tuple[str, str]] = "ℓ′", "slope of ℓ"  # in symbols and in words
    mean_symbol: ClassVar[str] = "E"  # for its mean over the points, less the `coefficient`
    coefficient: ClassVar[float] = 1.0  # a ½ in its formula, which the `mean` cost divides away
    when_costless: ClassVar[str] = ""  # what to say if J is 0 at the optimum
    on_margins: ClassVar[str] = "The squared loss would charge up to {squared} for one point."
    link: ClassVar[Link | None] = None
    dispersion: ClassVar[float | None] = None  # Var(y)/ℓ″, where Σℓ is −log L and that is known
    gaussian: ClassVar[bool] = False  # whether it is least squares, with all that follows
    longest_move: ClassVar[float] = np.inf  # of the signal, past which ℓ is no guide to itself
    smooth: ClassVar[bool] = True  # whether it has no corner

    def log_probability(self, z: Array, y: Array) -> Array:
        """ln P(y | z), for a loss that is a `likelihood`."""
        return -self.value(z, y)

    def for_task(self, task: Task) -> "Loss":
        """The loss that this one means in a task."""
        return self

    def class_probabilities(self, z: Array) -> Array | None:
        """Those of many classes, from a signal for each. None if the loss gives none."""
        if not self.link:
            return None
        each = self.link.probability(z) + np.finfo(float).tiny
        return np.asarray(each / each.sum(axis=-1, keepdims=True))

    def coupled_hessian(self, system: System, theta: Array) -> Array | None:
        """That of all the weights, output by output, (kp, kp). None if the outputs stand apart."""
        return None

    def without_drift(self, weights: Array, free: Mask) -> Array:
        """Weights (k, p, n), less any change in the `free` ones that the loss cannot see."""
        return weights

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

    def suited_to(self, X: Array, y: Array, guess: Array | None = None) -> "Loss":
        """This loss with a value for each blank parameter; an InputError if it cannot judge y.

        X (m, rank) has independent columns that span the terms. `guess` (m, k) is a signal that
        is likely to be near the optimum's.
        """
        return self

    def of_output(self, output: int) -> "Loss":
        """The loss of one column of y, which may have parameters of its own."""
        return self

    def alone(self, output: int, z: Array, y: Array) -> tuple[Array | float, Array]:
        """What `of_output` adds to its signal while the others stand at z, and its y."""
        return 0.0, y[:, [output]]

    def minimise(self, system: System) -> Minimum:
        """The minimum for all the outputs, which has passed its test; otherwise an InputError."""
        used = ~system.only_penalised
        if used.all() or not used.any():
            return self.tested(system, self.search(system))
        # The others are exactly 0. A search would leave rounding there, which nothing balances.
        found = self.minimise(system.of_weights(used))
        theta = np.zeros((len(used), found.theta.shape[1]))
        theta[used] = found.theta
        return found._replace(theta=theta)

    def tested(self, system: System, found: Minimum | None) -> Minimum:
        if not found or (found.exists and not is_optimal(self, system, found)):
            raise InputError(
                f"The optimum of {self.noun} was not found. Try scaling, fewer terms or some ridge."
            )
        return found

    def search(self, system: System) -> Minimum | None:
        """An output at a time. A loss that couples them needs a search of its own."""
        outputs = system.y.shape[1]
        if outputs > 1 and self._couples_outputs(system.y[:1]):
            return None
        each = []
        for output in range(outputs):
            with stage(output, outputs):
                if not (found := self.of_output(output).search_one(system.of_output(output))):
                    return None
            each.append(found)
        return Minimum.side_by_side(each)

    def search_one(self, system: System) -> Minimum | None:
        """Newton's method, which a loss with corners replaces. None gives up."""
        return newton(self, system, np.zeros(len(system.lasso)), steps=100)

    def _couples_outputs(self, y: Array) -> bool:
        """Whether the slope of the first output changes with the signals of the others."""
        z = np.zeros(y.shape)
        moved = z + (np.arange(y.shape[1]) > 0)
        return bool(self.derivative(z, y)[0, 0] != self.derivative(moved, y)[0, 0])

    def why_no_optimum(self, y: Array) -> str:
        """The cause and the way out, for when `minimise` finds none."""
        return "No optimum exists: the cost falls for ever as ‖θ‖ grows."
