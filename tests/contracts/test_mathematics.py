"""What every basis, loss and solver must get right."""

from collections.abc import Iterator

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lfd_gui.model import InputError, fit
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.features.basis import Basis
from lfd_gui.model.fitting import fit_sample, with_numerics
from lfd_gui.model.losses import LOSSES
from lfd_gui.model.methods import plain_fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.numerics.stable_fit import stable_fit
from lfd_gui.model.parameters import changed
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import SOLVERS
from lfd_gui.model.solvers.run import Step
from lfd_gui.model.solvers.solver import Solver
from lfd_gui.model.studies import sweeps
from lfd_gui.model.studies.experiments import Experiment, run_experiment
from lfd_gui.model.studies.validation import cross_validate
from tests.contracts.members import (
    AMOUNTS,
    EACH_BASIS,
    EACH_LOSS,
    EACH_MEMBER,
    EACH_PAIR,
    QUERIES,
    X,
    model,
    sample,
)


class Centred(Basis, frozen=True):
    """A basis that nobody registered, whose terms depend on every training row."""

    title = "Centred"

    def size(self, inputs):
        return inputs

    def constants(self, x):
        return {"means": x.mean(axis=0)}

    def values(self, x, constants):
        return np.abs(x - constants["means"])

    def labels(self, names, constants):
        return list(names)


UNFORESEEN = pytest.param(Settings(basis=Centred()), id="unforeseen")


def slopes(function, theta, step=1e-6):
    nudges = step * np.eye(len(theta))[:, :, None]
    return np.array([function(theta + n) - function(theta - n) for n in nudges]) / (2 * step)


@pytest.mark.parametrize("cost", ["half-sum", "mean"])
@pytest.mark.parametrize("settings", EACH_LOSS + EACH_BASIS)
def test_derivatives_match_finite_differences(settings, cost):
    found = fit_sample(sample(settings), changed(settings, cost=cost))
    J = found.problem.objective
    theta = np.random.default_rng(0).normal(0, 0.3, found.shape)
    assert_allclose(J.gradient(theta)[:, 0], slopes(J.value, theta), rtol=1e-6, atol=1e-6)
    assert_allclose(J.hessian(theta)[0], slopes(J.gradient, theta)[..., 0], rtol=1e-6, atol=1e-6)
    whole_pass = sum(J.gradient(theta, np.array([row])) for row in range(J.rows))
    assert_allclose(J.factor * whole_pass, J.gradient(theta), rtol=1e-9, atol=1e-9)


@pytest.mark.parametrize("settings", EACH_LOSS + EACH_BASIS)
def test_no_nearby_weights_beat_the_optimum(settings):
    found = fit_sample(sample(settings), settings)
    J, best = found.problem.objective, found.solution.scaled
    nudges = np.random.default_rng(0).normal(0, 1e-4, (40, *found.shape))
    assert J.value(best) == pytest.approx(found.optimal_cost)
    assert min(J.value(best + nudge) for nudge in nudges) > J.value(best)


@pytest.mark.parametrize("settings", EACH_BASIS + EACH_LOSS + EACH_PAIR)
def test_fast_paths_agree_with_the_plain_one(settings):
    def answers(found):
        return found.h(np.tile(QUERIES, (2, 1))), found.e_in, found.run.costs if found.run else 0

    plain = plain_fit(sample(settings), settings)
    fast = stable_fit(plain) if isinstance(plain, LinearFit) else with_numerics(plain)
    for one, other in zip(answers(fast), answers(plain), strict=True):
        assert_allclose(one, other, rtol=1e-8, atol=1e-10)


@pytest.mark.parametrize("settings", [*EACH_MEMBER, UNFORESEEN])
def test_leave_one_out_equals_refitting(settings):
    whole, errors = sample(settings), []
    for row in range(len(X)):
        rest = fit_sample(sample(settings, np.arange(len(X)) != row), settings)
        errors.append(rest.error(whole.x[[row]], whole.y[[row]]))
    assert cross_validate(whole, settings, None) == pytest.approx(np.mean(errors), rel=1e-8)


@pytest.mark.parametrize("settings", [*EACH_MEMBER, UNFORESEEN])
def test_experiments_agree_with_one_plain_fit_for_each_trial(settings, monkeypatch):
    experiment = Experiment(
        "circle" if settings.task == TWO_CLASSES else "sine", 30, settings, 0.1, trials=3
    )
    try:
        with monkeypatch.context() as patch:
            patch.setattr("lfd_gui.model.numerics.stacked.serves", lambda *_: False)
            plain = run_experiment(experiment).per_trial
    except InputError as error:  # the sine has one input, and is no count
        assert str(error).endswith(".")
        with pytest.raises(InputError):
            run_experiment(experiment)
        return
    for name, values in run_experiment(experiment).per_trial.items():
        assert_allclose(values, plain[name], rtol=1e-7, err_msg=name)


@pytest.mark.parametrize("settings", EACH_BASIS + EACH_LOSS)
def test_every_sweep_equals_validating_each_value(settings):
    data = sample(settings)
    for name in sweeps.parameters(settings):
        values = sweeps.default_values(data, settings, name)[[1, 3]]
        swept = sweeps.sweep(data, settings, name, values, 3)
        each = [cross_validate(data, sweeps.with_value(settings, name, v), 3) for v in values]
        assert_allclose(swept.validation, each, rtol=1e-7, err_msg=name)


@pytest.mark.parametrize("settings", [p for p in EACH_PAIR if p.values[0].solver.descends])
def test_a_descent_at_its_automatic_rate_comes_near_the_optimum(settings):
    settings = changed(settings, scale="standard").with_value("steps", 600)
    found = fit_sample(sample(settings), settings)
    least = found.optimal_cost
    assert found.run.costs[-1] - least < 0.05 * (found.run.costs[0] - least)
    moves = [found.run.parts[name] for name, part in settings.solver.parts.items() if part.moves]
    if moves:
        assert_allclose(sum(moves)[:-1], np.diff(found.run.path, axis=0), atol=1e-12)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("solver", SOLVERS)
def test_a_combination_works_or_is_refused_in_a_sentence(loss, solver):
    try:
        settings = model(loss, solver)
    except InputError as error:
        assert str(error).endswith(".")
        assert loss.noun.lower() in str(error).lower() or solver.noun.lower() in str(error).lower()
    else:
        assert np.isfinite(fit_sample(sample(settings), settings).e_in)


def test_a_solver_that_gives_up_is_not_said_to_have_converged():
    class Idle(Solver, frozen=True):
        title = noun = "idle"

        def iterate(self, J, theta, schedule) -> Iterator[Step]:
            yield Step(theta)
            yield Step(theta + 1)

    found = fit(X, AMOUNTS, solver=Idle())
    assert (found.status, found.steps) == ("stalled", 1)
