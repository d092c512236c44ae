"""The canvas itself. The points follow the document at once; the fit follows the result."""

from collections.abc import Callable, Hashable
from functools import partial
from math import inf

from PySide6.QtCore import Qt

from lfd_gui.document import edits
from lfd_gui.document.data import Data
from lfd_gui.document.points import split
from lfd_gui.model.errors import InputError
from lfd_gui.results.result import HIDDEN
from lfd_gui.results.wording import model_title
from lfd_gui.ui.plot import Image, Mark, Plot, Pointer
from lfd_gui.ui.plot.picking import NOTHING_DRAWN, NOWHERE, Drawn, Placed, ringed, rings
from lfd_gui.ui.plot.scatter import MOST_DOTS, dot_size
from lfd_gui.ui.plot.viewport import padded
from lfd_gui.ui.state.store import NO_ROWS, Store, Topic
from lfd_gui.ui.state.view import DataView
from lfd_gui.ui.views.canvas.axes_bar import AxesBar
from lfd_gui.ui.views.canvas.caption import standing_phrase
from lfd_gui.ui.views.canvas.fit_marks import fit_marks, predicted_marks
from lfd_gui.ui.views.canvas.gestures import Gestures
from lfd_gui.ui.views.canvas.point_marks import (
    digit_card,
    drawing_marks,
    extremes,
    held_marks,
    points_title,
    resting_marks,
)
from lfd_gui.ui.views.canvas.projection import Projection
from lfd_gui.ui.views.canvas.query import Query
from lfd_gui.ui.views.canvas.scene import Scene
from lfd_gui.ui.views.canvas.step_marks import step_marks
from lfd_gui.ui.widgets.layouts import column

_FIT_TOPICS = Topic.WORKSPACE | Topic.RESULT | Topic.VIEW | Topic.STYLE
_FIT_PARTS = ("pins", "fit", "moment")  # each is a job of its own; the last is painted on top
_NO_POINTS: tuple[list[Mark], Drawn] = [], NOTHING_DRAWN


class _CanvasPlot(Plot):
    delete_at: Callable[[Pointer], bool]

    def right_clicked(self, pointer: Pointer) -> None:
        if not self.delete_at(pointer):
            super().right_clicked(pointer)


