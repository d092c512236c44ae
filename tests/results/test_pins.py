"""Pinned models: their figures against scikit-learn's, their caches, and their files."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

from lfd_gui.document import edits, keeping
from lfd_gui.document.data import Data, Labels, RowSet
from lfd_gui.document.document import Document
from lfd_gui.document.renaming import rename_column
from lfd_gui.document.table import Column, Table
from lfd_gui.files.formats import document_file
from lfd_gui.model import Batch, InputError, LocallyWeighted, Polynomial, Terms
from lfd_gui.model.studies.validation import deal
from lfd_gui.results.cache import Cache
from lfd_gui.results.pinned_fits import own_document, refit, return_to
from lfd_gui.results.result import quick_result
from lfd_gui.results.scored_models import score_models


def document_of(inputs, **columns):
    table = Table(tuple(Column(name, np.array(v, float)) for name, v in columns.items()))
    return Document.of(Data.of(table, inputs, ("y",)))


def using(document, *inputs):
    return edits.with_roles(document, inputs, ("y",), None)


@pytest.fixture
def cache():
    return Cache()


@pytest.fixture
def gappy():
    """Model A reads a; the present one reads a and b, with ridge. b lacks a row of each set."""
    a, b, noise = np.random.default_rng(0).normal(size=(3, 40))
    y = a + 2 * b + 0.3 * noise
    b[[3, 25, 35]] = np.nan
    document = document_of(("a",), a=a, b=b, y=y)
    document = edits.assign_rows(document, np.arange(22, 31), RowSet.VALIDATION)
    document = edits.assign_rows(document, np.arange(31, 40), RowSet.TEST)
    return edits.with_settings(using(keeping.pin(document), "a", "b"), ridge=0.5)


@pytest.mark.parametrize("folds", [5, None])
def test_every_figure_is_scikit_learns_on_the_rows_that_all_models_can_use(gappy, folds, cache):
    found, data = score_models(gappy, folds, cache), gappy.data
    y, complete = data.table["y"].values, ~np.isnan(data.table["b"].values)
    train, test, validation = (np.flatnonzero(complete & data.rows_in(part)) for part in RowSet)
    assert (found.left_out, found.lacking) == (3, ("b",))
    for model, ridge in zip(found.models, (0, 0.5), strict=True):
        x = np.column_stack([data.table[name].values for name in model.inputs])

        def squares(fitted, judged, x=x, ridge=ridge):
            return (Ridge(ridge).fit(x[fitted], y[fitted]).predict(x[judged]) - y[judged]) ** 2

        dealt = deal(len(train), folds or len(train), seed=0)
        held_out = np.concatenate([squares(np.delete(train, f), train[f]) for f in dealt])
        errors = squares(train, train), held_out, squares(train, validation), squares(train, test)
        assert_allclose(model.figures[:5], [x.shape[1] + 1, *map(np.mean, errors)], rtol=1e-10)


def test_a_model_pinned_under_another_seed_gets_the_same_folds(gappy, cache):
    document = edits.with_settings(keeping.pin(gappy), seed=7)
    _, pinned, present = score_models(document, 5, cache).models
    assert pinned.figures == present.figures


def test_the_best_is_chosen_by_validation_whatever_the_test_error(cache):
    x = np.linspace(-1, 1, 12)
    y = x**2
    y[[1, 10]] = y.mean()  # the test rows favour the line
    document = edits.assign_rows(document_of(("x",), x=x, y=y), np.array([1, 10]), RowSet.TEST)
    document = edits.with_settings(keeping.pin(document), basis=Polynomial(2))
    by_rows = edits.assign_rows(document, np.array([5, 6]), RowSet.VALIDATION)
    for each in document, by_rows:
        found = score_models(each, 5, cache)
        line, parabola = (model.figures for model in found.models)
        assert line.e_out < parabola.e_out
        assert (found.best, found.by_validation_rows) == (1, each is by_rows)


def test_a_model_that_cannot_be_fitted_says_why_and_spares_the_others(gappy, cache):
    emptied = edits.set_cells(gappy, np.arange(40), {"b": np.full(40, np.nan)})
    found = score_models(emptied, 5, cache)
    assert found.best is None and found.lacking == ("b",)
    assert all("no points" in model.figures.trouble for model in found.models)
    assert refit(own_document(emptied, emptied.pins[0], cache), cache).sample.rows == 22


def test_a_drag_gives_the_figures_of_its_release(gappy, cache):
    held = edits.drag(gappy, np.array([2, 3]), {"a": np.array([4.0, 1]), "y": np.array([9.0, 2])})
    during, after = score_models(held, 5, cache), score_models(edits.release(held), 5, cache)
    for one, other in zip(during.models, after.models, strict=True):
        assert_allclose(one.figures[:5], other.figures[:5], rtol=1e-10)


def test_six_models_with_their_own_inputs_keep_their_work(monkeypatch, cache):
    columns = dict(zip("abcdefy", np.random.default_rng(1).normal(size=(7, 3000)), strict=True))
    document = document_of(("a",), **columns)
    for name in "abcdef":
        document = keeping.pin(using(document, name))
    with pytest.raises(InputError, match="At most 6"):
        keeping.pin(using(document, "a", "b"))
    fits = [refit(own_document(document, pin, cache), cache) for pin in document.pins]
    for degree in range(1, 13):
        score_models(edits.with_settings(document, basis=Polynomial(degree)), 5, cache)
    monkeypatch.setattr("lfd_gui.model.numerics.stable_design._factor", None)  # which would fail
    for slot in range(6):
        document = return_to(document, document.pins[slot], cache)
        assert [refit(own_document(document, pin, cache), cache) for pin in document.pins] == fits
        assert (
            quick_result(document, cache=cache).linear.problem.design is fits[slot].problem.design
        )
        assert score_models(document, 5, cache).models[slot].is_present


def test_pins_follow_a_new_output_unless_it_is_their_input_or_the_task_changes(gappy):
    assert edits.with_roles(gappy, ("y",), ("b",), None).pins == gappy.pins
    assert not edits.with_roles(gappy, ("b",), ("a",), None).pins
    assert not edits.with_roles(gappy, ("a",), ("y",), Labels(1.0)).pins


def test_local_regression_has_errors_but_no_weights(gappy, cache):
    local = edits.with_settings(gappy, solver=LocallyWeighted(2.0))
    figures = score_models(local, 5, cache).models[-1].figures
    assert figures.weights is None and min(figures[1:5]) > 0


def test_pins_are_saved(tmp_path):
    path, plain = tmp_path / "work.lfd", document_of(("x",), x=[0, 1, 2], y=[1, 3, 2])
    document = keeping.pin(edits.with_settings(keeping.pin(plain), solver=Batch()), step=3)
    document_file.save(document, path)
    assert document_file.load(path).pins == document.pins


@pytest.mark.parametrize("fault", [{"inputs": ("gone",)}, {"inputs": ("y",)}, {"step": 2}])
def test_a_file_with_an_impossible_pin_is_called_damaged(gappy, tmp_path, fault):
    path = tmp_path / "work.lfd"
    document_file.save(replace(gappy, pins=(replace(gappy.pins[0], **fault),)), path)
    with pytest.raises(InputError, match="damaged"):
        document_file.load(path)


def test_pins_follow_a_renamed_column_even_in_their_typed_terms(gappy, cache):
    document = using(keeping.pin(edits.with_settings(gappy, basis=Terms("a, b^2"))), "a")
    renamed = rename_column(document, "b", "depth")
    assert renamed.pins[1].inputs == ("a", "depth")
    before, after = (
        [m.figures for m in score_models(d, 5, cache).models] for d in (document, renamed)
    )
    assert before == after and not after[1].trouble


def test_a_level_lost_with_another_models_gap_takes_its_held_out_rows_along(cache):
    """Row 6 is the only training row of “r”, and lacks b. Row 8 tests “r”."""
    kind = Column("kind", np.array([0, 0, 0, 1, 1, 1, 2, 0, 2.0]), "text", ("p", "q", "r"))
    b = Column("b", np.array([1, 2, 4, 3, 5, 9, np.nan, 2, 3]))
    y = Column("y", np.array([1, 2, 3, 5, 7, 9, 20, 4, 21.0]))
    document = Document.of(Data.of(Table((kind, b, y)), ("kind",), ("y",)))
    document = edits.assign_rows(document, np.array([7, 8]), RowSet.TEST)
    found = score_models(using(keeping.pin(document), "b"), None, cache)
    assert (found.counts[RowSet.TRAIN], found.counts[RowSet.TEST], found.left_out) == (6, 1, 2)
    by_kind = found.models[0].figures  # it predicts the means, 2 and 7
    assert_allclose([by_kind.weights, by_kind.e_in, by_kind.e_out], [2, 10 / 6, 4])
