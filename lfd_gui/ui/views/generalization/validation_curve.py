"""Training and validation error against the degree, the centres, λ or τ."""

from typing import NamedTuple

from lfd_gui.document.data import RowSet
from lfd_gui.document.document import Document
from lfd_gui.document.points import split, training_sample
from lfd_gui.model.data.tasks import Task
from lfd_gui.model.errors import InputError
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.choosing import repeated_sweep
from lfd_gui.model.studies.sweeps import Sweep, default_values, parameters, sweep, with_value
from lfd_gui.model.studies.validation import unseen_rows
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number
from lfd_gui.results.wording import E_IN, E_OUT, E_VAL
from lfd_gui.ui.grid import Grid
from lfd_gui.ui.plot import Plot, Pointer
from lfd_gui.ui.plot.errors import best_marks, error_axis, error_marks
from lfd_gui.ui.state.background import Request
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.state.workspace import Workspace
from lfd_gui.ui.style.notation import ErrorUnit
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.views.generalization import swept
from lfd_gui.ui.views.generalization.study import Study
from lfd_gui.ui.widgets.controls import Chooser, button

_METHODS = {
    "validation": "Validation set",
    "folds": "K-fold",
    "loo": "Leave-one-out",
    "test": "Test set",
}
_SETS = {"validation": RowSet.VALIDATION, "test": RowSet.TEST}
_SYMBOLS = {"validation": E_VAL, "test": E_OUT}
_FOLDS = 5
_FEW_POINTS = 50  # up to here leave-one-out is quick even where each row needs a direct fit


class Validated(NamedTuple):
    sweep: Sweep
    method: str
    caption: str
    task: Task
    tested: Array | None  # the test errors, which have no say in the choice
    unit: ErrorUnit
    wins: Array | None  # the share of the shuffles in which each value was the best


