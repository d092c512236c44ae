"""Trying one setting at many values: the validation curve and the ridge path."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lfd_gui.model.bases.choices import Gaussian, Linear, Polynomial, Sigmoid
from lfd_gui.model.errors import InputError
from lfd_gui.model.fitting import LinearFit, fit_sample, mean_error
from lfd_gui.model.numerics import ridge_spectrum
from lfd_gui.model.sample import Sample
from lfd_gui.model.settings import (
    Direct,
    LocallyWeighted,
    Perceptron,
    Pocket,
    Settings,
    changed,
    without_placed_start,
)
from lfd_gui.model.studies.effort import check_effort, fit_seconds
from lfd_gui.model.studies.validation import (
    check_folds,
    check_validation_effort,
    cross_validate,
    deal,
    finite_or_infinite,
    without,
)
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import stage

Parameter = Literal["degree", "centres", "ridge", "tau"]
MAX_VALUES = 500
_MOST_DEFAULT_COUNT, _MOST_DEFAULT_TERMS = 12, 50


@dataclass(frozen=True, eq=False)
class Sweep:
    """The errors at each of `values`, which ascend."""

    parameter: Parameter
    values: Array
    training: Array
    validation: Array

    @property
    def best(self) -> int:
        """Where the validation error is least; among equals, the simplest model."""
        tied = np.flatnonzero(self.validation <= self.validation.min() * (1 + 1e-12))
        return int(tied[-1 if self.parameter in ("ridge", "tau") else 0])


def parameters(settings: Settings) -> list[Parameter]:
    """What can be swept in this model."""
    if isinstance(settings.solver, LocallyWeighted):
        return ["tau"]
    found: list[Parameter] = []
    if isinstance(settings.basis, Linear | Polynomial):
        found.append("degree")
    elif isinstance(settings.basis, Sigmoid | Gaussian):
        found.append("centres")
    return found if isinstance(settings.solver, Perceptron | Pocket) else [*found, "ridge"]


def value_of(settings: Settings, parameter: Parameter) -> float:
    holder = {"ridge": settings, "tau": settings.solver}.get(parameter, settings.basis)
    return float(getattr(holder, parameter, 1))  # the linear basis is of degree 1


def with_value(settings: Settings, parameter: Parameter, value: float) -> Settings:
    value = float(value)
    if parameter == "ridge":
        return changed(settings, ridge=value)
    if parameter == "tau":
        return changed(settings, solver=LocallyWeighted(value))
    count = int(value) if value.is_integer() else value  # the basis refuses a fraction
    basis = Polynomial(1) if parameter == "degree" else settings.basis
    return changed(without_placed_start(settings), basis=changed(basis, **{parameter: count}))


def default_values(sample: Sample, settings: Settings, parameter: Parameter) -> Array:
    """A range that runs from underfitting to overfitting on this data, in round numbers."""
    if parameter == "tau":
        low, high, *_ = sample.summary
        width = float(np.max((high - low) / sample.spread(settings.scale))) or 1.0
        return _round_steps(width / 300, width)
    if parameter == "ridge":
        # λ matters between the least and the greatest eigenvalue of XᵀX.
        objective = LinearFit(sample, changed(settings, ridge=0.0), flat=False).objective
        steepest = float(np.linalg.norm(objective.X, 2)) ** 2 or 1.0
        shallowest = max(steepest / objective.condition, 1e-6 * min(1, steepest))
        return _round_steps(shallowest / 100, steepest * 100)
    first = 0 if parameter == "degree" and settings.intercept else 1
    counts, most = (
        np.arange(first, _MOST_DEFAULT_COUNT + 1.0),
        min(sample.rows - 2, _MOST_DEFAULT_TERMS),
    )
    sizes = [with_value(settings, parameter, n).basis.size(sample.inputs) for n in counts]
    return counts[(np.array(sizes) <= most) | (counts <= 1)]


def sweep(
    sample: Sample,
    settings: Settings,
    parameter: Parameter,
    values: Sequence[float] | Array,
    against: Sample | int | None,
) -> Sweep:
    """Validate each value `against` a test set, by that many folds, or (None) by leave-one-out."""
    ordered = _checked(values)
    models = [with_value(settings, parameter, value) for value in ordered]
    sample = Sample(sample.x, sample.y)  # a sample remembers one basis: leave the caller's be
    if isinstance(against, Sample):
        seconds = sum(fit_seconds(sample.rows, sample.inputs, s, against.rows) for s in models)
        check_effort(seconds, f"This sweep takes {len(models)} long fits", "Try fewer values.")
        return Sweep(parameter, ordered, *_errors(sample, against, models))
    check_folds(sample.rows, against)
    check_validation_effort(sample, models, against)
    if against and against < sample.rows:
        return Sweep(parameter, ordered, *_by_folds(sample, models, against))
    if parameter == "ridge" and (fast := ridge_spectrum.errors(sample, models)):
        return Sweep(parameter, ordered, *fast)
    errors = np.empty((2, len(models)))
    for index, model in enumerate(models):
        with stage(index, len(models)):
            errors[:, index] = cross_validate(sample, model, None), fit_sample(sample, model).e_in
    return Sweep(parameter, ordered, errors[1], errors[0])


def ridge_path(
    sample: Sample, settings: Settings, values: Sequence[float] | Array
) -> tuple[Array, Array]:
    """The λ in ascending order (n,), and the optimum's scaled weights at each, (n, p, k)."""
    ordered, path = _checked(values), []
    for index, ridge in enumerate(ordered):
        with stage(index, len(ordered)):
            model = changed(settings, ridge=float(ridge), solver=Direct())
            path.append(LinearFit(sample, model, flat=False).hypothesis.scaled)
    return ordered, np.array(path)


