"""Typed targets, two models on the same samples, and validation that is repeated or two-way."""

import numpy as np
import pytest

from lfd_gui.model import SVM, InputError, Logistic, Perceptron, RBFKernel, Stochastic
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.choosing import repeated_sweep, two_way_sweep
from lfd_gui.model.studies.experiments import Experiment, run_experiment
from lfd_gui.model.studies.validation import cross_validate
from tests.model.test_svm import points


def classifier(solver, **more):
    return Settings(task=TWO_CLASSES, solver=solver, **more)


def test_a_typed_target_is_the_named_one():
    named, typed = (
        run_experiment(Experiment(target, 5, Settings(), trials=20)).per_trial["e_out"]
        for target in ("sine", "sin(pi x)")
    )
    np.testing.assert_allclose(typed, named)


@pytest.mark.parametrize(
    ("zeros", "signed"),
    [("sign(x1 > x2)", "sign(x1 - x2)"), ("sign(max(x - 0.5, 0))", "sign(x - 0.5)")],
)
def test_where_a_target_is_zero_the_class_is_negative_in_and_out_of_sample(zeros, signed):
    found, expected = (
        run_experiment(Experiment(target, 12, Settings(task=TWO_CLASSES), trials=10))
        for target in (zeros, signed)
    )
    for name in ("e_in", "e_out", "loss_out"):
        np.testing.assert_allclose(found.per_trial[name], expected.per_trial[name])


@pytest.mark.parametrize("target", ["cosine", "x, x^2", "x3", "log(x)"])
def test_a_bad_target_is_refused(target):
    with pytest.raises(InputError, match="target"):
        run_experiment(Experiment(target, 5, Settings(), trials=2))


def test_two_models_meet_the_same_samples_and_one_class_is_drawn_again():
    svm = classifier(SVM(np.inf))
    same = run_experiment(Experiment("halfplane", 3, svm, trials=20, against=svm))
    assert same.contest()["ties"].value == 1 and same.redrawn > 0
    assert same.figures["perfect"].value == 1 and 2 <= same.figures["support_vectors"].value <= 3
    other = run_experiment(Experiment("halfplane", 3, classifier(Perceptron()), 0, 20, against=svm))
    assert other.against.per_trial["e_out"].tolist() == same.per_trial["e_out"].tolist()


def test_the_usual_step_limit_does_not_cut_a_run_that_pass_epsilon_is_to_end():
    solver = Stochastic(alpha=0.01, pass_epsilon=0.015)
    found = run_experiment(Experiment("halfplane", 100, classifier(solver, loss=Logistic()), 0, 2))
    assert found.per_trial["steps"].max() > solver.step_limit(100) and not found.unconverged


def test_repeats_and_maps_equal_validating_each_model():
    x, y = points(24)
    sample = Sample(x, y[:, None])

    def error(C, gamma=1, seed=0):
        return cross_validate(sample, classifier(SVM(C, RBFKernel(gamma)), seed=seed), 3)

    settings = classifier(SVM(1, RBFKernel(1)))
    each = np.array([[error(C, seed=seed) for C in (0.1, 10)] for seed in range(3)])
    mean, wins = repeated_sweep(sample, settings, "C", [0.1, 10], 3, 3)
    np.testing.assert_allclose(mean.validation, each.mean(axis=0))
    assert wins[1] == np.mean(each[:, 1] < each[:, 0] - 1e-9)
    found = two_way_sweep(sample, settings, ("C", [0.1, 10]), ("gamma", [1, 50]), 3)
    np.testing.assert_allclose(found.errors, [[error(C, g) for C in (0.1, 10)] for g in (1, 50)])
