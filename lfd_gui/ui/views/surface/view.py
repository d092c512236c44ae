"""The function and the start, the map or the solid under them, and where each run stands."""

from functools import partial

import numpy as np
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from lfd_gui.document import keeping
from lfd_gui.document.surfaces import with_formula
from lfd_gui.model.expressions.tokens import TermError, quote
from lfd_gui.model.support.number_text import number
from lfd_gui.model.typed_surface import formula_of
from lfd_gui.results.notices import Notice
from lfd_gui.results.run_labels import run_labels
from lfd_gui.ui.grid import Cell, Grid
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import View
from lfd_gui.ui.style.notation import parse_numbers
from lfd_gui.ui.views.surface.contour_map import ContourMap
from lfd_gui.ui.views.surface.solid import Solid
from lfd_gui.ui.widgets.controls import Segments
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import boxed, column, ems, reveal, row
from lfd_gui.ui.widgets.texts import describe, label

_FORMULA = "surface-formula"
_LOOKS = {
    "map": ("Map", "The contours, where the start can be dragged"),
    "solid": ("3-D", "The surface in three dimensions, which the mouse turns"),
}


@guarded
class SurfaceView(View):
    follows = Topic.DOCUMENT | Topic.RESULT | Topic.STEP | Topic.VIEW

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        tip = "The function to descend, such as u^2 + 10v^2 or (u*exp(v) - 2v*exp(-u))^2"
        self._formula = describe(QLineEdit(), _FORMULA, tip)
        self._formula.editingFinished.connect(self._enter_formula)
        self._start = describe(QLineEdit(), "surface-start", "Where the runs begin, as u, v")
        self._start.editingFinished.connect(self._enter_start)
        self._look = Segments("surface-look", _LOOKS)
        self._look.show_value("map")
        self._look.chosen.connect(lambda _: self._show_picture(Topic.VIEW))
        self._map = ContourMap(store)
        self._solid = Solid(store)
        self._solid.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._solid.hide()
        self._places = Grid(store, "surface-places", "Where each run is at this step")
        self._gradient = label(wrap=True)
        self._gradient.setObjectName("surface-gradient")
        boxes = label("J(u, v) ="), self._formula, label("Start"), self._start, self._look
        self._side = boxed(column(self._places, self._gradient, margin=4))
        self.setLayout(row(column(row(*boxes, margin=4), self._map, self._solid), self._side))

    @property
    def picture(self) -> QWidget:
        return self._solid if self._look.value == "solid" else self._map

    def refresh(self, topic: Topic) -> None:
        store = self.store
        surface = store.document.surface
        if not surface:
            return
        if topic & Topic.STYLE:
            self._share_width()
        if topic & Topic.DOCUMENT:
            start = store.document.settings.solver.get("start")
            start = start if isinstance(start, tuple) else (0, 0)
            _show_text(self._formula, store.workspace.mistyped.get(_FORMULA, surface.formula))
            _show_text(self._start, ", ".join(number(each) for each in start))
        self._show_picture(topic)
        store.redraws.ask(self._show_places)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        self._side.setFixedWidth(min(ems(self, 21), self.window().width() * 3 // 10))
        self._start.setFixedWidth(ems(self, 8.5))

    def _show_picture(self, topic: Topic) -> None:
        solid = self.picture is self._solid
        reveal({self._map: not solid, self._solid: solid})
        if solid:
            self._solid.refresh()
        else:
            self._map.refresh(reframe=topic != Topic.STEP)

    @np.errstate(all="ignore")
    def _show_places(self) -> None:
        store = self.store
        result = self.store.result
        rows: list[list[Cell]] = []
        gradient = ""
        if result.surface and result.run and (clock := store.clock):
            name = result.comparison.label or run_labels([result.document.settings])[0]
            runs = [(name, result.run), *((o.label, run) for o, run in result.comparison.drawn)]
            for name, run in runs:
                record = clock.record_of(run, store.player.record)
                figures = *run.path[record, :, 0], run.costs[record]
                rows.append([store.notation(name), *map(float, figures)])
            step = result.step_at(clock.record_of(result.run, store.player.record))
            slopes = ", ".join(map(number, step.cost_and_slopes()[1]))
            gradient = store.notation(f"∇J = ({slopes})")
        self._places.show_rows(["run", "u", "v", store.notation("J")], rows)
        self._gradient.setText(gradient)

    def _enter_formula(self) -> None:
        """A mistake stays in the box, selected."""
        box = self._formula
        if not box.isModified():
            return
        mistyped = self.store.workspace.mistyped
        mistyped.pop(_FORMULA, None)
        try:
            formula_of(box.text())
        except TermError as error:
            if box.text().strip():
                mistyped[_FORMULA] = box.text()
            box.setSelection(error.start, max(1, error.end - error.start))
            self.store.complain(error)
        else:
            box.setModified(False)
            self.store.edit(partial(with_formula, text=box.text()))

    def _enter_start(self) -> None:
        box = self._start
        if not box.isModified():
            return
        try:
            u, v = parse_numbers(box.text())
        except ValueError:
            self.store.tell(Notice(f"{quote(box.text())} is not a start such as −1, 2.", "error"))
        else:
            box.setModified(False)
            self.store.edit(partial(keeping.with_shared_start, start=(u, v)))


def _show_text(box: QLineEdit, text: str) -> None:
    if box.text() != text:
        box.setText(text)
        box.setCursorPosition(0)
