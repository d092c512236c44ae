"""Fitting many small samples."""

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.fitting import fit_sample
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.numerics import stacked
from lfd_gui.model.numerics.stacked import Fits
from lfd_gui.model.parameters import changed
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.model.support.progress import stage


def fit_trials(x: Array, y: Array, grid: Array, settings: Settings, seeds: Indices) -> Fits:
    """Side by side where that serves, and one by one for the trials that it is unsure of."""
    if not stacked.serves(settings, *x.shape[1:]):
        return fit_each(x, y, grid, settings, seeds)
    fits, sure = stacked.fit_together(x, y, grid, settings, seeds)
    refits = fit_each(x[~sure], y[~sure], grid, settings, seeds[~sure])
    for whole, part in zip(fits, refits, strict=True):
        whole[~sure] = part
    return fits


def fit_each(x: Array, y: Array, grid: Array, settings: Settings, seeds: Indices) -> Fits:
    """x is (t, m, n), y is (t, m), and each trial's solver has a seed of its own."""
    fits = Fits.blank(y, grid, settings)
    for trial, seed in enumerate(seeds.tolist()):
        with stage(trial, len(seeds)):
            fit = fit_sample(Sample(x[trial], y[trial, :, None]), changed(settings, seed=seed))
            everywhere = np.vstack([x[trial], grid])
            if isinstance(fit, LinearFit):
                signal = fit.hypothesis.signal(everywhere)[:, 0]
                theta = fit.hypothesis.theta[:, 0]  # a few points may give fewer terms
                fits.weights[trial] = np.append(theta, np.zeros(fits.weights.shape[1] - len(theta)))
            else:
                signal = fit.h(everywhere)[:, 0]
        fits.at_points[trial], fits.on_grid[trial] = np.split(signal, [y.shape[1]])
        fits.steps[trial] = fit.run.steps[-1] if fit.run else 0
        if fit.margins:
            fits.support_vectors[trial] = len(fit.margins.support)
        as_asked = fit.run and fit.run.status == "stalled" and settings.solver.get("pass_epsilon")
        fits.converged[trial] = fit.status in (None, "converged") or bool(as_asked)
    return fits
