"""The validation error against two settings at once, as a heat map to click."""

from typing import NamedTuple

import numpy as np

from lfd_gui.document.document import Document
from lfd_gui.document.edits import with_model
from lfd_gui.document.points import split, training_sample
from lfd_gui.model.errors import InputError
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.choosing import TwoWaySweep, two_way_sweep
from lfd_gui.model.studies.sweeps import parameters, value_of, with_value
from lfd_gui.model.support.number_text import number
from lfd_gui.ui.grid import Grid
from lfd_gui.ui.plot import Axis, Image, Line, Mark, Plot, Pointer, Text
from lfd_gui.ui.state.background import Request
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.notation import ErrorUnit
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.views.generalization import swept
from lfd_gui.ui.views.generalization.study import Study
from lfd_gui.ui.widgets.controls import Chooser, button

_FOLDS = 5
_MOST_WRITTEN = 80  # cells


class Mapped(NamedTuple):
    sweep: TwoWaySweep
    caption: str
    unit: ErrorUnit


class ValidationMap(Study[Mapped]):
    title = "Validation map"

    def __init__(self, store: Store) -> None:
        self.plot = Plot(store, "validation-map", "Click a cell to use both its values")
        super().__init__(store, [self.plot], Grid(store, "map-table", "The errors, least first"))
        self._sides = [self._side(name) for name in ("across", "up")]
        self._folds = self.number_box("Folds", "map-folds", "Parts to deal the points into")
        self._folds.show_value(_FOLDS)
        tip = "Put the pair with the least validation error into the model"
        self.form.add("", button("Use the best", "map-adopt", tip, self._adopt_best))
        self.plot.clicked.connect(self._adopt_clicked)

    def request(self, document: Document, settings: Settings) -> Request[Mapped]:
        offered = parameters(settings)
        if len(offered) < 2:
            raise InputError("A map needs two settings to vary, such as the SVM’s C and γ.")
        sides = []
        for chooser, box in self._sides:
            before = chooser.value
            chooser.offer({name: param.title for name, param in offered.items()})
            chooser.show_value(before)
            param = offered.pop(chooser.value)
            sides.append((param.name, box.values_for(param)))
            # Adopting a pair then asks nothing new.
            settings = with_value(settings, param.name, min(1, param.high))
        across, up = sides
        held_out = split(document.data).validation
        self.form.reveal(self._folds, not len(held_out))
        folds = int(self._folds.value or 0)

        def work() -> Mapped:
            against = held_out.sample if len(held_out) else folds
            found = two_way_sweep(training_sample(document), settings, across, up, against)
            caption = "validation" if len(held_out) else f"{folds}-fold"
            return Mapped(found, caption, ErrorUnit.of(settings))

        return Request((document.data, settings, across, up, folds), work)

    def draw(self, answer: Mapped) -> None:
        found, caption, unit = answer
        first = found.rows[0]
        errors = unit.factor * found.errors
        height, width = errors.shape
        box = (-0.5, width - 0.5), (-0.5, height - 0.5)
        marks: list[Mark] = [Image(found.standings, *box, "validation", alpha=0.6)]
        if errors.size <= _MOST_WRITTEN:
            cells = np.ndenumerate(errors)
            marks += [Text(x, y, number(float(e), 3), anchor=(0.5, 0.5)) for (y, x), e in cells]
        row, column = found.best
        marks.append(_outline(row, column, "optimum", 2.5))
        settings = self.store.document.settings
        rows = np.flatnonzero(found.values == value_of(settings, found.parameter.name))
        columns = np.flatnonzero(first.values == value_of(settings, first.parameter.name))
        marks += [_outline(int(y), int(x), "text", 1) for y in rows for x in columns]
        best = (
            swept.phrase(first.parameter, first.values[column]),
            swept.phrase(found.parameter, found.values[row]),
        )
        across, up = (
            Axis(swept.name_of(side.parameter), "whole", names=tuple(map(number, side.values)))
            for side in (first, found)
        )
        self.plot.name_parts(f"Best: {', '.join(best)} ({unit.prefix}{caption} error)", across, up)
        self.plot.draw(marks)
        self.plot.frame(*box, subject=(first.values.tobytes(), found.values.tobytes()))
        order = (divmod(place, width) for place in np.argsort(errors, axis=None, kind="stable"))
        lines = [(number(first.values[x]), found.values[y], errors[y, x]) for y, x in order]
        self.table.show_rows((across.title, up.title, unit.prefix + caption), lines)

    def _side(self, name: str) -> tuple[Chooser, swept.ValuesBox]:
        chooser = self.form.add(name.title(), Chooser(f"map-{name}", "A setting to sweep"))
        box = self.form.add("Values", swept.ValuesBox(f"map-{name}-values"))
        chooser.chosen.connect(self.changed)
        box.entered.connect(self.changed)
        return chooser, box

    def _adopt_best(self) -> None:
        if self.answer:
            self._adopt(self.answer.sweep, *self.answer.sweep.best)

    def _adopt_clicked(self, pointer: Pointer) -> None:
        if self.answer:
            height, width = self.answer.sweep.errors.shape
            row, column = round(pointer.y), round(pointer.x)
            if 0 <= row < height and 0 <= column < width:
                self._adopt(self.answer.sweep, row, column)

    def _adopt(self, found: TwoWaySweep, row: int, column: int) -> None:
        """The map may be a moment behind the model, and of settings that no longer apply."""
        settings = self.store.document.settings
        for side, place in (found, row), (found.rows[0], column):
            if side.parameter.name not in parameters(settings):
                return
            settings = with_value(settings, side.parameter.name, side.values[place])
        self.store.edit(lambda document: with_model(document, settings))


def _outline(row: int, column: int, colour: Role, width: float) -> Line:
    x = column + np.array([-0.5, 0.5, 0.5, -0.5, -0.5])
    y = row + np.array([-0.5, -0.5, 0.5, 0.5, -0.5])
    return Line(x, y, colour, width)
