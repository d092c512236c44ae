"""`fit`, which the window, the command line and Python programs all come through.

From here, `objective.py` has the cost J and `least_squares.py` its optimum for OLS and ridge.
`lasso.py` is the lasso, `solvers/batch.py` gradient descent and `local.py` local regression.
"""

import numpy as np
from numpy.typing import ArrayLike

from lfd_gui.model.bases import Linear
from lfd_gui.model.bases.basis import Basis
from lfd_gui.model.data.by_name import column_names
from lfd_gui.model.data.frames import refuse_other_order
from lfd_gui.model.data.signs import as_signs
from lfd_gui.model.errors import InputError
from lfd_gui.model.fits import Fit, LinearFit, LocalFit
from lfd_gui.model.frame_inputs import training_inputs, training_outputs
from lfd_gui.model.losses import Squared
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.sample import Sample
from lfd_gui.model.scaling import Scale
from lfd_gui.model.settings import Cost, Settings
from lfd_gui.model.solvers import Direct
from lfd_gui.model.solvers.recording import Resume
from lfd_gui.model.solvers.solver import Solver


def fit(
    x: ArrayLike,
    y: ArrayLike,
    *,
    basis: Basis = Linear(),
    intercept: bool = True,
    loss: Loss = Squared(),
    ridge: float = 0.0,
    lasso: float = 0.0,
    penalize_intercept: bool = False,
    scale: Scale = "none",
    cost: Cost = "half-sum",
    solver: Solver = Direct(),
    classes: bool = False,
    threshold: float = 0.5,
    seed: int = 0,
) -> Fit:
    """Find the θ that minimises J(θ) = s·(Σᵢ ℓ(θᵀφ(xᵢ), yᵢ) + (λ/2) Σⱼ θⱼ² + λ₁ Σⱼ |θⱼ|).

    Bad data or options raise `InputError`.

    x: the inputs, (m,) or (m, n). In a pandas or polars frame, a column of text is a category.
        Dates count days since 1970-01-01, and times count hours.
    y: the outputs, (m,) or (m, k).
    basis: the terms φ(x), such as `Polynomial(3)`.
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
        or `LocallyWeighted(tau)` for a new line at each query.
    classes: whether y holds the labels +1 and −1, so that the prediction is a sign. A loss or a
        solver for classes implies it. Then y may hold any two values, which `predict` gives
        back; +1 is the one that says yes, or else the later in sorted order.
    threshold: the probability above which logistic regression or the discriminant predicts +1.
    seed: for shuffling, and for the perceptron's choice of point.
    """
    implied = any(getattr(member, "task", None) == "classes" for member in (loss, solver))
    settings = Settings(
        basis=basis,
        intercept=intercept,
        loss=loss,
        ridge=ridge,
        lasso=lasso,
        penalize_intercept=penalize_intercept,
        scale=scale,
        cost=cost,
        solver=solver,
        classes=implied or classes,
        threshold=threshold,
        seed=seed,
    )
    if solver.generative:
        settings.refuse_idle(settings.differing(("intercept", "ridge", "lasso")))
    settings.refuse_idle(settings.differing(("threshold",)))
    refuse_other_order(x, y)
    class_values = None
    class_notes: list[str] = []
    output_names = column_names(y)
    if implied:
        y, class_values, class_notes = as_signs(y)
    if not solver.has_weights:
        settings.refuse_idle(settings.differing(("basis", "intercept", "ridge", "lasso")))
    inputs, columns, notes = training_inputs(x)
    sample = Sample(inputs, training_outputs(y), columns)
    if settings.classes and (sample.outputs > 1 or (np.abs(sample.y) != 1).any()):
        raise InputError("For classes, y must be one column of +1 and −1.")
    result = fit_sample(sample, settings, flat=np.ndim(y) < 2)
    result.input_names = column_names(x)
    result.output_names = tuple(map(str, output_names)) if output_names else None
    result.class_values = class_values
    if class_values is not None:
        result.class_names = str(class_values[1]), str(class_values[0])
    result.assumptions = notes + class_notes
    if isinstance(result, LinearFit):
        _ = result.hypothesis  # solve now, so that any error is raised here
    return result


def fit_sample(
    sample: Sample, settings: Settings, flat: bool = False, resume: Resume | None = None
) -> Fit:
    """The same for data that is already checked. Nothing is solved until it is asked for."""
    if settings.solver.has_weights:
        return LinearFit(sample, settings, flat, resume)
    return LocalFit(sample, settings, flat)
