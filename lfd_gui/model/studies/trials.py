"""Fitting many small samples, one `fit` each. `numerics/stacked.py` does the same side by side."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.fits import LinearFit
from lfd_gui.model.fitting import fit_sample
from lfd_gui.model.parameters import changed
from lfd_gui.model.sample import Sample
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array, Indices, Mask
from lfd_gui.model.support.progress import stage


class Fits(NamedTuple):
    """Each trial's signal at its own points (t, m) and on the grid (t, g), and how its run went.

    `weights` (t, p) are in original units. A run that the pass ε stopped counts as `converged`.
    """

    at_points: Array
    on_grid: Array
    weights: Array
    steps: Indices
    converged: Mask

    @classmethod
    def blank(cls, y: Array, grid: Array, settings: Settings) -> "Fits":
        signals = np.empty(y.shape), np.empty((len(y), len(grid)))
        terms = settings.basis.count_weights(grid.shape[1], settings.intercept)
        weights = np.empty((len(y), terms if settings.solver.has_weights else 0))
        return cls(*signals, weights, np.zeros(len(y), np.intp), np.ones(len(y), bool))


def fit_each(x: Array, y: Array, grid: Array, settings: Settings, seeds: Indices) -> Fits:
    """x is (t, m, n), y is (t, m), and each trial's solver has a seed of its own."""
    fits = Fits.blank(y, grid, settings)
    for trial, seed in enumerate(seeds.tolist()):
        with stage(trial, len(seeds)):
            fit = fit_sample(Sample(x[trial], y[trial, :, None]), changed(settings, seed=seed))
            everywhere = np.vstack([x[trial], grid])
            if isinstance(fit, LinearFit):
                signal = fit.hypothesis.signal(everywhere)[:, 0]
                fits.weights[trial] = fit.hypothesis.theta[:, 0]
            else:
                signal = fit.h(everywhere)[:, 0]
        fits.at_points[trial], fits.on_grid[trial] = np.split(signal, [y.shape[1]])
        fits.steps[trial] = fit.steps or 0
        as_asked = fit.run and fit.run.status == "stalled" and settings.solver.get("pass_epsilon")
        fits.converged[trial] = fit.status in (None, "converged") or bool(as_asked)
    return fits
