"""Programs written against the release's `lfd_gui.model` keep working."""

import copy
import inspect

import numpy as np
import pytest

from lfd_gui import model
from lfd_gui.model import (
    Batch,
    Direct,
    Fit,
    Gaussian,
    InputError,
    Linear,
    LocallyWeighted,
    MiniBatch,
    Perceptron,
    Pocket,
    Polynomial,
    Sigmoid,
    Stochastic,
    Terms,
    fit,
)
from tests.release import EXPECTED

X = [0.0, 1.0, 2.0, 3.0]
Y = [1.0, 3.0, 4.0, 8.0]
RUN = {"steps": 5, "start": (1.0, 2.0)}
DESCENT = RUN | {"alpha": 0.1, "epsilon": 0.01, "decay": True}
BY_POSITION = {
    Linear: {},
    Polynomial: {"degree": 2},
    Sigmoid: {"centres": 3, "width": 0.5},
    Gaussian: {"centres": 3, "width": 0.5},
    Terms: {"text": "x, x^2"},
    Direct: {},
    LocallyWeighted: {"tau": 0.5},
}
BY_KEYWORD = {
    Batch: DESCENT,
    Stochastic: DESCENT | {"shuffle": True},
    MiniBatch: DESCENT | {"shuffle": True, "size": 2},
    Perceptron: RUN,
    Pocket: RUN,
}
CHOICES = BY_POSITION | BY_KEYWORD


def test_no_public_name_is_lost():
    assert {*EXPECTED["signatures"], "Fit", "InputError"} <= set(model.__all__)
    assert issubclass(InputError, ValueError)


@pytest.mark.parametrize("name", EXPECTED["signatures"])
def test_parameters_keep_their_names_places_and_defaults(name):
    today = dict(inspect.signature(getattr(model, name)).parameters)
    places = list(today)
    for place, (parameter, kind, default) in enumerate(EXPECTED["signatures"][name]):
        found = today.pop(parameter)
        assert found.kind.name in (kind, "POSITIONAL_OR_KEYWORD")
        if kind != "KEYWORD_ONLY":
            assert places[place] == parameter
        if default is not None:
            assert repr(found.default) == default
    assert all(added.default is not added.empty for added in today.values())


@pytest.mark.parametrize("kind", BY_POSITION)
def test_a_choice_can_be_made_by_position(kind):
    assert kind(*BY_POSITION[kind].values()) == kind(**BY_POSITION[kind])


@pytest.mark.parametrize("kind", CHOICES)
def test_a_choice_is_a_frozen_value(kind):
    choice = kind(**CHOICES[kind])
    assert choice == copy.deepcopy(choice)
    assert hash(choice) == hash(kind(**CHOICES[kind]))
    assert [other for other in CHOICES if other(**CHOICES[other]) == choice] == [kind]
    for name, value in CHOICES[kind].items():
        assert getattr(choice, name) == value
        with pytest.raises(AttributeError):
            setattr(choice, name, value)


def test_choices_differ_by_their_values():
    assert (
        len({Polynomial(2), Polynomial(np.int64(2)), Polynomial(3), Batch(), Batch(steps=1)}) == 4
    )
    assert Batch(start=[1, 2]) == Batch(start=np.array([1.0, 2.0]))


def test_the_members_of_a_direct_fit():
    line = fit(X, Y)
    assert isinstance(line, Fit)
    assert line.weights == pytest.approx(np.array([0.7, 2.2]))
    assert line.predict(x=[4, 5]) == pytest.approx(np.array([9.5, 11.7]))
    assert line.e_in == pytest.approx(0.45)
    assert (line.terms, line.rank, line.warnings) == (["1", "x"], 2, [])
    assert (line.status, line.steps, line.path, line.costs) == (None, None, None, None)


def test_the_members_of_a_run():
    run = fit(X, Y, solver=Batch(alpha=0.01, steps=1))
    assert (run.status, run.steps, run.rank) == ("step-limit", 1, 2)
    assert run.path == pytest.approx(np.array([[0, 0], [0.16, 0.35]]))
    assert run.weights == pytest.approx(run.path[-1])
    assert run.costs == pytest.approx(np.array([45, 31.4347]))
    assert run.e_in == pytest.approx(31.4347 / 2)


def test_the_members_of_a_local_fit():
    local = fit(X, Y, solver=LocallyWeighted(1e6))
    assert local.predict([4]) == pytest.approx(np.array([9.5]))
    assert local.e_in == pytest.approx(0.45)
    assert local.warnings == []
    for member in ("weights", "terms", "rank", "status", "steps", "path", "costs"):
        assert getattr(local, member) is None


def test_the_members_of_a_classifier():
    pocket = fit(X, [-1, -1, 1, 1], classes=True, solver=Pocket())
    assert pocket.predict([-5, 9]).tolist() == [-1, 1]
    assert (pocket.status, pocket.e_in, pocket.costs[0], pocket.costs[-1]) == ("converged", 0, 1, 0)


def test_several_inputs_and_outputs_keep_their_axes():
    x = np.column_stack([X, [1, 0, 0, 2]])
    run = fit(x, np.column_stack([Y, X]), solver=Stochastic(steps=4))
    assert run.weights.shape == (3, 2)
    assert run.path.shape == (5, 3, 2)
    assert run.predict([1, 2]).shape == (1, 2)
    assert fit(X, np.array(Y)[:, None]).weights.shape == (2, 1)


def test_too_few_points_warn_and_bad_input_raises():
    assert "rank 1 of 2" in fit([1], [2]).warnings[0]
    with pytest.raises(InputError):
        fit(X, Y[:2])
    with pytest.raises(InputError):
        Polynomial(-1)


@pytest.mark.parametrize("text", ["x +", "", "x,,x^2", "(x", "x)", "sin x", "x1 x2", "|x", "x^"])
def test_malformed_terms_are_refused_at_once(text):
    with pytest.raises(InputError):
        Terms(text)


def test_an_unknown_name_is_refused_when_no_column_has_it():
    basis = Terms("foo")
    with pytest.raises(InputError, match="“foo” is not known"):
        fit(X, Y, basis=basis)
