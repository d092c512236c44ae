"""Edits, and the points and labels that they lead to."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from lfd_gui.document import edits
from lfd_gui.document.data import Data, Labels, RowSet
from lfd_gui.document.document import Document
from lfd_gui.document.labels import class_names, class_values, find_labels
from lfd_gui.document.points import current, split
from lfd_gui.document.table import Column, Table
from lfd_gui.model import (
    Batch,
    Direct,
    InputError,
    Linear,
    LocallyWeighted,
    Pocket,
    Polynomial,
    Terms,
)
from lfd_gui.model.data.tasks import TWO_CLASSES

KIND = Column("kind", np.array([0, 1, 2, 0, np.nan]), "text", ("cat", "dog", "eel"))
TABLE = Table((Column("x", np.arange(5.0)), Column("y", np.array([1, 3, np.nan, 7, 9])), KIND))
CURVE = Document.of(Data.of(TABLE, ("x",), ("y",), title="Pets"))
CLASSES = Document.of(Data.of(TABLE, ("x",), ("kind",), Labels(0, 1)))


def column(document, name):
    return document.data.table[name].values


def test_rows_with_missing_values_or_other_classes_are_left_out():
    curve, pair = split(CURVE.data), split(CLASSES.data)
    assert (curve.train.rows.tolist(), curve.dropped) == ([0, 1, 3, 4], 1)
    assert (pair.train.rows.tolist(), pair.train.y[:, 0].tolist()) == ([0, 1, 3], [1, -1, 1])
    rest = edits.with_roles(CLASSES, ("x",), ("kind",), Labels(2))
    assert split(rest.data).train.y[:, 0].tolist() == [-1, -1, 1, -1]


def test_adding_changing_and_deleting_leave_the_original_alone():
    added = edits.add_rows(CURVE, {"x": np.array([8.0]), "y": np.array([2.0])}, part=RowSet.TEST)
    assert split(added.data).test.x.tolist() == [[8]]
    assert np.isnan(column(added, "kind")[-1])
    moved = edits.set_cells(added, np.array([0]), {"x": np.array([-1.0])})
    assert column(moved, "y") is column(added, "y")
    deleted = edits.delete_rows(moved, np.array([1, 2]))
    assert column(deleted, "x").tolist() == [-1, 3, 4, 8]
    assert deleted.data.sets.tolist() == [False, False, False, True]
    assert column(added, "x").tolist() == [0, 1, 2, 3, 4, 8]
    cleared = edits.clear(deleted)
    assert (len(cleared.data.table), cleared.data.title) == (0, "Untitled")


def test_edits_that_change_nothing_return_the_same_document():
    none = np.empty(0, dtype=np.intp)
    assert edits.with_settings(CURVE, ridge=0.0) is CURVE
    assert edits.delete_rows(CURVE, none) is edits.add_rows(CURVE, {}) is CURVE
    assert edits.assign_rows(CURVE, none, RowSet.TEST) is edits.release(CURVE) is CURVE


def test_a_drag_may_hold_rows_in_any_order_and_rows_not_in_use():
    marked = edits.assign_rows(CURVE, np.array([3]), RowSet.TEST)
    held = edits.drag(marked, np.array([4, 2, 3, 0]), {"x": np.array([40.0, 20, 30, -1])})
    assert held.data is marked.data
    for document in (held, edits.release(held)):
        assert current(document).x[:, 0].tolist() == [-1, 1, 40]
        assert current(document, RowSet.TEST).x[:, 0].tolist() == [30]
    assert column(CURVE, "x").tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    "edit",
    [
        lambda d: edits.add_rows(d, {"x": np.array([np.inf])}),
        lambda d: edits.add_rows(d, {"x": np.ones(1), "y": np.ones(2)}),
        lambda d: edits.add_rows(d, {"z": np.ones(1)}),
        lambda d: edits.set_cells(d, np.array([0]), {"kind": np.array([7.0])}),
        lambda d: edits.drag(d, np.array([0]), {"x": np.array([1e200])}),
        lambda d: edits.with_settings(d, ridge=np.nan),
        lambda d: edits.with_settings(d, basis=Polynomial(0), intercept=False),
        lambda d: edits.with_settings(d, task=TWO_CLASSES),
        lambda d: edits.with_roles(d, ("x",), ("x",), None),
        lambda d: edits.with_roles(d, ("x",), ("kind",), None),
        lambda d: edits.with_roles(d, ("x",), ("kind",), Labels(1, 1)),
        lambda d: edits.split_off(d, -0.2),
        lambda d: edits.split_off(d, np.nan),
        lambda d: edits.replace_set(d, Table((Column("x", np.ones(1)),))),
    ],
)
def test_bad_edits_are_refused(edit):
    with pytest.raises(InputError):
        edit(CURVE)


def test_a_placed_start_belongs_to_its_terms():
    placed = edits.with_settings(CURVE, scale="standard", solver=Batch(start=(1.0, 2.0)))
    assert edits.with_solver(placed, alpha=0.1).settings.solver.start == (1, 2)
    assert edits.with_settings(placed, basis=Polynomial(2)).settings.solver.start == "zero"


def test_new_roles_keep_the_settings_that_still_apply():
    pocket = edits.with_settings(CLASSES, solver=Pocket(), basis=Terms("x2"), ridge=2)
    settings = edits.with_roles(pocket, ("x",), ("y",), None).settings
    assert (settings.solver, settings.basis, settings.ridge) == (Direct(), Linear(), 2)
    local = edits.with_settings(CURVE, solver=LocallyWeighted(1))
    assert edits.with_roles(local, ("x",), ("kind",), Labels(0)).settings.solver == Direct()


@pytest.mark.parametrize("labels", [Labels(0, 1), Labels(1, 0), Labels(0), Labels(1)])
def test_flipping_swaps_classes(labels):
    document = edits.with_roles(CLASSES, ("x",), ("kind",), labels)
    before = split(document.data).train
    assert_array_equal(split(edits.flip_labels(document, before.rows).data).train.y, -before.y)


def test_a_split_is_seeded_and_takes_only_points_in_use():
    first, again = (edits.split_off(CURVE, 0.5).data for _ in range(2))
    assert_array_equal(first.sets, again.sets)
    assert len(split(first).test) == first.sets.sum() == 2


def test_a_test_table_is_matched_by_name_and_by_text():
    kind = Column("kind", np.array([0, 1, 2, np.nan]), "text", ("dog", "fox", "cat"))
    joined = edits.replace_set(CLASSES, Table((kind, Column("x", np.arange(10.0, 14)))))
    test = split(joined.data).test
    assert (test.x[:, 0].tolist(), test.y[:, 0].tolist()) == ([10, 12], [-1, 1])
    assert joined.data.table["kind"].levels == ("cat", "dog", "eel", "fox")


def test_classes_are_found_and_named():
    assert class_values(KIND) == {"cat": 0, "dog": 1, "eel": 2}
    assert class_values(Column("x", np.arange(101.0))) == {}
    assert find_labels(KIND, "eel", "cat") == Labels(2, 0)
    assert find_labels(TABLE["y"], "3.0") == Labels(3)
    assert class_names(CLASSES.data) == ("cat", "dog")
    with pytest.raises(InputError, match="cat, dog, eel"):
        find_labels(KIND, "fox")
