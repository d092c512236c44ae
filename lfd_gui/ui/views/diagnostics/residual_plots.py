"""Residuals against fitted values, their Q–Q plot, and leverage with Cook's distance."""

from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QWidget

from lfd_gui.document.data import Data
from lfd_gui.model.errors import InputError
from lfd_gui.model.inference.influence import residual_at_distance
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number
from lfd_gui.results.diagnosis import RowFigures
from lfd_gui.ui.plot import Axis, Line, Mark, Plot, Rule
from lfd_gui.ui.plot.marks import Dots
from lfd_gui.ui.plot.picking import NOTHING_DRAWN, NOWHERE, Drawn, Picker, Placed
from lfd_gui.ui.plot.scatter import dot_size, drawable
from lfd_gui.ui.plot.viewport import Range, padded
from lfd_gui.ui.state.background import EVERY_FRAME, Background, Request
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import reveal, row

_TIPS = {
    "residual-plot": "A good fit leaves a level band. A curve or a funnel means that it is amiss.",
    "qq-plot": "The sorted residuals against those of Gaussian noise, which would follow the line.",
    "leverage-plot": (
        "Points to the right have unusual inputs. Past the dashed curve, Cook’s distance D is "
        "above 0.5: that one point moves the weights much."
    ),
}
_Scatter = tuple[list[Mark], Drawn, float]  # the marks, their rows and the size of a dot
_NOTABLE_DISTANCE = 0.5
_ZERO = Rule("optimum", y=0, dash="solid")


class _ShortAxis(Axis):
    """A lone tick gives no scale, so these narrow plots crowd in a second."""

    def ticks(self, low: float, high: float, most: float) -> list[tuple[float, str]]:
        for more in range(4):
            if len(found := super().ticks(low, high, most + more)) > 1:
                return [found[0], found[len(found) // 2]] if more else found
        return found


class RowPicture(NamedTuple):
    """One plot, with all that takes a pass over the rows, so that it is made off the UI thread."""

    title: str
    axes: tuple[Axis, Axis]
    placed: Placed
    guides: list[Mark]
    x: Range
    y: Range


def row_pictures(found: RowFigures, rank: int) -> list[RowPicture]:
    """Those of the residuals, the Q–Q plot and, if there is any, the leverage."""

    def picture(
        title: str, across: str, up: str, x: Array, y: Array, guides: list[Mark]
    ) -> RowPicture:
        axes = _ShortAxis(across), _ShortAxis(up)
        ranges = padded(x, 0.08), padded(np.append(y, 0), 0.08)
        return RowPicture(title, axes, Placed(found.rows, x, y), guides, *ranges)

    size = "y − h(x)" if found.leverage is None else "standardised residual"
    normal: list[Mark] = [_normal_line(found)]
    pictures = [
        picture("Residuals", "fitted", "y − h(x)", found.fitted, found.residuals, [_ZERO]),
        picture("Q–Q", "normal quantile", size, found.quantiles, found.standardised, normal),
    ]
    if found.leverage is None or found.cooks_distance is None:
        return pictures
    # A row of leverage 1 has no residual to standardise, but must be seen.
    heights = np.nan_to_num(found.standardised)
    guides: list[Mark] = [_ZERO, _cook_curves(found.leverage, rank)]
    title = _leverage_title(found.cooks_distance)
    last = picture(title, "leverage", size, found.leverage, heights, guides)
    return [*pictures, last._replace(x=padded(np.append(found.leverage, 0), 0.08))]


@guarded
class RowPlot(Plot):
    """A dot for each training row. A click or a box selects rows everywhere."""

    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name, f"{_TIPS[name]} Click or drag a box to select.")
        self.placed = NOWHERE  # to draw; the picker knows which rows they are by now
        self.picker = Picker(self)
        self._drawn = NOTHING_DRAWN
        self._guides: list[Mark] = []
        self._drawing = Background(
            self, store, "Drawing the rows", self._request, self._show, self._withdraw, EVERY_FRAME
        )
        self.ranged.connect(self._drawing.ask)

    def show_rows(self, data: Data, picture: RowPicture) -> None:
        self.placed = picture.placed
        self._drawn = Drawn(data.ids, picture.placed)
        self._guides = picture.guides
        self.name_parts(picture.title, *picture.axes)
        self.frame(picture.x, picture.y, subject=self.store.workspace.key)
        self._drawing.ask()

    def explain(self, title: str, sentence: str) -> None:
        self.placed = NOWHERE
        self._drawn = NOTHING_DRAWN
        self._drawing.drop()
        self.picker.offer(NOTHING_DRAWN)
        self.blank(sentence, title)

    def _request(self) -> Request[_Scatter]:
        if self._drawn is NOTHING_DRAWN:
            raise InputError(self.message)
        drawn = self._drawn
        guides = self._guides
        area = self.area
        size = max(3, dot_size(len(self.placed.rows)) - 3)
        dots = Dots(self.placed.x, self.placed.y, "data", size, alpha=0.75)
        return Request((drawn, area), lambda: ([*guides, *drawable([dots], area)], drawn, size))

    def _show(self, scatter: _Scatter) -> None:
        marks, drawn, size = scatter
        self.say("")
        self.draw(marks)
        self.picker.offer(drawn, size)

    def _withdraw(self, sentence: str) -> None:
        self.draw([])
        self.picker.offer(NOTHING_DRAWN)
        self.say(sentence)


class ResidualPlots(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._plots = [RowPlot(store, name) for name in _TIPS]
        self.setLayout(row(*self._plots, shares=(1, 1, 1)))

    def show_rows(self, data: Data, pictures: list[RowPicture]) -> None:
        leverage = self._plots[-1]
        reveal({leverage: len(pictures) == len(self._plots)})
        if leverage.isHidden():
            leverage.explain("Leverage", "")
        for plot, picture in zip(self._plots, pictures, strict=False):
            plot.show_rows(data, picture)

    def explain(self, sentence: str) -> None:
        for plot, title in zip(self._plots, ("Residuals", "Q–Q", "Leverage"), strict=True):
            plot.explain(title, sentence)

    def ring_selection(self) -> None:
        for plot in self._plots:
            plot.picker.ring_selection()


def _normal_line(found: RowFigures) -> Line:
    """Where Gaussian residuals of the same size would lie."""
    ends = np.array([-6.0, 6.0])
    spread = np.std(found.residuals) if found.leverage is None else 1
    return Line(ends, spread * ends, "optimum", 1)


def _leverage_title(distances: Array) -> str:
    known = distances[np.isfinite(distances)]
    return f"Top Cook’s D: {number(known.max())}" if len(known) else "Leverage"


def _cook_curves(leverage: Array, rank: int) -> Line:
    x = np.geomspace(leverage.max() / 100, 1, 120)
    y = residual_at_distance(_NOTABLE_DISTANCE, x, rank)
    return Line(np.r_[x, x[::-1]], np.r_[y, -y[::-1]], "warning", 1.2, "dashed")
