import numpy as np
import pytest
from PySide6.QtCore import QPoint

from lfd_gui.document.data import Labels
from lfd_gui.document.digits import PIXELS
from lfd_gui.files.examples import example
from lfd_gui.model.data.digits import intensity, symmetry
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.ui.style.notation import error_text
from lfd_gui.ui.window.tabs import TABS
from tests.ui.user import RIGHT

ONE = [[(0.55, 0.1), (0.5, 0.5), (0.45, 0.9)]]
FIVE = [
    [(0.3, 0.12), (0.27, 0.45), (0.6, 0.45), (0.75, 0.65), (0.6, 0.87), (0.22, 0.85)],
    [(0.3, 0.12), (0.8, 0.12)],
]


def draw(user, strokes):
    pad = user["digit-pad"]
    side = min(pad.width(), pad.height())
    for stroke in strokes:
        user.stroke(pad, [QPoint(round(x * side), round(y * side)) for x, y in stroke])


@pytest.fixture
def reader(user):
    user.load(example("digits"))
    user.open_tab("digits")
    return user


def errors(user):
    found = user.store.result.scores
    return error_text(found.e_in, TWO_CLASSES), error_text(found.e_out, TWO_CLASSES)


def test_the_tab_is_offered_only_for_digits(reader):
    index = [tab.name for tab in TABS].index("digits")
    assert reader["tabs"].isTabVisible(index)
    reader.load(example("circle"))
    assert not reader["tabs"].isTabVisible(index) and not reader.sees("digit-pad")


def test_any_pair_or_one_against_all(reader):
    reader.choose("digit-positive", "5")
    assert reader.store.document.data.labels == Labels(5, 1)
    reader.choose("digit-negative", "8")
    digits = reader.store.document.data.table["digit"].values
    assert set(digits[reader.points.rows]) == {5, 8}
    reader.choose("digit-negative", "the rest")
    assert len(set(digits[reader.points.rows])) == 10
    reader.press("Ctrl+Z")
    assert reader["digit-negative"].currentText() == "8"


def test_the_table_agrees_with_fitting_each_way_and_the_image_with_the_weights(reader):
    reader.type("lambda-box", "10")
    _, features, pixels = zip(*reader["digit-comparison"].rows, strict=True)
    before = reader["pixel-weights"].marks["live"][0].values
    assert features[1:] == errors(reader)
    reader.click("digit-inputs-pixels")
    assert reader.store.document.data.inputs == PIXELS and pixels[1:] == errors(reader)
    weights = reader.store.result.optimum.theta[1:, 0].reshape(16, 16)
    shown = reader["pixel-weights"].marks["live"][0].values
    assert shown == pytest.approx(before, abs=1e-6)
    assert (shown[::-1] * weights >= 0).all() and np.abs(shown).max() == 1


@pytest.mark.parametrize(("strokes", "verdict"), [(ONE, "Called a 1"), (FIVE, "Called a 5")])
def test_a_drawn_digit_lands_and_is_classified_but_not_learned(reader, strokes, verdict):
    document = reader.store.document
    draw(reader, strokes)
    image, star = reader.store.view_state.drawing.image[None], reader.marks()["yours"]
    assert (star.x, star.y) == (intensity(image), symmetry(image))
    assert reader["digit-verdict"].text() == verdict and reader.store.document is document
    reader.click("digit-inputs-pixels")
    assert reader["digit-verdict"].text() == verdict and "yours" in reader.marks()
    reader.click("digit-wipe")
    assert "yours" not in reader.marks()


def test_a_dot_or_a_stroke_off_the_pad_is_still_a_drawing(reader):
    draw(reader, [[(0.5, 0.5)]])
    assert "yours, out of view" in reader.marks()
    reader.stroke(reader["digit-pad"], [QPoint(9, 9)], RIGHT)
    assert reader.store.view_state.drawing is None
    draw(reader, [[(0.5, 0.5), (0.5, -3), (0.5, 4)]])
    assert reader["digit-verdict"].text() == "Called a 1"


def test_nothing_is_compared_during_a_drag_or_out_of_sight(reader, monkeypatch, qtbot):
    from lfd_gui.ui.views.digits import view

    calls, compare = [], view.compare
    monkeypatch.setattr(view, "compare", lambda *given: calls.append(1) or compare(*given))
    reader.drag(reader.points.x[0], (0.2, -2), (0.21, -2.1), release=False)
    assert reader.store.document.dragged and not calls
    reader.release(0.21, -2.1)
    qtbot.waitUntil(lambda: len(calls) == 1)
    reader.open_tab("descent")
    reader.type("lambda-box", "3")
    assert len(calls) == 1


def test_with_no_images_it_says_so(reader):
    reader.click("clear")
    assert "no images" in reader["pixel-weights"].message
    draw(reader, ONE)
    assert reader["digit-verdict"].text() == "No verdict"