def _errors(train: Sample, test: Sample, models: Sequence[Settings]) -> tuple[Array, Array]:
    e_in, e_out = np.empty((2, len(models)))
    for index, model in enumerate(models):
        with stage(index, len(models)):
            fit = fit_sample(train, model)
            e_in[index], e_out[index] = fit.e_in, finite_or_infinite(fit.error(test.x, test.y))
    return e_in, e_out


def _by_folds(sample: Sample, models: Sequence[Settings], folds: int) -> tuple[Array, Array]:
    """As `cross_validate` for each model, but fold by fold, so that models share a fold's work."""
    e_in, e_cv = np.zeros((2, len(models)))
    for index, rows in enumerate(deal(sample.rows, folds, models[0].seed)):
        rest = without(sample, rows)
        for place, model in enumerate(models):
            with stage(index * len(models) + place, (folds + 1) * len(models)):
                signal = fit_sample(rest, model).signal(sample.x[rows])
            error = finite_or_infinite(mean_error(signal, sample.y[rows], model.classes))
            e_cv[place] += len(rows) / sample.rows * error
    for place, model in enumerate(models):
        with stage(folds * len(models) + place, (folds + 1) * len(models)):
            e_in[place] = fit_sample(sample, model).e_in
    return e_in, e_cv


def _checked(values: Sequence[float] | Array) -> Array:
    if not 1 <= len(values) <= MAX_VALUES:
        raise InputError(f"A sweep takes from 1 to {MAX_VALUES} values, not {len(values):,}.")
    return np.unique(np.asarray(values, float))


def _round_steps(low: float, high: float) -> Array:
    """1, 2, 5, 10, … over the range; only powers of ten, or fewer, where that would be too many."""
    first, last = np.clip([np.floor(np.log10(low)), np.ceil(np.log10(high))], -99, 99).astype(int)
    digits = (1, 2, 5) if last - first <= 14 else (1,)
    powers = range(first, last, 1 + (last - first) // 50)
    steps = [f"{digit}e{power}" for power in powers for digit in digits]
    return np.array([*steps, f"1e{last}"], float)
