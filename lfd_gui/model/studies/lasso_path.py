"""The weights at many values of λ₁."""

from collections.abc import Sequence

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.fitting import linear_fit
from lfd_gui.model.losses import Squared
from lfd_gui.model.numerics import gram_path
from lfd_gui.model.numerics.quadratic import QuadraticProblem
from lfd_gui.model.parameters import changed
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Direct
from lfd_gui.model.studies.sweeps import MAX_VALUES
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.checks import check_count
from lfd_gui.model.support.progress import stage


def lasso_path(
    sample: Sample, settings: Settings, values: Sequence[float] | Array
) -> tuple[Array, Array]:
    """The λ₁ in ascending order (n,), and the optimum's scaled weights at each, (n, p, k)."""
    check_count("The number of values", len(values), 1, MAX_VALUES)
    ordered = np.unique(np.asarray(values, float))
    models = [changed(settings, lasso=float(value), solver=Direct()) for value in ordered]
    quick = type(settings.loss) is Squared
    if quick and (found := gram_path.scaled_weights(sample, settings, ordered)) is not None:
        return ordered, found
    path: list[Array] = []
    # From the largest λ₁ down, each optimum is a weight or two away from the one before.
    for index, model in enumerate(reversed(models)):
        with stage(index, len(models)):
            problem = linear_fit(sample, model).problem
            if (
                path
                and model.lasso
                and isinstance(problem, QuadraticProblem)
                and not problem.design.is_swamped
            ):
                path.append(problem.lasso_from(path[-1]).scaled)
            else:
                path.append(problem.optimum.h.scaled)
    return ordered, np.array(path[::-1])