class ValidationCurve(Study[Validated]):
    title = "Validation curve"

    def __init__(self, store: Store) -> None:
        self.plot = Plot(store, "validation-plot", "Click to use the nearest value in the model")
        table = Grid(store, "validation-table", "The errors at each value")
        super().__init__(store, [self.plot], table)
        add = self.form.add
        self._parameter = add("Vary", Chooser("validation-parameter", "The setting to sweep"))
        self._values = add("Values", swept.ValuesBox("validation-values"))
        tip = (
            "Which points choose the value: the validation data, or each part of the training data "
            "in turn. Choosing on the test data makes its error look better than it is."
        )
        self._method = add("Judge", Chooser("validation-method", tip, _METHODS))
        self._folds = self.number_box("Folds", "validation-folds", "Parts to deal the points into")
        self._folds.show_value(_FOLDS)
        tip = "Shuffle and deal the points so many times, to see how often each value wins"
        self._repeats = self.number_box("Repeats", "validation-repeats", tip)
        self._repeats.show_value(1)
        tip = "Put the value with the least validation error into the model"
        self._adopt = add("", button("Use the best", "validation-adopt", tip, self._adopt_best))
        self._chosen_for: Workspace | None = None  # the work for which the user chose a method
        self._parameter.chosen.connect(self.changed)
        self._values.entered.connect(self.changed)
        self._method.chosen.connect(self._choose_method)
        self.plot.clicked.connect(self._adopt_nearest)

    def request(self, document: Document, settings: Settings) -> Request[Validated]:
        parts = split(document.data)
        offered = parameters(settings)
        before = self._parameter.value
        self._parameter.offer({name: param.title for name, param in offered.items()})
        self._parameter.show_value(before)
        if self._chosen_for is not self.store.workspace:
            few = len(parts.train) <= (_FOLDS if settings.solver.takes_steps else _FEW_POINTS)
            by_parts = "loo" if few else "folds"
            self._method.show_value("validation" if len(parts.validation) else by_parts)
        parameter = self._parameter.value
        method = self._method.value
        for widget in (self._parameter, self._values, self._method, self._adopt):
            self.form.reveal(widget, bool(offered))
        for box in self._folds, self._repeats:
            self.form.reveal(box, bool(offered) and method == "folds")
        if not offered:
            raise InputError(
                "Typed terms and a perceptron leave nothing to vary. "
                "Choose a polynomial, sigmoid or Gaussian basis, or the direct solver."
            )
        if method in _SETS and not len(parts[_SETS[method]]):
            raise InputError(
                f"There are no {method} points. Choose Data ▸ {method.title()} Data by Split, "
                "or judge by folds or leave-one-out."
            )
        typed = self._values.values_for(offered[parameter])
        given = self.store.view_state.swept if parameter == next(iter(offered)) else ()
        self._values.setPlaceholderText("the lesson’s" if given else "automatic")
        typed = typed or given
        folds = int(self._folds.value or 0) if method == "folds" else None
        repeats = int(self._repeats.value or 0) if method == "folds" else 1
        settings = with_value(
            settings, parameter, min(1, offered[parameter].high)
        )  # adopting a value then asks nothing new
        unit = ErrorUnit.of(settings)
        if method in _SYMBOLS:
            caption = f"{method}, {unit.prefix}{_SYMBOLS[method]}"
        else:
            caption = "leave-one-out" if method == "loo" else f"{folds}-fold"

        def work() -> Validated:
            sample = training_sample(document)
            values = typed or default_values(sample, settings, parameter)
            against = parts[_SETS[method]].sample if method in _SETS else folds
            if folds and repeats != 1:
                found, wins = repeated_sweep(sample, settings, parameter, values, folds, repeats)
            else:
                found, wins = sweep(sample, settings, parameter, values, against), None
            tested = None
            if len(parts.test) and method != "test":
                tested = sweep(sample, settings, parameter, values, parts.test.sample).validation
            name = caption
            if method not in _SETS and (count := unseen_rows(sample, folds, settings.seed).sum()):
                name += f", less {count:,} with an unseen level"
            return Validated(found, method, name, settings.task, tested, unit, wins)

        return Request((document.data, settings, parameter, typed, method, folds, repeats), work)

    def draw(self, answer: Validated) -> None:
        found, method, caption, task, tested, unit, wins = answer
        training = unit.factor * found.training
        validation = unit.factor * found.validation
        parameter = found.parameter
        values = found.values
        best = found.best
        x = swept.positions(parameter, values)
        chosen = swept.phrase(parameter, values[best])
        y_axis, y_range = error_axis(training, validation, task, unit.prefix)
        least = validation[best]
        title = f"Best: {chosen}"
        if wins is not None:
            title += f", which wins {wins[best]:.0%} of the shuffles"
        if method == "test":
            title += ", chosen on the test data, which flatters it"
        elif tested is not None:
            name = f"{unit.prefix} test error".strip()
            title += f", with {name} {number(unit.factor * tested[best])}"
        colour: Role = "test" if method == "test" else "validation"
        self.plot.name_parts(title, swept.axis_for(parameter), y_axis)
        top = 10 ** y_range[1] if y_axis.kind == "log" else y_range[1]
        self.plot.draw(
            [
                *error_marks(x, training, validation, caption, colour),
                *swept.landmarks(self.store.document.settings, parameter, values, top),
                *best_marks(x[best], least),
            ]
        )
        self.plot.frame(y=y_range, subject=values.tobytes())
        columns = {E_IN: training, colour: validation}
        if tested is not None:
            columns["test"] = unit.factor * tested
        header = swept.name_of(parameter), *(unit.prefix + name for name in columns)
        colours: list[Role] = ["data", colour, "test"]
        if wins is not None:
            columns["wins"] = 100 * wins
            header += ("% wins",)
            colours.insert(len(columns) - 1, "optimum")
        rows = zip(map(number, values), *columns.values(), strict=True)
        self.table.show_rows(header, list(rows), colours)
        self._adopt.setText(f"Use {chosen}")
        self._adopt.setEnabled(True)

    def explain(self, sentence: str) -> None:
        super().explain(sentence)
        self._adopt.setText("Use the best")
        self._adopt.setEnabled(False)

    def _choose_method(self) -> None:
        self._chosen_for = self.store.workspace
        self.changed.emit()

    def _adopt_best(self) -> None:
        if self.answer:
            found = self.answer.sweep
            swept.adopt(self.store, found.parameter, found.values[found.best])

    def _adopt_nearest(self, pointer: Pointer) -> None:
        if self.answer:
            found = self.answer.sweep
            value = swept.nearest(self.plot, pointer, found.parameter, found.values)
            swept.adopt(self.store, found.parameter, value)
