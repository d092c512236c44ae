"""The support vector machine: minimise J = ½‖w‖² + C Σᵢ max(0, 1 − yᵢ(wᵀφ(xᵢ) + b))."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Annotated, Self

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import MANY_CLASSES, TWO_CLASSES
from lfd_gui.model.errors import MAX_KERNEL_ROWS, InputError
from lfd_gui.model.features.design import Design
from lfd_gui.model.features.features import Features
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.features.kernels import Expansion, Kernel, PolynomialKernel, RBFKernel
from lfd_gui.model.losses.hinge import Hinge
from lfd_gui.model.losses.system import System
from lfd_gui.model.methods.dual import Gram, Start, maximise
from lfd_gui.model.methods.fit import Fit, Method
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.methods.margins import Margins
from lfd_gui.model.parameters import Param, changed
from lfd_gui.model.problem import Problem
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers.procedure import Direct
from lfd_gui.model.support.arrays import Array, Mask, lazy
from lfd_gui.model.support.number_text import number

Starter = Callable[[Gram, Array, float], Start | None]  # from K, y and C, one near the optimum

_C = Param(
    "C",
    "The SVM’s price C of a point inside the margin. At inf none may be: the hard margin.",
    word="svm",
    metavar="C",
    low=1e-100,
    high=np.inf,
    slider=(1e-3, 1e4),
    usual=1.0,
    simplest="low",
)
_STAND_IN = 1e4  # C, where K is at most 1
_MOST_COMPARED = 500  # points on the edge


class SVM(Method, frozen=True):
    """The support vector machine: the boundary with the widest margin.

    `C` is the price of a point inside it, and may be infinite. Many classes go one against all.
    """

    title = "SVM"
    noun = "the SVM"
    tasks = (TWO_CLASSES, MANY_CLASSES)
    own_loss = Hinge()
    unfinished = "samples have no hard margin; each counts with a soft one."
    why_no_descent = (
        "The SVM is solved exactly, through its dual: see Derivation. "
        "With no kernel, Space descends the same cost."
    )

    C: Annotated[float, _C]
    kernel: PolynomialKernel | RBFKernel | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.kernel, Kernel | None):
            raise InputError(f"{self.kernel!r} is not a kernel, such as RBFKernel(gamma=1).")

    @property
    def has_weights(self) -> bool:
        return self.kernel is None

    @property
    def canvas_hint(self) -> str:
        return "Only the ringed points hold the boundary." if self.kernel else ""

    def fit(self, sample: Sample, settings: Settings) -> "SVMFit | KernelFit":
        return KernelFit(sample, settings) if self.kernel else SVMFit(sample, settings)

    def ignores(self) -> dict[str, str]:
        names = "loss", "intercept", "ridge", "lasso", "penalize_intercept", "cost"
        ignored = dict.fromkeys(names, "on the SVM, whose cost C alone decides")
        return ignored | ({"basis": "with a kernel, which takes its place"} if self.kernel else {})

    def can_fit(self, y: Array) -> Mask:
        return np.asarray(y.min(axis=1) < y.max(axis=1))

    def same_cost(self) -> dict[str, object]:
        """J is C times the hinge's cost at λ = 1/C."""
        return {"ridge": 1 / self.C, "lasso": 0.0, "intercept": True, "penalize_intercept": False}


