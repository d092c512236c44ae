"""The status line: one sentence with its remedy, the progress of long work, and the cursor."""

import time
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from lfd_gui.results.notices import Notice, notices
from lfd_gui.results.result import HIDDEN
from lfd_gui.ui.state.jobs import JobQueue
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import View
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.widgets.controls import button
from lfd_gui.ui.widgets.layouts import ems, reveal, row
from lfd_gui.ui.widgets.texts import Readout, describe

_COLOURS: dict[str, Role] = {"info": "text", "warning": "warning", "error": "error"}
_WORTH_SHOWING = 0.3  # seconds
_SLICE = (
    "The line is one slice of the fit, with the other inputs held still, so it need not follow the "
    "points. Choose Predicted above the canvas to judge the whole fit."
)
_ON_SURFACE = "Drag on the map to move the start. Space plays; Race adds other optimisers."
_FRESH_START = "A fresh start. Add points to the canvas, paste a table, or choose from Examples."
_EDITING = "Click to add a point, drag one to move it, right-click to delete it."
_PAINTING = {
    "brush": "Click or drag to spray points. Add (A) adds and moves single ones.",
    "erase": "Click or drag to erase the points in the circle. Add (A) adds and moves points.",
}
_SELECTING = "Click a point or drag a box to select; right-click a point to delete it."
_ONLY_SELECTING = "Click a point or drag a box to select."


class StatusView(View):
    follows = ~Topic.QUERY
    skips_frames = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._found: list[Notice] = []
        self._notice = Notice("")
        self._text = Readout("status", lines=2)
        self._cursor = Readout("cursor", right=True)
        self._remedies = [
            button("", name, "Make the suggested change", partial(self._apply_remedy, place))
            for place, name in enumerate(("remedy", "other-remedy"))
        ]
        self._progress = describe(QProgressBar(), "progress", "Long work in progress")
        self._cancel = button("Cancel", "cancel", "Stop the work in progress", self._stop)
        layout = row(self._text, *self._remedies, self._progress, self._cancel, self._cursor)
        layout.setContentsMargins(10, 0, 10, 0)
        self.setLayout(layout)
        for widget in (*self._remedies, self._progress, self._cancel):
            widget.hide()
        self._watch = QTimer(self, interval=100)
        self._watch.timeout.connect(self._show_progress)
        store.busy.connect(lambda: self._watch.isActive() or self._watch.start())
        store.pointed.connect(lambda text: self._cursor.show_text(text, store.theme, "muted"))

    def refresh(self, topic: Topic) -> None:
        store = self.store
        if topic & Topic.STYLE:
            self._cursor.setFixedWidth(ems(self, 11))
            self._progress.setFixedWidth(ems(self, 14))
        if topic & (Topic.RESULT | Topic.STYLE):
            result = store.result
            found = notices(result) if result.fit or result.surface or result.error else []
            # Errors can quote the user's own words, which are not ours to translate.
            say = str if result.error else store.notation
            self._found = [replace(each, text=say(each.text)) for each in found]
        # How a run will end is a part of the answer, until the player gets there.
        withheld = store.result.hidden and not (store.result.error or store.player.finished)
        found = [] if withheld else self._found
        notice = self._notice = self._sentence(found)
        others = "\n".join(each.text for each in found if each.text not in notice.text)
        self._text.show_text(notice.text, store.theme, _COLOURS[notice.level], others)
        for offer, remedy in zip(self._remedies, notice.remedies, strict=True):
            reveal({offer: remedy is not None})
            if remedy:
                offer.setText(store.notation(remedy[0]))

    def _sentence(self, found: list[Notice]) -> Notice:
        """A message never hides the fit's trouble: they share the line, the graver first."""
        store = self.store
        message = store.notice
        first = next(iter(found), None)
        trouble = first if first and first.level != "info" else None
        if message and trouble and message.text != trouble.text:
            graver, other = (message, trouble) if message.level == "error" else (trouble, message)
            return replace(trouble, text=f"{graver.text} {other.text}", level=graver.level)
        outcome = first if store.player.finished else None
        return message or trouble or outcome or Notice(store.notation(self._hint()))

    def _hint(self) -> str:
        store = self.store
        if store.result.hidden and not len(store.selection):
            return HIDDEN
        if store.document.surface:
            return _ON_SURFACE
        data = store.document.data
        if not len(data.table):
            return _FRESH_START
        editable = store.view_state.moves_points(data)
        only_selects = store.view_state.tool == "select"
        if editable and store.view_state.paints:
            return _PAINTING[store.view_state.tool]
        if count := len(store.selection):
            drag = " Drag to move," if editable and not only_selects else ""
            flip = " F flips the class," if data.labels else ""
            keys = "T marks test data, V validation, Delete removes."
            return f"{count:,} selected.{drag}{flip} {keys}"
        if not editable and not store.player.started:
            return _ONLY_SELECTING if only_selects else _SELECTING
        mouse = f"{_ONLY_SELECTING} Add (A) adds and moves points." if only_selects else _EDITING
        if hint := store.document.settings.solver.canvas_hint:
            return f"{mouse} {hint}"
        if store.result.run and store.player.started:
            fit = store.result.linear
            contours = fit and not fit.why_not_descended and store.view_state.tab == "descent"
            starting = " Click the contours to start elsewhere." if contours else ""
            return "Space plays and pauses; ← and → take one step." + starting
        is_slice = len(data.numeric_inputs) > 1 or len(data.inputs) > 2  # one category has lines
        if is_slice and not data.labels and store.view_state.plot in (None, "fit"):
            return _SLICE
        other = " Shift-click adds the other class." if data.labels and not only_selects else ""
        if other and data.labels and data.labels.more:
            other = " The number keys choose its class."
        return f"{mouse}{other} Press Space to watch it learn."

    def _apply_remedy(self, place: int) -> None:
        remedy = self._notice.remedies[place]
        store = self.store
        if remedy and store.edit(remedy[1]) and store.player.started:
            store.restart()
            store.player.play()

    def _slow_queues(self) -> list[JobQueue]:
        since = time.perf_counter() - _WORTH_SHOWING
        jobs = ((job_queue, job_queue.running) for job_queue in self.store.job_queues)
        return [
            job_queue for job_queue, job in jobs if job and not job.dropped and job.started < since
        ]

    def _show_progress(self) -> None:
        slow = self._slow_queues()
        reveal({self._progress: bool(slow), self._cancel: bool(slow)})
        if slow and (job := slow[0].running):
            self._progress.setFormat(f"{slow[0].title}: %p%")
            self._progress.setValue(round(100 * job.fraction))
        if not any(job_queue.running for job_queue in self.store.job_queues):
            self._watch.stop()

    def _stop(self) -> None:
        for job_queue in self._slow_queues():
            job_queue.cancel()