class CanvasView(DataView):
    follows = ~Topic.NOTICE

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.plot = _CanvasPlot(store, "canvas")
        self.plot.setMinimumHeight(70)  # so that a lesson and a tab fit a low screen with it
        self.bar = AxesBar(store)
        self.setLayout(column(self.bar, self.plot))
        self._gestures = Gestures(store, self.plot, self._placed)
        self._job_queues = {part: store.job_queue("Drawing") for part in ("points", *_FIT_PARTS)}
        self._marks: dict[str, list[Mark]] = {}
        self._drawn = NOTHING_DRAWN
        self._awaits_predictions = False  # which the axes cannot be set without
        self._hovered = NOTHING_DRAWN
        self._framed: Hashable = None
        self._scattered: Hashable = None
        self._data: Data | None = None
        Query(store, self.plot)
        self.plot.delete_at = self._delete_at
        self.plot.ranged.connect(self._redraw_range)
        self.plot.reframed.connect(self._fit_view)
        self.plot.hovered.connect(self._hover)
        self.plot.dragged.connect(lambda: None if store.document.dragged else self._draw_over())
        self.plot.released.connect(self._draw_over)
        store.changed.connect(self._rest_on_a_surface)

    def refresh(self, topic: Topic) -> None:
        data = self.store.document.data
        if topic & (Topic.WORKSPACE | Topic.VIEW | Topic.STYLE) or data is not self._data:
            self._data = data
            self.bar.refresh()
        if topic & (_FIT_TOPICS | Topic.DOCUMENT):
            self.plot.name_parts(self._title(), *self._projection.axes(data))
        if topic & Topic.WORKSPACE or self._framed != self._projection:
            self._framed = self._projection
            topic = topic | Topic.RESULT
            self._start_afresh()
        self._scatter()
        if topic & (_FIT_TOPICS | Topic.STEP | Topic.QUERY):
            self._draw_fit(whole=bool(topic & _FIT_TOPICS))
        self._draw_over()

    @property
    def _projection(self) -> Projection:
        return Projection.of(self.store.document, self.store.view_state)

    def _title(self) -> str:
        """With what an exported picture could not otherwise tell: τ, and the inputs held still."""
        data = self.store.document.data
        fit = self.store.result.fit
        parts = [model_title(fit.settings)] if fit and self.store.result.local else []
        if fit and (standing := standing_phrase(data, self.store.view_state, self._projection)):
            parts.append(f"Fit at {standing}")
        return " · ".join([*parts, points_title(data)])

    def _rest_on_a_surface(self) -> None:
        if self.store.document.surface:
            self._abandon()

    def _abandon(self) -> None:
        for job_queue in self._job_queues.values():
            job_queue.drop()
        self._gestures.abandon()

    def _start_afresh(self) -> None:
        """Nothing that was drawn, begun or grabbed for other axes holds for these."""
        self._abandon()
        self._marks = {}
        self._scattered = None
        self._hovered = NOTHING_DRAWN
        self._awaits_predictions = not self._projection.across
        self.plot.draw([])
        self._show_points(_NO_POINTS)
        self._fit_view()

    def _placed(self) -> Placed:
        return self._drawn.among(self.store.document.data)

    def _fit_view(self) -> None:
        if self._projection.across:
            x, y = extremes(self.store.document.data, self._projection)
        else:
            _, x, y = self._placed()
        self.plot.show_range(padded(x, 0.08), padded(y, 0.15))

    def _redraw_range(self) -> None:
        if (
            self.isVisible()
            and not self.store.document.surface
            and self._framed == self._projection
        ):
            self._scatter()
            self._draw_fit(whole=True)
            self._draw_over()

    def _scatter(self) -> None:
        document = self.store.document
        projection = self._projection
        area = self.plot.area
        data = document.data
        fixed = document.dragged.rows if document.dragged else NO_ROWS
        # One point more or less does not show in a density image, but does move with the view.
        many = len(data.table) > MOST_DOTS
        dense = many and any(isinstance(mark, Image) for mark in self.plot.marks["still"])
        hidden = NO_ROWS if dense and len(fixed) < 100 else fixed
        key = data, projection, hidden.tobytes(), area if many else None
        if projection.across and key != self._scattered:
            self._scattered = key
            work = partial(resting_marks, data, projection, hidden, area)
            show = self._show_points
            failed = partial(self._failed, lambda _: show(_NO_POINTS))
            self._job_queues["points"].submit(work, show, failed, patience=inf, hurry=True)

    def _draw_fit(self, whole: bool) -> None:
        store = self.store
        result = self.store.result
        record = store.player.shown_record
        scene = Scene(result, store.view_state, self.plot.area, store.notation, record, store.query)
        empty = not len(store.document.data.table) and self._projection.editable
        no_predictions = result.error or (HIDDEN if result.hidden else "")
        stuck = "" if self._projection.across else str(no_predictions)
        first = "Press A, then click" if store.view_state.tool == "select" else "Click"
        self.plot.say(f"{first} anywhere to add a point." if empty else stuck)
        if stuck or not result.fit or scene.projection != self._projection:
            for part in _FIT_PARTS:
                self._job_queues[part].drop()
                self._show(part, [])
            return
        failed = partial(self._failed, partial(self._show, "fit"))
        submit = partial(self._job_queues["fit"].submit, failed=failed, patience=0.3, hurry=True)
        if whole and scene.projection.across:
            submit(partial(fit_marks, scene), partial(self._show, "fit"))
        elif whole:
            submit(partial(predicted_marks, scene), self._show_predicted)
        if whole:
            self._draw_pins(scene)
        overlaid = scene.view_state.residuals or scene.view_state.basis_functions
        if scene.record is not None or scene.query is not None or scene.data.labels or overlaid:
            work = partial(step_marks, scene)
            show = partial(self._show, "moment")
            failed = partial(self._failed, show)
            self._job_queues["moment"].submit(work, show, failed, patience=0.3, hurry=True)
        else:
            self._job_queues["moment"].drop()
            self._show("moment", [])

    def _draw_pins(self, scene: Scene) -> None:
        """Apart from the fit, so that a slow pinned model never holds it up."""
        job_queue = self._job_queues["pins"]
        show = partial(self._show, "pins")
        if scene.document.pins and scene.view_state.pinned_lines and not scene.result.hidden:
            from lfd_gui.ui.views.canvas.pin_marks import pin_marks

            failed = partial(self._failed, show)
            marks = partial(pin_marks, scene, self.store.cache)
            job_queue.submit(marks, show, failed, patience=inf, hurry=True)
            return
        job_queue.drop()
        if self._marks.get("pins"):
            show([])

    def _failed(self, draw: Callable[[list[Mark]], object], error: InputError) -> None:
        """Take down the old marks, which would pass for the new."""
        draw([])
        self.store.complain(error)

    def _show_points(self, picture: tuple[list[Mark], Drawn]) -> None:
        marks, self._drawn = picture
        self.plot.draw(marks, "still")
        self._draw_over()

    def _show(self, part: str, marks: list[Mark]) -> None:
        self._marks[part] = marks
        if part == "fit" and not (marks or self._projection.across):
            self._drawn = NOTHING_DRAWN  # against predictions, the points go with the fit
        marks = [mark for each in _FIT_PARTS for mark in self._marks.get(each, ())]
        self.plot.draw([mark for mark in marks if isinstance(mark, Image)], "under")
        self.plot.draw([mark for mark in marks if not isinstance(mark, Image)])

    def _show_predicted(self, picture: tuple[list[Mark], Drawn]) -> None:
        marks, self._drawn = picture
        self._show("fit", marks)
        self._draw_over()
        if self._awaits_predictions:
            self._awaits_predictions = False
            self._fit_view()

    def _draw_over(self) -> None:
        document = self.store.document
        projection = self._projection
        data = document.data
        size = dot_size(len(split(document.data).train))
        marks = drawing_marks(self.store.view_state.drawing, projection, self.plot.area)
        marks += self._gestures.marks()
        marks += digit_card(data.table, self._hovered.among(data), self.plot.area)
        if document.dragged and projection.across:
            marks += held_marks(document, projection, size)
        elif len(self.store.selection):
            marks.append(rings(self._placed().only(ringed(self.store.selection)), size))
        self.plot.draw(marks, "over")

    def _hover(self, pointer: Pointer | None) -> None:
        store = self.store
        if store.document.surface:  # the canvas is leaving from under the mouse
            return
        data = store.document.data
        searchable = not store.view_state.paints and len(data.table) <= MOST_DOTS
        point = self._gestures.under(pointer) if pointer and searchable else NOWHERE
        self._hovered = Drawn(data.ids, point)
        grabs = store.view_state.tool == "add" and len(point.rows)
        movable = grabs or (pointer and self._gestures.handles.under(pointer))
        shape = Qt.CursorShape.OpenHandCursor if movable else Qt.CursorShape.CrossCursor
        self.plot.viewport().setCursor(shape)
        self._draw_over()

    def _delete_at(self, pointer: Pointer) -> bool:
        if self.store.view_state.tool == "select":
            return False
        rows = self._gestures.under(pointer).rows
        if len(rows):
            self.store.edit_table(partial(edits.delete_rows, rows=rows))
        return bool(len(rows))