class SupportVectorFit(Fit):
    """What the two forms of the SVM share."""

    _starter: Starter | None = None

    def setting_out_from(self, starter: Starter) -> Self:
        """The same fit, found sooner."""
        fit = type(self)(self.sample, self.settings)
        fit._starter = starter
        return fit

    @property
    def gram(self) -> Gram:
        raise NotImplementedError

    @lazy
    def margins(self) -> Margins:
        return self._solved[0]

    @property
    def why_no_optimum(self) -> str | None:
        if self.margins.exists:
            return None
        return (
            "The classes overlap, to within rounding, so no hard margin exists. "
            f"A soft one with C = {number(self.margins.C)} stands in."
        )

    @lazy
    def remarks(self) -> list[str]:
        found = self.margins
        y = self.sample.y
        if y.min() == y.max():
            return []
        if not found.squared_length:
            return [
                "The optimum is w = 0: no boundary pays for itself, so every point gets the same "
                "signal. Other α would do as well."
            ]
        edge = self.gram.x[found.on_edge[:_MOST_COMPARED]]
        block = self.gram.kernel(edge, edge)
        is_free = (found.alpha > 0) & (found.alpha < found.C)
        if is_free.any() and np.linalg.matrix_rank(block + block.max(initial=0)) < len(edge):
            return ["The points on the margin are not independent, so other α may give the same w."]
        return []

    @lazy
    def _solved(self) -> tuple[Margins, Array | None]:
        """With the weights, if the search went by them and not by α."""
        C = float(self.settings.solver.get("C"))
        if found := self._certified(C):
            return found
        if np.inf == C:
            soft = 10.0 ** np.round(np.log10(_STAND_IN / (self.gram.diagonal.max() or 1.0)))
            if found := self._certified(float(soft)):
                return replace(found[0], exists=False), found[1]
        raise InputError(
            "Rounding hides the SVM’s optimum: its duality gap would not close. "
            "Try scaling, a smaller C or a lower degree."
        )

    def _certified(self, C: float) -> tuple[Margins, Array | None] | None:
        start = self._starter(self.gram, self.sample.y[:, 0], C) if self._starter else None
        return next((each for each in self._attempts(C, start) if each[0].is_certified), None)

    def _attempts(self, C: float, start: Start | None) -> Iterator[tuple[Margins, Array | None]]:
        y = self.sample.y[:, 0]
        if found := maximise(self.gram, y, C, start or Start(np.zeros(len(y)))):
            yield Margins.of_dual(C, y, *found, self.gram.blur(found[0])), None


class SVMFit(SupportVectorFit, LinearFit):
    """With the terms written out, θ is b and then w."""

    why_no_steps = "The SVM needs no steps.\nPress Space to watch descent on the same cost."
    why_not_descended = "The SVM is solved exactly. Press Space to descend the hinge loss instead."
    why_not_likeliest = "the SVM’s weights widen a margin, and are no model of chance"

    @lazy
    def problem(self) -> Problem:
        sample = self.sample
        ridge = 1 / min(self.settings.solver.get("C"), 1e12)
        settings = changed(self.settings, solver=Direct(), ridge=ridge)
        features = Features.placed_on(sample.x, self.encoding)
        return Problem(sample, settings, Design(features, sample.x, sample.y))

    @lazy
    def gram(self) -> Gram:
        """b takes up any shift of the terms, and centred ones round least."""
        terms = self.problem.X[:, 1:] - self._centre
        return Gram(terms, lambda a, b: a @ b.T, np.sum(terms * terms, axis=1))

    @lazy
    def margins(self) -> Margins:
        return replace(self._solved[0], b=float(self.hypothesis.scaled[0, 0]))

    @lazy
    def hypothesis(self) -> Hypothesis:
        found, w = self._solved
        if w is None:
            w = (found.alpha * self.sample.y[:, 0]) @ self.gram.x * bool(found.squared_length)
        return self.with_weights(np.append(found.b - self._centre @ w, w)[:, None] + 0.0)

    @property
    def solution(self) -> Hypothesis:
        return self.hypothesis

    @property
    def has_optimum(self) -> bool:
        return self.margins.exists

    @property
    def solution_is_optimum(self) -> bool:
        return False

    @property
    def condition(self) -> float:
        return 1.0  # the duality gap vouches for it

    def cost_of(self, h: Hypothesis) -> float:
        length = float(np.sum(h.scaled[1:] ** 2)) / 2
        C = self.margins.C
        return length if np.isinf(C) else length + C * self.problem.summed_loss(h)

    @lazy
    def _centre(self) -> Array:
        return np.asarray(self.problem.X[:, 1:].mean(axis=0))

    def _attempts(self, C: float, start: Start | None) -> Iterator[tuple[Margins, Array | None]]:
        """The hinge's search takes any units in its stride, but has no start and no hard margin."""
        if start is None and np.inf > C:
            yield from self._by_hinge(C)
            yield from super()._attempts(C, start)
            return
        yield from super()._attempts(C, start)
        if np.inf > C:
            yield from self._by_hinge(C)

    def _by_hinge(self, C: float) -> Iterator[tuple[Margins, Array]]:
        terms = self.gram.x
        y = self.sample.y[:, 0]
        X = np.column_stack([np.ones(len(y)), terms])
        P = np.eye(X.shape[1])[1:] / C**0.5
        found = Hinge().search_one(System(X, y, P, np.zeros(X.shape[1])))
        if not found or found.slopes is None or y.min() == y.max():
            return
        # A point's α is C times the slope of its loss.
        alpha = -C * y * found.slopes
        w = found.theta[1:] * (np.abs(terms @ found.theta[1:]).max() > 1e-10)
        margins = y * (found.theta[0] + terms @ w)
        alpha[(margins > 1 + 1e-7) | (alpha < 1e-7 * alpha.max())] = 0
        alpha[(margins < 1 - 1e-7) | (alpha > C * (1 - 1e-9))] = C
        if abs(alpha @ y) <= 1e-8 * alpha.sum():
            dual = float(alpha.sum() - np.sum(((alpha * y) @ terms) ** 2) / 2)
            yield Margins(C, alpha, margins, float(found.theta[0]), float(w @ w), dual), w


