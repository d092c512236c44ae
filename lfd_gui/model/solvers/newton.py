"""Newton's method."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.objective import Objective
from lfd_gui.model.solvers.run import Step
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.solver import EPSILON, NO_LASSO, Solver
from lfd_gui.model.solvers.taken_apart import Part
from lfd_gui.model.support.arrays import Array

_FLAT = 1e-15  # of the greatest curvature
_ROUNDING = 1e-15


class Newton(Solver, frozen=True, kw_only=True):
    """Each step goes to the bottom of the quadratic that matches J: θ ← θ − H†∇J(θ)."""

    title = "Newton"
    noun = "Newton’s method"
    rule = r"\theta \leftarrow \theta - H^\dagger \nabla J(\theta)"
    gloss = "A move that would raise J is halved until it does not."
    parts = {  # noqa: RUF012
        "gradient": Part("∇J", r"\nabla J"),
        "move": Part("−H†∇J", r"-H^\dagger \nabla J", moves=True),
    }

    epsilon: Annotated[float | None, EPSILON] = None

    def iterate(self, J: Objective, theta: Array, schedule: Schedule) -> Iterator[Step]:
        while True:
            gradient = J.gradient(theta)
            if (H := J.coupled_hessian(theta)) is None:
                move = -_divided(gradient, J.hessian(theta))
            else:
                move = -_divided(gradient.T.reshape(-1, 1), H[None]).reshape(theta.T.shape).T
            if not np.vdot(move, gradient) < 0:  # not downhill, as at a saddle
                move = -gradient
            move = halved_while_rising(J, theta, move)
            yield Step(theta, gradient=gradient, move=move)
            if np.array_equal(theta + move, theta):
                return
            theta = theta + move

    def bowl(self, J: Objective, theta: Array) -> Array:
        return J.hessian(theta)

    def refusal(self, loss: Loss, lasso: float) -> str:
        if not loss.smooth:
            return f"Newton’s method needs curvature, which {loss.noun} lacks. Use batch."
        return f"Newton’s method {NO_LASSO}" if lasso else ""


def halved_while_rising(J: Objective, theta: Array, move: Array) -> Array:
    """The move, or the first of its halves that does not raise J."""
    if not np.isfinite(move).all():
        return move
    cost = J.value(theta)
    while move.any() and not J.value(theta + move) <= cost + _ROUNDING * abs(cost):
        move = move / 2
    return move


def _divided(gradient: Array, hessians: Array) -> Array:
    """H†g for each output."""
    if not np.isfinite(hessians).all():
        return np.zeros_like(gradient)
    answer = np.empty_like(gradient)
    for output, H in enumerate(hessians):
        # Terms of very different sizes would make H look singular when it is not.
        sizes = np.sqrt(np.abs(H.diagonal()))
        sizes[sizes == 0] = 1
        curvatures, directions = np.linalg.eigh(H / sizes / sizes[:, None])
        steepness = np.abs(curvatures)
        curvatures[steepness <= _FLAT * len(H) * steepness.max()] = np.inf
        along = directions.T @ (gradient[:, output] / sizes) / curvatures
        answer[:, output] = directions @ along / sizes
    return answer
