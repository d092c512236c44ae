"""Residuals against fitted values, their Q–Q plot, and leverage with Cook's distance."""

import numpy as np
from PySide6.QtWidgets import QWidget

from lfd_gui.document.data import Data
from lfd_gui.model.inference.influence import residual_at_distance
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number
from lfd_gui.results.diagnosis import RowFigures
from lfd_gui.results.result import Result
from lfd_gui.ui.plot import Axis, Line, Mark, Plot, Rule
from lfd_gui.ui.plot.marks import Dots
from lfd_gui.ui.plot.picking import NOTHING_DRAWN, NOWHERE, Drawn, Picker, Placed
from lfd_gui.ui.plot.scatter import dot_size, drawable
from lfd_gui.ui.plot.viewport import padded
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
_NOTABLE_DISTANCE = 0.5
_ZERO = Rule("optimum", y=0, dash="solid")


class _ShortAxis(Axis):
    """A lone tick gives no scale, so these narrow plots crowd in a second."""

    def ticks(self, low: float, high: float, most: float) -> list[tuple[float, str]]:
        for more in range(4):
            if len(found := super().ticks(low, high, most + more)) > 1:
                return [found[0], found[-1]] if more else found
        return found


@guarded
class RowPlot(Plot):
    """A dot for each training row. A click or a box selects rows everywhere."""

    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name, f"{_TIPS[name]} Click or drag a box to select.")
        self.placed = NOWHERE  # to draw; the picker knows which rows they are by now
        self.picker = Picker(self)
        self._guides: list[Mark] = []
        self.ranged.connect(self._draw_rows)

    def show_rows(
        self, data: Data, placed: Placed, guides: list[Mark], also_x: float | None = None
    ) -> None:
        """Draw these rows and guides. `also_x` is a value that the horizontal axis must reach."""
        self.placed = placed
        self._guides = guides
        self.say("")
        across = placed.x if also_x is None else np.append(placed.x, also_x)
        x, y = (padded(values, 0.08) for values in (across, np.append(placed.y, 0)))
        self.frame(x, y, subject=self.store.workspace.key)
        self._draw_rows()
        self.picker.offer(Drawn(data.ids, placed), self._dot_size)

    def explain(self, title: str, sentence: str) -> None:
        self.placed = NOWHERE
        self._guides = []
        self.picker.offer(NOTHING_DRAWN)
        self.blank(sentence, title)

    @property
    def _dot_size(self) -> float:
        return max(3, dot_size(len(self.placed.rows)) - 3)

    def _draw_rows(self) -> None:
        dots = Dots(self.placed.x, self.placed.y, "data", self._dot_size, alpha=0.75)
        self.draw([*self._guides, *drawable([dots], self.area)])


class ResidualPlots(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._plots = [RowPlot(store, name) for name in _TIPS]
        self.setLayout(row(*self._plots, shares=(1, 1, 1)))

    def show_rows(self, result: Result, found: RowFigures) -> None:
        residuals, qq, leverage = self._plots
        data = result.document.data
        residuals.name_parts("Residuals", _ShortAxis("fitted"), Axis("y − h(x)"))
        residuals.show_rows(data, Placed(found.rows, found.fitted, found.residuals), [_ZERO])
        size = Axis("y − h(x)" if found.leverage is None else "standardised residual")
        qq.name_parts("Q–Q", _ShortAxis("normal quantile"), size)
        placed = Placed(found.rows, found.quantiles, found.standardised)
        qq.show_rows(data, placed, [_normal_line(found)])
        reveal({leverage: found.leverage is not None})
        if found.leverage is None or found.cooks_distance is None or not result.linear:
            leverage.explain("Leverage", f"No leverage: {found.why_not}.")
            return
        leverage.name_parts(_leverage_title(found.cooks_distance), _ShortAxis("leverage"), size)
        # A row of leverage 1 has no residual to standardise, but must be seen.
        placed = Placed(found.rows, found.leverage, np.nan_to_num(found.standardised))
        guides: list[Mark] = [_ZERO, _cook_curves(found.leverage, result.linear.rank)]
        leverage.show_rows(data, placed, guides, also_x=0)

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
