"""Trying one setting at many values: the validation curve and the ridge path."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lfd_gui.model.catalogue.ranges import sweep_range
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.errors import InputError
from lfd_gui.model.features import Linear, Polynomial
from lfd_gui.model.fitting import fit_sample, linear_fit
from lfd_gui.model.numerics import ridge_spectrum
from lfd_gui.model.parameters import Param, changed
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Direct
from lfd_gui.model.studies.effort import check_effort, fit_seconds
from lfd_gui.model.studies.validation import (
    check_folds,
    check_validation_effort,
    cross_validate,
    deal,
    finite_or_infinite,
    judged_rows,
    unseen_rows,
)
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import stage

MAX_VALUES = 500
_MOST_DEFAULT_COUNT = 12
_MOST_DEFAULT_TERMS = 50


@dataclass(frozen=True, eq=False)
class Sweep:
    """The errors at each of `values`, which ascend."""

    parameter: Param
    values: Array
    training: Array
    validation: Array

    @property
    def best(self) -> int:
        """Where the validation error is least; among equals, the simplest model."""
        tied = np.flatnonzero(self.validation <= self.validation.min() * (1 + 1e-12))
        return int(tied[-1 if self.parameter.simplest == "high" else 0])


def parameters(settings: Settings) -> dict[str, Param]:
    """What can be swept in this model, by name: first those of the basis."""
    settings = _with_degree(settings)
    found = {name: param for name, param in settings.parameters().items() if param.simplest}
    return dict(sorted(found.items(), key=lambda pair: not settings.basis.has(pair[0])))


def value_of(settings: Settings, name: str) -> float | None:
    value = _with_degree(settings).value_of(name)
    return None if value is None else float(value)


def with_value(settings: Settings, name: str, value: float) -> Settings:
    value = float(value)
    if parameters(settings)[name].kind is int and value.is_integer():
        value = int(value)  # a fraction is left to be refused
    return (_with_degree(settings) if name == "degree" else settings).with_value(name, value)


def default_values(sample: Sample, settings: Settings, name: str) -> Array:
    """A range that runs from underfitting to overfitting on this data, in round numbers."""
    param = parameters(settings)[name]
    if param.kind is not int:
        return _round_steps(*sweep_range(param, sample, settings))
    most_terms = min(sample.rows - 2, _MOST_DEFAULT_TERMS)
    counts = []
    for count in range(int(param.low), min(_MOST_DEFAULT_COUNT, int(param.high)) + 1):
        size = with_value(settings, name, count).encoding(sample.columns, sample.inputs).size
        if size and (size - settings.intercept <= most_terms or count <= 1):
            counts.append(count)
    return np.array(counts, float)


def _with_degree(settings: Settings) -> Settings:
    """The linear basis is swept as the polynomial of degree 1."""
    return changed(settings, basis=Polynomial(1)) if type(settings.basis) is Linear else settings


def sweep(
    sample: Sample,
    settings: Settings,
    name: str,
    values: Sequence[float] | Array,
    against: Sample | int | None,
) -> Sweep:
    """Validate each value `against` a test set, by that many folds, or (None) by leave-one-out."""
    parameter = parameters(settings)[name]
    ordered = _checked(values)
    models = [with_value(settings, name, value) for value in ordered]
    sample = sample.like(sample.x, sample.y)  # so that the caller's keeps the bases it remembers
    if isinstance(against, Sample):
        seconds = sum(fit_seconds(sample.rows, sample.inputs, s, against.rows) for s in models)
        check_effort(seconds, f"This sweep takes {len(models)} long fits", "Try fewer values.")
        return Sweep(parameter, ordered, *_errors(sample, against, models))
    check_folds(sample.rows, against)
    check_validation_effort(sample, models, against)
    if against and against < sample.rows:
        return Sweep(parameter, ordered, *_by_folds(sample, models, against))
    all_judged = not unseen_rows(sample, None, settings.seed).any()
    if name == "ridge" and all_judged and (fast := ridge_spectrum.errors(sample, models)):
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
    ordered = _checked(values)
    path = []
    for index, ridge in enumerate(ordered):
        with stage(index, len(ordered)):
            model = changed(settings, ridge=float(ridge), solver=Direct())
            path.append(linear_fit(sample, model).hypothesis.scaled)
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
    judged = judged_rows(sample, folds, models[0].seed)
    for index, fold in enumerate(deal(sample.rows, folds, models[0].seed)):
        rest = sample.without(fold)
        rows = fold[judged[fold]]
        for place, model in enumerate(models if len(rows) else ()):
            with stage(index * len(models) + place, (folds + 1) * len(models)):
                signal = fit_sample(rest, model).h(sample.x[rows])
            error = finite_or_infinite(model.task.mean_error(signal, sample.y[rows]))
            e_cv[place] += len(rows) / judged.sum() * error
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
