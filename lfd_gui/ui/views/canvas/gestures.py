"""What the mouse does to the points and to the handles of a line. A gesture is one step of undo."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lfd_gui.document import edits
from lfd_gui.document.document import Document
from lfd_gui.document.labels import class_names
from lfd_gui.document.points import split
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.notices import Notice
from lfd_gui.results.own_line import OwnLine
from lfd_gui.ui.plot import Dots, Mark, Plot, Pointer
from lfd_gui.ui.plot.picking import GRAB_PIXELS, Drawn, Placed, rubber_band
from lfd_gui.ui.state.large_tables import is_large
from lfd_gui.ui.state.store import NO_ROWS, Store
from lfd_gui.ui.views.canvas import strokes
from lfd_gui.ui.views.canvas.projection import Projection, standing_values

BRUSH_PIXELS = 24
_SPRAY = 2
_NOT_EDITABLE = "A place on this plot does not give a point’s inputs. Choose another plot to edit."


class Gestures:
    def __init__(self, store: Store, plot: Plot, placed: Callable[[], Placed]) -> None:
        self._store = store
        self._plot = plot
        self._placed = placed
        self._random = np.random.default_rng(0)
        self._start: Pointer | None = None
        self._now: Pointer | None = None
        self._grabbed: Drawn | None = None
        self._gesture = object()
        self._trail: list[Pointer] = []
        self._shift: strokes.Shift | None = None
        self.handles = Handles(store, plot)
        plot.pressed.connect(self._press)
        plot.dragged.connect(self._drag)
        plot.clicked.connect(self._click)
        plot.released.connect(self._release)
        plot.hovered.connect(self._hover)

    def under(self, pointer: Pointer) -> Placed:
        """The point nearest the pointer, if one is within reach."""
        reach = GRAB_PIXELS * self._store.theme.scale
        placed = self._placed()
        return placed.only(placed.around(pointer, self._plot.area, reach)[:1])

    def abandon(self) -> None:
        """Forget the gesture under way."""
        self._start = self._grabbed = self._shift = None
        self._trail = []

    def marks(self) -> list[Mark]:
        """The brush's outline, the sketch of a stroke, or the rubber band."""
        now = self._now
        start = self._start
        if now and self._store.view_state.paints:
            size = 2 * BRUSH_PIXELS / self._store.theme.scale
            outline = Dots([now.x], [now.y], "muted", size, hollow=True, alpha=0.7)
            return [strokes.trail_mark(self._trail, size), outline] if self._trail else [outline]
        if self._shift:
            return [self._shift.mark(self._store.document.data)]
        return rubber_band(start, now) if start and now and self._grabbed is None else []

    @property
    def _projection(self) -> Projection:
        return Projection.of(self._store.document, self._store.view_state)

    def _hover(self, pointer: Pointer | None) -> None:
        self._now = pointer

    def _press(self, pointer: Pointer) -> None:
        self.abandon()
        self._start = self._now = pointer
        self._gesture = object()
        if self.handles.grab(pointer):
            self.abandon()
        elif self._store.view_state.paints:
            self._paint(pointer)
        elif self._store.view_state.tool == "add" and len(rows := self.under(pointer).rows):
            chosen = self._store.selection
            grabbed = self._placed().only(chosen if rows[0] in chosen else rows)
            self._grabbed = Drawn(self._store.document.data.ids, grabbed)

    def _drag(self, pointer: Pointer) -> None:
        start = self._start
        grabbed = self._grabbed
        self._now = pointer
        if start and self._store.view_state.paints:
            self._paint(pointer)
        elif start and grabbed is not None and self._editable():
            self._move(grabbed, pointer.x - start.x, pointer.y - start.y)

    def _move(self, grabbed: Drawn, across: float, up: float) -> None:
        rows, x, y = grabbed.among(self._store.document.data)
        if len(rows) > strokes.MOST_HELD:
            self._shift = strokes.Shift(grabbed, self._projection, across, up)
        elif len(rows):
            cells = self._projection.cells(x + across, y + up)
            self._store.edit(partial(edits.drag, rows=rows, values=cells), self._gesture)

    def _click(self, pointer: Pointer) -> None:
        store = self._store
        started = self._start
        self._start = None
        if not started or store.view_state.paints:
            return
        if self._grabbed is not None or store.view_state.tool == "select":
            store.select_clicked(self.under(pointer).rows, pointer.shift)
        elif len(store.selection):
            store.select(NO_ROWS)
        else:
            self._add(np.array([pointer.x]), np.array([pointer.y]), pointer.shift)

    def _release(self, pointer: Pointer) -> None:
        store = self._store
        start = self._start
        grabbed = self._grabbed
        trail = self._trail
        shift = self._shift
        self.abandon()
        if trail:
            self._finish_stroke(trail)
        elif shift:
            store.edit_table(shift.edit)
        elif store.document.dragged:
            store.edit_table(edits.release, self._gesture)
        elif start and grabbed is None and not store.view_state.paints:
            rows = self._placed().rows_inside((start.x, pointer.x), (start.y, pointer.y))
            store.select_boxed(rows, pointer.shift)

    def _paint(self, pointer: Pointer) -> None:
        area = self._plot.area
        if self._trail or is_large(self._store.document):
            self._trail.append(pointer)
        elif self._store.view_state.tool == "erase":
            rows = self._placed().around(pointer, area, BRUSH_PIXELS)
            self._store.edit(partial(edits.delete_rows, rows=rows), self._gesture)
        else:
            self._spray([pointer])

    def _finish_stroke(self, trail: list[Pointer]) -> None:
        if self._store.view_state.tool == "erase":
            drawn = Drawn(self._store.document.data.ids, self._placed())
            area = self._plot.area
            self._store.edit_table(
                lambda document: strokes.erased(document, drawn, trail, area, BRUSH_PIXELS)
            )
        else:
            self._spray(trail)

    def _spray(self, trail: list[Pointer]) -> None:
        wide, high = self._plot.area.pixel
        x, y = np.repeat([(pointer.x, pointer.y) for pointer in trail], _SPRAY, axis=0).T
        across, up = self._random.normal(0, BRUSH_PIXELS / 2.2, (2, len(x)))
        self._add(x + across * wide, y + up * high, trail[0].shift)

    def _add(self, x: Array, y: Array, other_class: bool) -> None:
        view_state = self._store.view_state
        projection = self._projection

        def add(document: Document) -> Document:
            data = document.data
            train = split(document.data).train
            values = dict(zip(data.inputs, standing_values(data, view_state), strict=True))
            if data.labels:
                count = len(class_names(data))
                places = [(view_state.output + other_class) % count] * len(x)
                if projection.kind == "fit" and count == 2:
                    places = np.where(y > projection.height(0.0), 0, 1).tolist()
                labels = {place: edits.class_value(data, place) for place in set(places)}
                values[data.outputs[0]] = np.array([labels[place] for place in places])
            else:
                means = train.y.mean(axis=0) if len(train) else np.zeros(len(data.outputs))
                values |= zip(data.outputs, means, strict=True)
            cells = {name: np.full(len(x), value) for name, value in values.items()}
            return edits.add_rows(document, cells | projection.cells(x, y))

        if self._editable():
            self._store.edit_table(add, self._gesture)

    def _editable(self) -> bool:
        if not self._projection.editable:
            self._store.tell(Notice(_NOT_EDITABLE))
        return self._projection.editable


