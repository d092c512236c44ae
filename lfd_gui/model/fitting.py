"""`fit`, which the window, the command line and Python programs all come through.

From here, `methods/linear_fit.py` places the terms and `problem.py` finds the optimum, which for
OLS and ridge is `least_squares.solve`. `solvers/batch.py` is gradient descent.
"""

from functools import partial
from typing import TypeVar, cast

from numpy.typing import ArrayLike

from lfd_gui.model.data.frame_inputs import training_data
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import CURVE, TASKS, classes_task
from lfd_gui.model.errors import LARGE_CELLS, LONG_RUN
from lfd_gui.model.expressions.tokens import UnusableValue
from lfd_gui.model.features import Linear
from lfd_gui.model.features.basis import Basis
from lfd_gui.model.features.scaling import Scale
from lfd_gui.model.losses import Squared
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.methods import plain_fit
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.methods.local import LocalFit
from lfd_gui.model.methods.one_against_all import KernelsAgainstAllFit, WeightsAgainstAllFit
from lfd_gui.model.methods.svm import SupportVectorFit
from lfd_gui.model.named_fit import NamedFit
from lfd_gui.model.numerics.dual_start import LastFrame, dual_start
from lfd_gui.model.numerics.neighbourhood_fit import NeighbourhoodFit
from lfd_gui.model.numerics.stable_fit import stable_fit
from lfd_gui.model.settings import Cost, Settings
from lfd_gui.model.solvers import Direct
from lfd_gui.model.solvers.procedure import Procedure
from lfd_gui.model.support.checks import check_flag

F = TypeVar("F", bound=Fit)

_WORST_CONDITION = 1e4  # at which the plain solve still predicts to 12 digits


def fit(
    x: ArrayLike,
    y: ArrayLike,
    *,
    basis: Basis = Linear(),
    by: str | None = None,
    intercept: bool = True,
    loss: Loss = Squared(),
    ridge: float = 0.0,
    lasso: float = 0.0,
    penalize_intercept: bool = False,
    scale: Scale = "none",
    cost: Cost = "half-sum",
    solver: Procedure = Direct(),
    classes: bool = False,
    one_vs_all: bool = False,
    threshold: float = 0.5,
    seed: int = 0,
) -> NamedFit:
    """Find the θ that minimises J(θ) = s·(Σᵢ ℓ(θᵀφ(xᵢ), yᵢ) + (λ/2) Σⱼ θⱼ² + λ₁ Σⱼ |θⱼ|).

    Bad data or options raise `InputError`.

    x: the inputs, (m,) or (m, n). In a pandas or polars frame, a column of text is a category.
        Dates count days since 1970-01-01, and times count hours.
    y: the outputs, (m,) or (m, k).
    basis: the terms φ(x), such as `Polynomial(3)`.
    by: a category among the columns of x. Every term is crossed with it: a curve for each level.
    intercept: whether the first term is the constant 1.
    loss: ℓ, the price of one point. `Squared()` is ½(z − y)², which gives least squares.
    ridge: λ, the penalty on the scaled weights.
    lasso: λ₁, a penalty that sets some of them to exactly 0. With `ridge`, the elastic net.
    penalize_intercept: whether the penalties take in θ₀, as in Learning From Data.
    scale: "none", or "standard", "sample" or "minmax" to bring the terms to one size. Weights are
        reported in original units.
    cost: the factor s, as "half-sum" (CS229), "half-mean" (Ng's exercises) or "mean" (Learning
        From Data). It changes what a learning rate means, never the optimum.
    solver: `Direct()` for the optimum itself, one such as `Batch(alpha=0.01)` for a run of steps,
        `SVM(C, kernel)` for the widest margin, or `LocallyWeighted(tau)` for a new line
        at each query.
    classes: whether y holds classes, whose values `predict` then gives back. A loss or a solver
        for classes implies it. Of two, +1 is the one that says yes, or else the later in sorted
        order. Three or more have weights for each, and `Logistic()` is then softmax.
    one_vs_all: whether to fit the two-class model to each of three or more against the rest.
    threshold: the probability above which logistic regression or the discriminant predicts +1.
    seed: for shuffling, and for the perceptron's choice of point.
    """
    if classes is not False:
        check_flag("classes", classes)
    implied = CURVE not in getattr(loss, "tasks", TASKS) or CURVE not in getattr(
        solver, "tasks", TASKS
    )
    as_classes = implied or classes or one_vs_all is True
    sample, naming = training_data(x, y, as_classes)
    settings = Settings(
        basis=basis,
        by=by,
        intercept=intercept,
        loss=loss,
        ridge=ridge,
        lasso=lasso,
        penalize_intercept=penalize_intercept,
        scale=scale,
        cost=cost,
        solver=solver,
        task=classes_task(len(naming.class_names or "+−")) if as_classes else CURVE,
        one_vs_all=one_vs_all,
        threshold=threshold,
        seed=seed,
    )
    # A perceptron's penalty is not refused: it waits for a start from regression.
    shaping = () if settings.solver.takes_steps else ("basis", "by", "intercept", "ridge", "lasso")
    settings.refuse_ignored_values((*shaping, "threshold"))
    settings.task.check(sample.y)
    try:
        found = with_numerics(plain_fit(sample, settings))
        return NamedFit(found, naming, partial(with_numerics, found, last_digits=True))
    except UnusableValue as error:
        raise error.in_row(f"{error.rows[0] + 1} of x") from None


