"""The ROC curve, with a threshold slider and the rates at that threshold."""

from collections.abc import Hashable

import numpy as np
from PySide6.QtWidgets import QWidget

from lfd_gui.document.data import RowSet
from lfd_gui.model.errors import InputError
from lfd_gui.model.parameters import declared
from lfd_gui.model.settings import Settings
from lfd_gui.results.judging import SETS, Judgement, label_columns
from lfd_gui.ui.grid import Grid
from lfd_gui.ui.plot import Area, Axis, Dots, Line, Mark, Plot
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.widgets.controls import Chooser
from lfd_gui.ui.widgets.layouts import column, reveal, row
from lfd_gui.ui.widgets.slider import Slider
from lfd_gui.ui.widgets.texts import label

_PLOT_TIP = "Each threshold is a point on this curve. Guessing would follow the diagonal."
_RATES_TIP = (
    "AUC is the chance that a +1 point outranks a −1 point. Precision is "
    "the share of the points called +1 that are, and recall the share of +1 points called so."
)
_COLOURS: dict[RowSet, Role] = {
    RowSet.TRAIN: "optimum",
    RowSet.VALIDATION: "validation",
    RowSet.TEST: "test",
}
_FIGURES = {
    "auc": "AUC",
    "precision": "precision",
    "recall": "recall",
    "false_positive_rate": "FP rate",
    "error": "wrong",
}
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
        self._against = Chooser("judge-by", "The column whose labels count as the true ones")
        self._against.chosen.connect(lambda name: store.show(judge_by=name))
        side = column(self._caption, self._slider, self._against, self._rates)
        self.setLayout(row(self._plot, side, shares=(4, 3)))

    @property
    def judge_by(self) -> str | None:
        name: str | None = self._against.value
        return name

    def follow_choices(self) -> None:
        data = self._store.document.data
        others = label_columns(data) if data.labels and not data.labels.more else []
        self._against.offer(
            {name: f"against {name or data.outputs[0]}" for name in (None, *others)}
        )
        self._against.show_value(self._store.view_state.judge_by)
        reveal({self._against: bool(others)})
        settings = self._store.document.settings
        reveal(dict.fromkeys((self._caption, self._slider), "threshold" not in settings.ignored))
        self._slider.show_value(settings.threshold)

    def show_ranking(self, found: dict[RowSet, Judgement]) -> None:
        marks: list[Mark] = []
        for part, (_, rates, curve, _) in found.items():
            if not (curve and rates):
                continue
            stride = 1 + len(curve.true_positive_rate) // _MOST_CORNERS
            x, y = (np.append(each[::stride], 1) for each in curve)
            here = [rates.false_positive_rate or 0], [rates.recall or 0]
            if part is RowSet.TRAIN:
                marks.append(Area(np.append(x, 1), np.append(y, 0), "optimum", alpha=0.1))
            marks.append(Line(x, y, _COLOURS[part], label=SETS[part] if len(found) > 1 else ""))
            marks.append(
                Dots(
                    *here,
                    "selection",
                    11 if part is RowSet.TRAIN else 7,
                    label="threshold" if part is RowSet.TRAIN else "",
                )
            )
        if not marks:
            self.explain("A ROC curve needs points of both classes, and finite weights.")
            return
        self._plot.say("")
        self._plot.frame(_UNIT_RANGE, _UNIT_RANGE)
        self._plot.draw([Line([0, 1], [0, 1], "muted", 1, "dashed"), *marks])
        rows = [
            (title, *(each.figures[name] for each in found.values()))
            for name, title in _FIGURES.items()
        ]
        colours = [_COLOURS[part] for part in found]
        self._rates.show_rows(["", *(SETS[part] for part in found)], rows, colours)

    def explain(self, sentence: str) -> None:
        self._plot.draw([])
        self._plot.say(sentence)
        self._rates.show_rows(["", "training"], [])

    def _set_threshold(self, value: float, gesture: Hashable) -> None:
        self._store.set(gesture, threshold=value)