class ExpansionFit(Fit):
    """The support vectors are the model."""

    why_no_weights = "with a kernel, the model is its support vectors"
    why_no_noise = "The SVM widens a margin, and is no model of noise."

    @property
    def solution_name(self) -> str:
        return "stand-in" if self.why_no_optimum else "support vectors"


class KernelFit(SupportVectorFit, ExpansionFit):
    why_no_steps = "The SVM needs no steps.\nWorking shows its dual and its support vectors."

    def __init__(self, sample: Sample, settings: Settings) -> None:
        super().__init__(sample, settings)
        if categories := sample.columns.categories:
            raise InputError(
                f"A kernel’s inputs must be numbers, and “{categories[0].name}” is a category. "
                "Leave it out, or use the SVM with no kernel."
            )
        if sample.rows > MAX_KERNEL_ROWS:
            raise InputError(
                f"A kernel takes at most {MAX_KERNEL_ROWS:,} rows, not {sample.rows:,}. "
                "Use the SVM with no kernel, on polynomial or radial terms."
            )
        self.kernel: PolynomialKernel | RBFKernel = settings.solver.get("kernel")
        self._last = np.empty(0), np.empty(0)

    @lazy
    def _shift_and_spread(self) -> tuple[Array, Array]:
        """The inputs are scaled as the terms of a plain line would be."""
        scaling = LinearFit(self.sample, Settings(scale=self.settings.scale)).scaling
        return scaling.shift[1:], scaling.spread[1:]

    @lazy
    @np.errstate(over="ignore")
    def gram(self) -> Gram:
        shift, spread = self._shift_and_spread
        x = (self.sample.x - shift) / spread
        diagonal = self.kernel.diagonal(x)
        if not diagonal.max() < 1e100:
            raise InputError("The kernel is too large to compute. Try scaling or a lower degree.")
        return Gram(x, self.kernel, diagonal)

    @lazy
    def expansion(self) -> Expansion:
        found = self.margins
        rows = found.support if found.squared_length else found.support[:0]
        beta = found.alpha[rows, None] * self.sample.y[rows]
        b = np.array([found.b])
        return Expansion(self.kernel, self.sample.x[rows], beta, b, *self._shift_and_spread)

    def h(self, x: Array) -> Array:
        if x.shape == self.sample.x.shape and (x == self.sample.x).all():
            return self.margins.margins[:, None] * self.sample.y
        asked, signal = self._last
        if not np.array_equal(x, asked):  # a picture asks for the same grid several times
            signal = self.expansion(x)
            self._last = x.copy(), signal
        return signal.copy()
