import numpy as np
import pytest

from lfd_gui.document.data import Data, Labels
from lfd_gui.document.digits import digit_table
from lfd_gui.document.document import Document
from lfd_gui.document.edits import replace_set
from lfd_gui.document.points import split
from lfd_gui.files.reading import ReadOptions, read_text
from lfd_gui.files.reading.opening import document_from, read_held_out
from lfd_gui.model import InputError
from lfd_gui.model.data.tasks import TWO_CLASSES

PETS = read_text("age,weight,kind\n1,4,cat\n2,9,dog\n3,1,rat\n")


def with_test(tmp_path, document, text):
    (tmp_path / "test.csv").write_text(text)
    table, notes = read_held_out(document, tmp_path / "test.csv", ReadOptions())
    test = split(replace_set(document, table).data).test
    return np.hstack([test.x, test.y]).tolist(), notes


def test_defaults_make_a_curve_and_a_positive_value_makes_classes():
    data = document_from(PETS, "Pets").data
    assert (data.inputs, data.outputs, data.title) == (("age",), ("weight",), "Pets")
    document = document_from(PETS, "Pets", positive="dog", negative="cat")
    assert (document.data.inputs, document.data.labels) == (("age", "weight"), Labels(1, 0))
    assert document.settings.task == TWO_CLASSES


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"negative": "cat"}, "needs a positive"),
        ({"positive": "cow"}, "cat, dog, rat"),
        ({"outputs": ["age", "weight"], "positive": "1"}, "input"),
    ],
)
def test_a_bad_choice_is_named(choice, message):
    with pytest.raises(InputError, match=message):
        document_from(PETS, "Pets", **choice)


def test_test_columns_match_by_name_in_any_order_and_case(tmp_path):
    document = document_from(PETS, "Pets", positive="dog")
    found = with_test(tmp_path, document, "kind,Weight,id,AGE\ndog,5,1,6\ncow,7,2,8\n")
    assert found == ([[6, 5, 1], [8, 7, -1]], [])


def test_a_file_with_no_header_matches_by_position(tmp_path):
    points, notes = with_test(tmp_path, document_from(PETS, "Pets"), "5,6,cat\n7,8,dog\n")
    assert points == [[5, 6], [7, 8]]
    assert "column 2 is “weight”" in notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("age,size\n1,2\n", "no column “weight”"),
        ("1,2,3,4\n5,6,7,8\n", "4, not 3"),
        ("age,weight\n1,2\n3,4x\n5,6\n", "Line 3, column “weight”"),
    ],
)
def test_unfit_test_data_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=f"In the test data: .*{message}"):
        with_test(tmp_path, document_from(PETS, "Pets"), text)


def test_images_become_features_beside_a_digit_table(tmp_path):
    table = digit_table(np.array([1.0, 5.0]), np.zeros((2, 256)))
    document = Document.of(Data.of(table, ("intensity", "symmetry"), ("digit",), Labels(1, 5)))
    points, _ = with_test(tmp_path, document, "1" + " 1" * 256 + "\n5" + " -1" * 256 + "\n")
    assert points == [[1, 0, 1], [0, 0, -1]]
