"""Training and validation error against the number of points."""

from typing import NamedTuple

from lfd_gui.document.data.points import split, training_sample
from lfd_gui.document.document import Document
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.learning import LearningCurve, learning_curve
from lfd_gui.ui.plot import Axis, Plot
from lfd_gui.ui.plot.errors import error_axis, error_marks
from lfd_gui.ui.state.background import Request
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.notation import E_IN, E_OUT
from lfd_gui.ui.views.generalization.study import Study
from lfd_gui.ui.widgets.grid import Grid
from lfd_gui.ui.widgets.texts import label

_LINEAR_UP_TO = 40  # points


class Learned(NamedTuple):
    curve: LearningCurve
    tested: bool
    classes: bool


class LearningCurveStudy(Study[Learned]):
    title = "Learning curve"

    def __init__(self, store: Store) -> None:
        self.plot = Plot(
            store, "learning-plot", "The errors of fits to more and more of the points"
        )
        table = Grid(store, "learning-table", "The mean errors at each number of points")
        super().__init__(store, [self.plot], table)
        text = (
            "Each fit takes some of your points at random. It is judged on the test data, or if "
            "there is none, on a fifth of the points held back."
        )
        self.form.add("", label(text, wrap=True))

    def request(self, document: Document, settings: Settings) -> Request[Learned]:
        def work() -> Learned:
            test = split(document.data).test
            curve = learning_curve(
                training_sample(document), settings, test.sample if test else None
            )
            return Learned(curve, bool(test), settings.classes)

        return Request((document.data, settings), work)

    def draw(self, answer: Learned) -> None:
        curve, tested, classes = answer
        sizes, notation = curve.sizes.astype(float), self.store.notation
        x_axis = Axis(
            notation("training points, m"), "log" if sizes[-1] > _LINEAR_UP_TO else "whole"
        )
        y_axis, y_range = error_axis(curve.training, curve.validation, classes)
        self.plot.name_parts(f"Mean of {curve.shuffles} shuffles", x_axis, y_axis)
        name = f"{'test' if tested else 'held back'}, {E_OUT}"
        self.plot.draw(error_marks(sizes, curve.training, curve.validation, name))
        self.plot.frame(y=y_range)
        rows = zip(map(str, curve.sizes), curve.training, curve.validation, strict=True)
        self.table.show_rows((notation("m"), E_IN, E_OUT), list(rows), ("data", "test"), digits=4)
