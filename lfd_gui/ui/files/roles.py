"""Choosing the inputs, the outputs, and for classes which values to tell apart."""

from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from lfd_gui.document.data import Labels, Roles
from lfd_gui.document.labels import all_classes, class_values, value_name
from lfd_gui.document.table import Column, Table
from lfd_gui.files.reading import Reading
from lfd_gui.files.reading.opening import data_from, notes_on
from lfd_gui.files.reading.result import Names
from lfd_gui.model.data.tasks import MOST_CLASSES
from lfd_gui.model.errors import InputError
from lfd_gui.ui.files.tick_list import TickList
from lfd_gui.ui.widgets.controls import Chooser, Segments, button
from lfd_gui.ui.widgets.layouts import Form, column, row
from lfd_gui.ui.widgets.texts import heading

_FEW_WORDS = 10
_EACH = "each"  # stands for a class for each value
_MODES = {
    "curve": ("Curve", "Predict the outputs as numbers"),
    "classes": ("Classes", "Tell classes of rows apart by the value of one output"),
}


def suggested_roles(reading: Reading) -> Roles:
    """Classes if the last column has two values or a few words, or if no curve can be made."""
    last = reading.table.columns[-1]
    count = len(class_values(last))
    few_words = last.kind == "text" and 2 < count <= _FEW_WORDS and len(last.values) >= 2 * count
    are_likely = len(reading.outputs) < 2 and last.kind != "date" and (count == 2 or few_words)
    for classes in (True, False) if are_likely else (False, True):
        with suppress(InputError):
            inputs, outputs = reading.choose(None, None, labels=classes)
            if not classes:
                return Roles(inputs, outputs, None)
            if labels := _usual_labels(reading.table[outputs[0]]):
                return Roles(inputs, outputs, labels)
    numbers = tuple(c.name for c in reading.table.columns if c.kind == "number")
    return Roles(numbers[:-1], numbers[-1:], None)


