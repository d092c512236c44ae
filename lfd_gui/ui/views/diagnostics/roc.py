"""The ROC curve, with a threshold slider and the rates at that threshold."""

from collections.abc import Hashable

import numpy as np
from PySide6.QtWidgets import QWidget

from lfd_gui.model.errors import InputError
from lfd_gui.model.parameters import declared
from lfd_gui.model.settings import Settings
from lfd_gui.results.diagnosis import Ranking
from lfd_gui.ui.grid import Grid
from lfd_gui.ui.plot import Area, Axis, Dots, Line, Plot
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.layouts import column, reveal, row
from lfd_gui.ui.widgets.slider import Slider
from lfd_gui.ui.widgets.texts import label

_PLOT_TIP = "Each threshold is a point on this curve. Guessing would follow the diagonal."
_RATES_TIP = (
    "On the training points. AUC is the chance that a +1 point outranks a −1 point. Precision is "
    "the share of the points called +1 that are, and recall the share of +1 points called so."
)
_MOST_CORNERS = 2_000
_UNIT_RANGE = (-0.04, 1.04)


class RocPane(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._plot = Plot(store, "roc-plot", _PLOT_TIP)
        self._plot.name_parts("ROC curve", Axis("false positive rate"), Axis("recall"))
        self._rates = Grid(store, "rates", _RATES_TIP)
        threshold = declared(Settings)["threshold"]
        assert threshold.slider is not None
        self._caption = label(threshold.label)
        self._slider = Slider("roc-threshold", threshold.tip, *threshold.slider, even=True)
        self._slider.moved.connect(self._set_threshold)
        self._slider.box.refused.connect(lambda text: store.complain(InputError(text)))
        side = column(self._caption, self._slider, self._rates)
        self.setLayout(row(self._plot, side, shares=(3, 2)))

    def follow_threshold(self) -> None:
        settings = self._store.document.settings
        reveal(dict.fromkeys((self._caption, self._slider), "threshold" not in settings.ignored))
        self._slider.show_value(settings.threshold)

    def show_ranking(self, found: Ranking) -> None:
        curve, rates = found
        if not curve:
            self.explain("A ROC curve needs points of both classes, and finite weights.")
            return
        stride = 1 + len(curve.true_positive_rate) // _MOST_CORNERS
        x, y = (np.append(each[::stride], 1) for each in curve)
        here = [rates.false_positive_rate or 0], [rates.recall or 0]
        self._plot.say("")
        self._plot.frame(_UNIT_RANGE, _UNIT_RANGE)
        self._plot.draw(
            [
                Area(np.append(x, 1), np.append(y, 0), "optimum", alpha=0.1),
                Line([0, 1], [0, 1], "muted", 1, "dashed"),
                Line(x, y, "optimum"),
                Dots(*here, "selection", 11, label="threshold"),
            ]
        )
        rows: list[tuple[str, float | None]] = [
            ("AUC", curve.auc),
            ("precision", rates.precision),
            ("recall", rates.recall),
            ("FP rate", rates.false_positive_rate),
        ]
        self._rates.show_rows(["", "training"], rows, ["optimum"], digits=4)

    def explain(self, sentence: str) -> None:
        self._plot.draw([])
        self._plot.say(sentence)
        self._rates.show_rows(["", "training"], [])

    def _set_threshold(self, value: float, gesture: Hashable) -> None:
        self._store.set(gesture, threshold=value)