def fit_sample(sample: Sample, settings: Settings) -> Fit:
    """The same for data that is already checked. Nothing is solved until it is asked for."""
    return with_numerics(plain_fit(sample, settings))


def linear_fit(sample: Sample, settings: Settings) -> LinearFit:
    """The same for settings that are known to give weights."""
    found = fit_sample(sample, settings)
    assert isinstance(found, LinearFit)
    return found


def with_numerics(fit: F, last_digits: bool = False, last_frame: Fit | None = None) -> F:
    """The plain fit or, for one of three reasons, the same from `numerics/`.

    The work is large; digits would be lost, or the `last_digits` are asked for; or a drag is under
    way, and the optimum of its `last_frame` is a start.
    """
    sample = fit.sample
    settings = fit.settings
    solver = settings.solver
    is_squared = type(settings.loss) is Squared
    found: Fit = fit
    match fit:
        case LinearFit() if (
            last_digits and is_squared and not (settings.lasso or fit.why_no_one_cost)
        ):
            found = stable_fit(fit, exact=True)
        case _ if last_digits:
            pass  # only those of least squares and ridge can be bettered
        # The next four go by the size of each request, or of each class's fit, when it comes.
        case LocalFit():
            found = NeighbourhoodFit(sample, settings)
        case SupportVectorFit():
            last = LastFrame.of(last_frame) if isinstance(last_frame, SupportVectorFit) else None
            found = fit.setting_out_from(partial(dual_start, last))
        case KernelsAgainstAllFit():
            found = KernelsAgainstAllFit(sample, settings, fit_sample)
        case WeightsAgainstAllFit():
            problem = stable_fit(LinearFit(sample, settings)).problem
            found = WeightsAgainstAllFit(sample, settings, fit_sample, problem)
        case LinearFit():
            guess = last_frame.solution if isinstance(last_frame, LinearFit) else None
            is_dragged = guess is not None and not is_squared  # the plain solve needs no start
            is_large = sample.rows * fit.encoding.size > LARGE_CELLS
            is_long = solver.takes_steps and solver.step_limit(sample.rows) > LONG_RUN
            if (
                is_dragged
                or is_large
                or is_long
                or not fit.problem.design.condition < _WORST_CONDITION
            ):
                found = stable_fit(fit, guess=guess)
    return cast(F, found)