class Handles:
    def __init__(self, store: Store, plot: Plot) -> None:
        self._store = store
        self._plot = plot
        self._grabbed: tuple[OwnLine, int] | None = None
        plot.dragged.connect(self._drag)

    def under(self, pointer: Pointer) -> tuple[OwnLine, int] | None:
        """The line and the handle within reach of the pointer, if any."""
        store = self._store
        view_state = self._store.view_state
        data = self._store.result.document.data
        drawn = view_state.own_line and store.result.fit and not store.result.fit.why_no_noise
        if not drawn or Projection.of(store.result.document, view_state).kind != "fit":
            return None
        line = OwnLine.on(data, view_state.across, view_state.output, view_state.handles)
        across, down = self._plot.area.to_pixels(line.x, line.y)
        distances = np.hypot(across - pointer.across, down - pointer.down)
        within = distances.min() <= GRAB_PIXELS * store.theme.scale
        return (line, int(distances.argmin())) if within else None

    def grab(self, pointer: Pointer) -> bool:
        self._grabbed = self.under(pointer)
        return self._grabbed is not None

    def _drag(self, pointer: Pointer) -> None:
        if self._grabbed:
            line, handle = self._grabbed
            # An upright line is no function of x.
            if abs(pointer.x - line.x[1 - handle]) >= self._plot.area.pixel[0]:
                self._store.show(handles=line.moved(handle, pointer.x, pointer.y))