class RolePicker(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._table: Table | None = None
        self._ways: dict[bool, Roles] = {}  # by whether they are classes
        self._inputs = TickList("inputs", "The columns x to predict from")
        self._outputs = TickList("outputs", "The columns y to predict")
        self._form = form = Form()
        self._mode = form.add("", Segments("fit-as", _MODES))
        self._positive = form.add(
            "Class", Chooser("positive", "The value that counts as +1, or a class for each value")
        )
        tip = "The value that counts as −1. Rows with any other are left out."
        self._negative = form.add("against", Chooser("negative", tip))
        every = button(
            "All", "all-inputs", "Tick every column of numbers that is not an output", self._all
        )
        none = button("None", "no-inputs", "Tick no input", lambda: self._choose_inputs(()))
        layout = row(
            column(heading("Inputs"), self._inputs, row(every, none, None)),
            column(heading("Outputs"), self._outputs, None),
            column(heading("Fit"), form, None),
        )
        layout.setSpacing(14)
        for index in range(layout.count()):
            layout.setStretch(index, 1)
        self.setLayout(layout)
        self.setFocusProxy(self._inputs)
        self._inputs.ticked.connect(lambda name: self._choose_inputs(self._inputs.toggled(name)))
        self._outputs.ticked.connect(self._choose_output)
        self._mode.chosen.connect(self._choose_mode)
        self._each: Labels | None = None
        self._positive.chosen.connect(lambda value: form.reveal(self._negative, value != _EACH))
        for chooser in (self._positive, self._negative):
            chooser.chosen.connect(self.changed)

    @property
    def chosen(self) -> Roles:
        named = self._classes and self._positive.value is not None
        labels = Labels(self._positive.value, self._negative.value) if named else None
        if named and self._positive.value == _EACH:
            labels = self._each
        return Roles(self._inputs.chosen, self._outputs.chosen, labels)

    def check(self, reading: Reading) -> list[str]:
        """What was assumed about the chosen columns. Raises InputError if they will not do."""
        inputs, outputs, labels = self.chosen
        if len(reading.table):  # a new document has no values yet
            reading.choose(inputs, outputs, labels=self._classes)
        if self._classes and outputs and not labels:
            raise InputError(f"Classes need a column with at most {MOST_CLASSES} different values.")
        data = data_from(reading, inputs, outputs, labels, title="")
        data.refuse_identifiers()
        notes = notes_on(reading, data) + reading.left_out(inputs + outputs)
        if any(c.kind == "text" and c.name not in inputs + outputs for c in data.table.columns):
            notes.append("Tick text as an input to use it as a category.")
        return notes

    def follow(self, reading: Reading) -> None:
        """Keep the user's choice if a new reading has the same columns."""
        earlier, table = self._table, reading.table
        inputs, outputs, _ = roles = self.chosen
        if earlier is None or earlier.names != table.names:
            roles = suggested_roles(reading)
        elif earlier.types(outputs) != table.types(outputs):
            roles = _roles_with_output(reading, inputs, outputs)
        self.offer(table, roles)

    def offer(self, table: Table, roles: Roles) -> None:
        self._table = table
        self._inputs.offer(list(table.names))
        self._outputs.offer([c.name for c in table.columns if c.kind != "date"])
        self._inputs.tick(roles.inputs)
        self._outputs.tick(roles.outputs)
        self._mode.show_value("classes" if roles.labels else "curve")
        self._offer_classes(roles.labels)

    def recall(self, *ways: Roles) -> None:
        """Going between Curve and Classes then ticks the columns that each was left with."""
        self._ways = {bool(way.labels): way for way in ways}

    @property
    def _classes(self) -> bool:
        return self._mode.value == "classes"

    def _all(self) -> None:
        assert self._table is not None
        numeric = [column.name for column in self._table.columns if column.kind != "text"]
        wanted = {*numeric, *self._inputs.chosen} - set(self._outputs.chosen)
        self._choose_inputs(tuple(name for name in self._inputs.names if name in wanted))

    def _choose_inputs(self, names: Names) -> None:
        self._inputs.tick(names)
        if (outputs := self._outputs.without(names)) != self._outputs.chosen:
            self._outputs.tick(outputs)
            self._offer_classes()
        self.changed.emit()

    def _choose_output(self, name: str) -> None:
        assert self._table is not None
        if self._table[name].kind == "text":
            self._mode.show_value("classes")
        self._outputs.tick((name,) if self._classes else self._outputs.toggled(name))
        self._inputs.tick(self._inputs.without(self._outputs.chosen))
        self._offer_classes()
        self.changed.emit()

    def _choose_mode(self) -> None:
        left, wanted = self._ways.get(not self._classes), self._ways.get(self._classes)
        ticked = self._inputs.chosen, self._outputs.chosen
        if left and wanted and (left.inputs, left.outputs) == ticked:
            self._inputs.tick(wanted.inputs)
            self._outputs.tick(wanted.outputs)
            self._offer_classes(wanted.labels)
        else:
            if self._classes:
                self._outputs.tick(self._outputs.chosen[-1:])
            self._offer_classes()
        self.changed.emit()

    def _offer_classes(self, labels: Labels | None = None) -> None:
        """List the classes to choose from.

        `labels` are offered even if no row has them, as in an empty document.
        """
        names: dict[float, str] = {}
        self._each = None
        if self._classes and self._table is not None and self._outputs.chosen:
            output = self._table[self._outputs.chosen[0]]
            given = labels.values if labels else ()
            found = list(class_values(output).values())
            values = found + sorted(v for v in given if v not in found)
            names = {value: value_name(output, value) for value in values}
            usual = _usual_labels(output)
            labels = labels or usual or (Labels(values[-1]) if values else None)
            self._each = next((each for each in (labels, usual) if each and each.more), None)
        self._positive.offer(({_EACH: "each value"} if self._each else {}) | names)
        self._negative.offer({None: "the rest"} | names)
        if labels:
            self._positive.show_value(_EACH if labels.more else labels.positive)
            self._negative.show_value(None if labels.more else labels.negative)
        self._form.reveal(self._positive, self._classes)
        self._form.reveal(self._negative, self._classes and self._positive.value != _EACH)


def _roles_with_output(reading: Reading, inputs: Names, outputs: Names) -> Roles:
    """For outputs that are read in a new way: classes of a category, or a curve of numbers."""
    kinds = {reading.table[name].kind for name in outputs}
    if kinds <= {"number", "time"}:
        return Roles(inputs, outputs, None)
    labels = _usual_labels(reading.table[outputs[0]]) if len(outputs) == 1 else None
    return (
        Roles(inputs, outputs, labels) if labels and "text" in kinds else suggested_roles(reading)
    )


def _usual_labels(output: Column) -> Labels | None:
    values = list(class_values(output).values())
    if len(values) > 2:
        with suppress(InputError):  # values that mostly occur once can still have one singled out
            return all_classes(output)
    return Labels(values[-1], values[0] if len(values) == 2 else None) if len(values) > 1 else None
