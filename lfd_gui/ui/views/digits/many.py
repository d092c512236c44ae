"""Many digits at once: a bar for each one's probability, its weights, and the model's mistakes."""

from math import ceil, floor

import numpy as np
from PySide6.QtWidgets import QWidget

from lfd_gui.document.data import Data, RowSet
from lfd_gui.document.digits import PIXELS
from lfd_gui.document.labels import class_names
from lfd_gui.model.data.digits import SIDE
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.digit_study import Mistake, mistakes, weight_image
from lfd_gui.results.judging import SETS
from lfd_gui.results.wording import counted
from lfd_gui.ui.plot.axis import Axis
from lfd_gui.ui.plot.marks import Area, Image, Mark, Text
from lfd_gui.ui.plot.plot import Plot, Pointer
from lfd_gui.ui.plot.scatter import class_style
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.widgets.controls import Segments, button
from lfd_gui.ui.widgets.layouts import column, reveal, row

_PAGES = {
    "weights": (
        "Weights",
        "Ink on a green pixel is a vote for the digit, and on a pink one against",
    ),
    "mistakes": ("Mistakes", "The images that are called another digit. Click one to select it."),
}
_ACROSS, _DOWN = 5, 2
_WIDE, _HIGH = SIDE + 2, SIDE + 7  # of a tile, with its caption


class ProbabilityBars(Plot):
    def __init__(self, store: Store) -> None:
        super().__init__(
            store, "digit-probabilities", "How likely your drawing is to be each digit"
        )
        self.name_parts("Probability, %", Axis(kind="hidden"), Axis(kind="hidden"))

    def show_bars(self, names: tuple[str, ...], probabilities: Array | None) -> None:
        marks: list[Mark] = []
        for place, name in enumerate(names):
            marks.append(Text(place, 0, name, anchor=(0.5, 0)))
            if probabilities is not None:
                height = float(probabilities[place])
                x = place + np.array([-0.4, 0.4, 0.4, -0.4])
                marks.append(Area(x, [0, 0, height, height], class_style(place)[0]))
                marks.append(Text(place, height, f"{100 * height:.0f}", "muted", (0.5, 1)))
        self.show_range((-0.6, len(names) - 0.4), (-0.3, 1.3))
        self.draw(marks)


class Gallery(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._model: tuple[Data, Hypothesis] | None = None
        self._mistakes: tuple[RowSet, list[Mistake]] | None = None
        self._page = 0
        self._shown: list[Mistake] = []
        self._kind = Segments("digit-gallery", _PAGES)
        self._kind.show_value("weights")
        self._kind.chosen.connect(lambda _: self._turn(0))
        self._turners = (
            button("‹", "mistakes-back", "The mistakes before these", lambda: self._turn(-1)),
            button("›", "mistakes-on", "The next mistakes", lambda: self._turn(1)),
        )
        self._plot = Plot(store, "digit-tiles", "Each digit’s weights, or the mistakes")
        self._plot.clicked.connect(self._select)
        self.setLayout(column(row(self._kind, None, *self._turners), self._plot, spacing=2))

    def show_model(self, data: Data, h: Hypothesis | None) -> None:
        model = (data, h) if h else None
        if model != self._model or not model:
            self._model = model
            self._mistakes = None
            self._turn(0)

    def _turn(self, pages: int) -> None:
        browsing = self._kind.value == "mistakes"
        reveal(dict.fromkeys(self._turners, browsing))
        self._shown = []
        if not self._model:
            return self._draw("", [], "No fit yet.")
        data, h = self._model
        if not browsing:
            if data.inputs != PIXELS or len(h.theta) > len(PIXELS) + 1:
                return self._draw("", [], "Choose Raw pixels to see each digit’s weights.")
            pairs = zip(class_names(data), h.theta.T, strict=True)
            return self._draw("Pixel weights", [(n, weight_image(w), "positive") for n, w in pairs])
        part, found = self._mistakes = self._mistakes or mistakes(data, h)
        size = _ACROSS * _DOWN
        count = max(1, ceil(len(found) / size))
        self._page = (self._page + pages) % count
        self._shown = found[self._page * size :][:size]
        title = f"{counted(len(found), SETS[part] + ' mistake')}, page {self._page + 1} of {count}"
        return self._draw(title, [(f"{m.true} → {m.called}", m.image, "text") for m in self._shown])

    def _draw(self, title: str, tiles: list[tuple[str, Array, Role]], sentence: str = "") -> None:
        marks: list[Mark] = []
        for place, (caption, image, colour) in enumerate(tiles):
            left, top = place % _ACROSS * _WIDE, -(place // _ACROSS) * _HIGH
            marks.append(Image(image[::-1], (left, left + SIDE), (top - SIDE, top), colour))
            marks.append(Text(left + SIDE / 2, top - SIDE, caption, anchor=(0.5, 0)))
        hidden = Axis(kind="hidden", unit="pixel")
        self._plot.name_parts(title, hidden, hidden)
        self._plot.frame((0, _ACROSS * _WIDE), (-_DOWN * _HIGH, 0))
        self._plot.say(sentence)
        self._plot.draw(marks)

    def _select(self, pointer: Pointer) -> None:
        across, down = floor(pointer.x / _WIDE), floor(-pointer.y / _HIGH)
        place = down * _ACROSS + across
        if self._model and 0 <= across < _ACROSS and 0 <= place < len(self._shown):
            rows = np.array([self._shown[place].row])
            found = self._store.document.data.find_rows(rows, self._model[0].ids)[0]
            self._store.select_clicked(found, pointer.shift)
