"""Margins, scales and labels that leave everything readable."""

import pytest
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFontMetrics

from lfd_gui.ui.plot import Axis, Line, Text, Viewport
from lfd_gui.ui.plot.axis import unit_of
from lfd_gui.ui.plot.frame import fit_frame, title_height
from lfd_gui.ui.plot.labels import text_box
from lfd_gui.ui.style.theme import Theme


@pytest.fixture
def metrics(qapp):
    return QFontMetrics(qapp.font())


@pytest.mark.parametrize("up", ["number", "hidden"])
@pytest.mark.parametrize(
    ("kind", "x"), [("whole", (0, 1e6)), ("date", (19_000, 19_010)), ("number", (-2e-7, 2e-7))]
)
def test_labels_at_the_ends_are_whole_and_clear_of_the_title(metrics, kind, x, up):
    frame = fit_frame(QSize(500, 300), metrics, (Axis("", kind), Axis("", up)), x, (0, 1), False)
    assert len(frame.x_ticks) > 1
    for place, text in frame.x_ticks:
        middle = frame.inner.left() + frame.area.to_pixels(place, 0)[0][0]
        half = metrics.horizontalAdvance(text) / 2
        assert half <= middle <= 500 - half
    assert frame.inner.top() - metrics.height() // 2 >= title_height(metrics)


def test_a_low_plot_closes_up_its_margins_and_no_text_meets_another(metrics):
    axes = Axis("step k"), Axis("J")
    usual, low = (
        fit_frame(QSize(500, h), metrics, axes, (0, 1), (0, 1), False) for h in (400, 180)
    )
    assert 180 - low.inner.height() < 400 - usual.inner.height() - metrics.height()
    assert low.y_ticks[-1] == (1, "") and low.x_ticks[-1] == (1, "")
    place, text = [tick for tick in low.x_ticks if tick[1]][-1]
    end = low.inner.left() + place * low.inner.width() + metrics.horizontalAdvance(text) / 2
    assert end < low.x_title_place.left() < low.x_title_place.right() < 500


@pytest.mark.parametrize("size", [QSize(900, 300), QSize(250, 700), QSize(900, 150)])
def test_equal_scales_widen_one_range(metrics, size):
    area = fit_frame(size, metrics, (Axis("a"), Axis("b")), (-1, 1), (3, 5), True).area
    assert area.pixel[0] == pytest.approx(area.pixel[1], rel=1e-12)
    assert area.x[0] <= -1 < 1 <= area.x[1]
    assert area.y[0] <= 3 < 5 <= area.y[1]


@pytest.mark.parametrize(
    ("first", "second", "alike"),
    [
        ("x₁", "x₂", True),
        ("c1", "c12", True),
        ("x₁²", "x₂²", True),
        ("u", "v", True),
        ("bill_length_mm", "depth (mm)", True),
        ("x₁", "x₁²", False),
        ("sin(x₁)", "exp(x₁)", False),
        ("intensity", "symmetry", False),
        ("depth_mm", "mass_g", False),
    ],
)
def test_like_units(first, second, alike):
    assert (unit_of(first) == unit_of(second)) == alike


@pytest.mark.parametrize("place", [(5, 5), (0, 10), (10, 0), (5, 10)])
def test_a_label_keeps_off_its_point_and_the_curve(metrics, place):
    view = Viewport((0, 10), (0, 10), 400, 200)
    x, y = place
    curve = Line([x - 1, x, x + 1], [y + 5, y, y + 5], "test")
    box = text_box(Text(x, y, "0.01234", clearance=10), metrics, view, Theme(), [curve])
    (across,), (down,) = view.to_pixels(x, y)
    assert QRectF(0, 0, 400, 200).contains(box)
    assert not box.intersects(QRectF(across - 8, down - 8, 16, 16))
    for share in range(-20, 21):
        (across,), (down,) = view.to_pixels(x + share / 20, y + abs(share) / 4)
        assert not box.contains(across, down)
