"""Training and validation error against the number of points."""

from typing import NamedTuple

from lfd_gui.document.data import RowSet
from lfd_gui.document.document import Document
from lfd_gui.document.points import split, training_sample
from lfd_gui.model.data.tasks import Task
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.learning import LearningCurve, learning_curve
from lfd_gui.results.wording import E_IN, E_OUT, E_VAL
from lfd_gui.ui.grid import Grid
from lfd_gui.ui.plot import Axis, Plot
from lfd_gui.ui.plot.errors import error_axis, error_marks
from lfd_gui.ui.state.background import Request
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.notation import ErrorUnit
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.views.generalization.study import Study
from lfd_gui.ui.widgets.controls import Chooser
from lfd_gui.ui.widgets.texts import label

_LINEAR_UP_TO = 40  # points
_ORDERS = {False: "Shuffled", True: "In file order"}


class Learned(NamedTuple):
    curve: LearningCurve
    judge: RowSet | None  # None for points held back from training
    in_order: bool
    task: Task
    unit: ErrorUnit


class LearningCurveStudy(Study[Learned]):
    title = "Learning curve"

    def __init__(self, store: Store) -> None:
        self.plot = Plot(
            store, "learning-plot", "The errors of fits to more and more of the points"
        )
        table = Grid(store, "learning-table", "The mean errors at each number of points")
        super().__init__(store, [self.plot], table)
        tip = "Average over random choices of the points, or take the first 1, 2, … rows"
        self._order = self.form.add("Points", Chooser("learning-order", tip, _ORDERS))
        self._order.chosen.connect(self.changed)
        text = (
            "Each fit is judged on the validation data, or else the test data, or else a fifth "
            "of the points held back."
        )
        self.form.add("", label(text, wrap=True))

    def request(self, document: Document, settings: Settings) -> Request[Learned]:
        in_order = self._order.value

        def work() -> Learned:
            parts = split(document.data)
            judge = next((part for part in (RowSet.VALIDATION, RowSet.TEST) if parts[part]), None)
            unseen = None if judge is None else parts[judge].sample
            curve = learning_curve(training_sample(document), settings, unseen, in_order)
            return Learned(curve, judge, in_order, settings.task, ErrorUnit.of(settings))

        return Request((document.data, settings, in_order), work)

    def draw(self, answer: Learned) -> None:
        curve, judge, in_order, task, unit = answer
        training = unit.factor * curve.training
        validation = unit.factor * curve.validation
        sizes = curve.sizes.astype(float)
        notation = self.store.notation
        x_axis = Axis(
            notation("training points, m"), "log" if sizes[-1] > _LINEAR_UP_TO else "whole"
        )
        y_axis, y_range = error_axis(training, validation, task, unit.prefix)
        title = "The first rows, in order" if in_order else f"Mean of {curve.shuffles} shuffles"
        if curve.left_out:
            title += f", less {curve.left_out:,} predictions for unseen levels"
        self.plot.name_parts(title, x_axis, y_axis)
        symbol = unit.prefix + (E_VAL if judge is RowSet.VALIDATION else E_OUT)
        colour: Role = "test" if judge is RowSet.TEST else "validation"
        name = f"{'held back' if judge is None else judge.word}, {symbol}"
        self.plot.draw(error_marks(sizes, training, validation, name, colour))
        self.plot.frame(y=y_range)
        rows = zip(map(str, curve.sizes), training, validation, strict=True)
        header = notation("m"), unit.prefix + E_IN, symbol
        self.table.show_rows(header, list(rows), ("data", colour))
