"""The quick ways of painting on screen ink what Qt's own paths do."""

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from lfd_gui.ui.plot import Dots, Line, Viewport
from lfd_gui.ui.plot.painting import paint
from lfd_gui.ui.style.theme import Theme

VIEW = Viewport((0, 400), (0, 300), 400, 300)


def ink(mark, vector):
    image = QImage(400, 300, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        paint(painter, mark, VIEW, Theme(), vector)
    return (np.frombuffer(image.bits(), np.uint32).reshape(300, 400) >> 24) / 255


@pytest.mark.parametrize("dash", ["dashed", "dotted"])
def test_dashes_fall_where_a_pen_puts_them(qapp, dash):
    line = Line([20, 20, 150, 150, 380], [30, 30, 250, 100, 120], "text", 2, dash)
    ours, pens = ink(line, vector=False), ink(line, vector=True)
    assert np.abs(ours - pens).sum() < 0.05 * pens.sum()


def test_every_one_of_many_dots_is_painted(qapp):
    x, y = np.mgrid[2:400:4, 2:300:4].reshape(2, -1)
    assert ink(Dots(x, y, "text", 3), vector=False)[300 - y, x].min() > 0.5
