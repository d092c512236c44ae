"""Results of documents, the examples among them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression
from sklearn.metrics import confusion_matrix

from lfd_gui.document import edits
from lfd_gui.document.points import split
from lfd_gui.files.examples import EXAMPLES, example, opening_example
from lfd_gui.model import Batch, InputError, LocallyWeighted, Polynomial, Sigmoid, Stochastic
from lfd_gui.model.inference import caveats
from lfd_gui.model.methods.separability import separable
from lfd_gui.model.numerics.dragging import ExtendedSample
from lfd_gui.results.cache import Cache
from lfd_gui.results.result import ShownWeights, full_result, quick_result

ROW = np.array([7])


def result_of(document):
    return full_result(quick_result(document))


def dragged(document, x, y):
    return edits.drag(document, ROW, {"x": np.array([x]), "y": np.array([y])})


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_fits_without_a_warning(name):
    result = result_of(example(name))
    assert caveats.all_of(result.fit) == []
    assert 0 <= result.scores.e_in < np.inf


def test_the_opening_example_converges():
    result = full_result(quick_result(opening_example()))
    assert result.run.status == "converged"
    assert not ShownWeights.of(result, 0).step.theta.any()
    assert_allclose(ShownWeights.of(result, 10**6).step.theta, result.optimum.theta, rtol=1e-5)


def test_generators_take_a_size_a_noise_and_a_seed():
    first, again, other = (split(example("sine", 9, 0, seed).data).train for seed in (1, 1, 2))
    assert_array_equal(first.x, again.x)
    assert (first.x != other.x).all()
    assert_array_equal(first.y, np.sin(np.pi * first.x))
    for bad in [("nothing",), ("line", 0), ("line", 5, -1), ("line", 5, 0.1, -1)]:
        with pytest.raises(InputError):
            example(*bad)


@pytest.mark.parametrize("seed", range(20))
def test_the_far_cluster_makes_regression_misclassify_a_separable_set(seed):
    document = example("far-cluster", seed=seed)
    points = split(document.data).train
    assert separable(np.c_[np.ones(len(points)), points.x] * points.y)
    assert result_of(document).scores.e_in >= 0.05


def test_curve_scores_agree_with_scikit_learn():
    document = edits.split_off(example("line", 50), 0.3)
    parts, scores = split(document.data), result_of(document).scores
    peer = LinearRegression().fit(parts.train.x, parts.train.y)
    errors = [np.mean((peer.predict(p.x) - p.y) ** 2) for p in (parts.train, parts.test)]
    assert [scores.e_in, scores.e_out] == pytest.approx(errors)
    assert scores.r2 == pytest.approx([peer.score(parts.train.x, parts.train.y)])


def test_class_scores_agree_with_scikit_learn():
    document = edits.split_off(example("noisy", 200), 0.3)
    parts, scores = split(document.data), result_of(document).scores
    peer = LinearRegression().fit(parts.train.x, parts.train.y)
    for points, error, counts in [
        (parts.train, scores.e_in, scores.confusion_in),
        (parts.test, scores.e_out, scores.confusion_out),
    ]:
        signs = np.sign(peer.predict(points.x))
        assert error == np.mean(signs != points.y)
        assert_array_equal(counts, confusion_matrix(points.y, signs, labels=[1, -1]).ravel())


def test_trouble_is_a_result_and_not_an_exception():
    line = example("line")
    assert "no points" in str(result_of(edits.clear(line)).error)
    assert "test data" in str(result_of(edits.split_off(line, 1)).error)
    misplaced = edits.with_settings(line, solver=Batch(start=(1.0,)))
    assert "start" in str(result_of(misplaced).error)


def test_what_is_too_slow_for_a_frame_comes_with_the_full_result():
    large = example("line", 100_000)
    quick = quick_result(edits.with_settings(large, solver=Stochastic(steps=10)))
    assert quick.run is None
    assert full_result(quick).run.steps[-1] == 10
    quick = quick_result(edits.with_settings(example("sine", 400), solver=LocallyWeighted(0.1)))
    assert quick.scores.e_in is None
    assert 0 < full_result(quick).scores.e_in < 0.1


@pytest.mark.parametrize("solver", [Batch(), Stochastic(steps=900)], ids=repr)
def test_a_frame_has_the_first_steps_of_the_solvers_own_run(solver):
    document = edits.with_settings(example("sine"), basis=Polynomial(3), ridge=0.1, solver=solver)
    quick = quick_result(document)
    at_rest = full_result(quick).run
    assert quick.run.cut_short and 40 <= len(quick.run) < len(at_rest)
    assert (quick.run.path == at_rest.path[: len(quick.run)]).all()


@pytest.mark.parametrize("size", [30, 20_000])
@pytest.mark.parametrize("basis", [Polynomial(9), Sigmoid(4)], ids=repr)
def test_dragging_far_away_and_back_restores_the_weights(size, basis):
    document = edits.with_settings(example("sine", size), basis=basis)
    home, before = [c.values[7] for c in document.data.table.columns], result_of(document)
    away = dragged(document, 1e6, -1e9)
    cache = Cache()
    assert not np.allclose(quick_result(away, cache=cache).optimum.theta, before.optimum.theta)
    back = quick_result(dragged(away, *home), cache=cache)
    assert isinstance(back.fit.sample, ExtendedSample) == (size > 30)
    assert_allclose(back.optimum.theta, before.optimum.theta, rtol=1e-9)
    assert_array_equal(full_result(back).optimum.theta, before.optimum.theta)
    dropped_twice = edits.release(dragged(edits.release(away), *home))
    assert_array_equal(result_of(dropped_twice).optimum.theta, before.optimum.theta)


def test_level_data_has_no_r2_even_in_mid_drag():
    rows = np.arange(40_000)
    level = edits.set_cells(example("line", len(rows)), rows, {"y": np.full(len(rows), 0.3)})
    for document in (level, dragged(level, 1.7, 0.3)):
        assert quick_result(document).scores.r2 is None
