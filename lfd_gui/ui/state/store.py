"""The one state that every view draws. Edits come in; one signal goes out."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from enum import Flag, auto
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from lfd_gui.document import edits, row_ids
from lfd_gui.document.document import Document
from lfd_gui.model.errors import InputError
from lfd_gui.model.solvers import Batch
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.results.comparison import Clock
from lfd_gui.results.notices import Notice
from lfd_gui.results.result import Result
from lfd_gui.ui.state.jobs import JobQueue
from lfd_gui.ui.state.large_tables import SlowChanges, is_large
from lfd_gui.ui.state.player import Player
from lfd_gui.ui.state.redraw_queue import RedrawQueue
from lfd_gui.ui.state.refitter import Refitter
from lfd_gui.ui.state.view_state import ViewState
from lfd_gui.ui.state.workspace import Workspace
from lfd_gui.ui.style.notation import Notation
from lfd_gui.ui.style.theme import Theme

NO_ROWS: Indices = np.empty(0, dtype=np.intp)
_LEFT_BEHIND = "Runs or pins made for the old columns were removed. Undo brings them back."


class Topic(Flag):
    WORKSPACE = auto()  # other work was taken up
    DOCUMENT = auto()
    RESULT = auto()
    STEP = auto()
    VIEW = auto()
    SELECTION = auto()
    QUERY = auto()
    NOTICE = auto()
    STYLE = auto()  # theme or notation


class Store(QObject):
    """`result` follows `document`, a little later on large data: draw it with its own document."""

    changed = Signal(object)  # a Topic
    busy = Signal()
    input_ends = Signal()  # editors are to hand in what they hold
    sweep = Signal()  # start or stop moving the local query across the canvas
    pointed = Signal(str)  # the cursor's coordinates
    menu_wanted = Signal(object, object)  # a picture or a table, and where on the screen
    copy_wanted = Signal(object)  # a table

    def __init__(self, work: Workspace, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.workspace = work
        self.parked: list[Workspace] = []  # set aside by a switch of mode, or by a lesson
        self.selection = NO_ROWS  # sorted rows of the present document
        self.query: Array | None = None  # (n,) where local regression is being asked
        self.notice: Notice | None = None  # stands in the status line until the next edit
        self.theme = Theme()
        self.notation = Notation()
        self.job_queues: list[JobQueue] = []
        self.player = Player(self)
        self.redraws = RedrawQueue(self)
        self.player.moved.connect(self._show_step)
        self._refitter = Refitter(
            self, self.document, self.job_queue, self._publish, self._finishing_stopped
        )
        self.cache = self._refitter.cache
        self._slow_changes = SlowChanges(
            self.job_queue("Changing the table"),
            lambda: self.document,
            self.tell,
            self.finish_input,
        )
        self._pending: Topic | None = None
        self._refit(Topic.WORKSPACE)

    @property
    def document(self) -> Document:
        return self.workspace.history.document

    @property
    def view_state(self) -> ViewState:
        return self.workspace.view_state

    @property
    def whole_result(self) -> Result:
        return self._refitter.result

    @property
    def interruption(self) -> InputError | None:
        return self._refitter.interruption

    @property
    def result(self) -> Result:
        """What is on show, which lacks the answer while that is hidden."""
        whole = self.whole_result
        return whole.without_answer if self.view_state.hide_answer else whole

    @property
    def clock(self) -> Clock | None:
        """What the player's records stand for; None while there is no run."""
        return self.whole_result.clock(self.view_state.in_passes)

    @property
    def idle(self) -> bool:
        working = any(job_queue.running for job_queue in self.job_queues)
        behind = self.redraws and not self.player.playing  # in playback some view always is
        return not (working or behind or self._refitter.at_rest.isActive())

    def job_queue(self, title: str) -> JobQueue:
        job_queue = JobQueue(self, title, self.complain, lambda: self.redraws.gesture)
        job_queue.started.connect(self.busy)
        self.job_queues.append(job_queue)
        return job_queue

    def close(self) -> None:
        self.player.reset()
        self._refitter.at_rest.stop()
        for job_queue in self.job_queues:
            job_queue.close()

    def finish_input(self) -> Notice | None:
        """Bring what is half typed or dragged into the document. Return why any was left out."""
        before = self.notice
        self._let_go()
        self.input_ends.emit()
        if self.notice is before and self.workspace.unfinished:
            self.tell(Notice(self.workspace.unfinished, "warning"))
        return None if self.notice is before else self.notice

    def take_up(self, work: Workspace, park: bool = False) -> None:
        """Switch to other work. Unless parked, the present work is gone: ask the user first."""
        self.finish_input()
        self.parked = [w for w in self.parked if w is not work]
        if park:
            self._park(self.workspace)
        self.workspace = work
        self.selection = NO_ROWS
        self.query = None
        self.notice = None
        self.player.reset()
        self._refitter.forget(self.document)
        self._slow_changes.drop()
        self._refit(~Topic.STYLE)

    def return_to(self, work: Workspace, then: Callable[[], object] = lambda: None) -> None:
        """Take up other work, and park the present. `then` is called once that is done."""

        def arrive(_: Document) -> None:
            self.take_up(work, park=True)
            then()

        document = work.history.document
        if not is_large(document):
            arrive(document)
        elif not self._slow_changes.defers(lambda: self.return_to(work, then)):
            self._slow_changes.make(lambda: document, arrive)

    def edit(self, edit: edits.Edit, gesture: Hashable = None) -> bool:
        """Edits in a row with one `gesture` undo together. A bad edit is reported, not made."""
        if gesture is None or gesture != self.workspace.history.gesture:
            self._let_go()
        before = self.document
        try:
            after = self.workspace.suggestions.following(before, edit(before))
        except InputError as error:
            self.complain(error)
            return False
        if after is not before:
            self.workspace.history.push(after, gesture)
            lets_go = before.dragged and not after.dragged  # no mere frame: it makes a new table
            with self.redraws.frame_of(None if lets_go else gesture):
                self._follow(before)
            if after.subject is not before.subject and len(after.keepsakes) < len(before.keepsakes):
                self.tell(Notice(_LEFT_BEHIND, "warning"))
        return True

    def edit_table(
        self, edit: edits.Edit, gesture: Hashable = None, then: Callable[[], object] = lambda: None
    ) -> None:
        """An edit that passes over every row. On a large table it is made later, if at all.

        It must touch no Qt object. `then` is called once it is made.
        """

        def make(change: edits.Edit) -> None:
            if self.edit(change, gesture):
                then()

        if self._slow_changes.defers(lambda: self.edit_table(edit, gesture, then)):
            return
        if not is_large(self.document):
            make(edit)
            return
        if gesture is None or gesture != self.workspace.history.gesture:
            self._let_go()
        before = self.document
        self._slow_changes.make(lambda: edit(before), lambda after: make(lambda _: after))

    def set(self, gesture: Hashable = None, **settings: Any) -> bool:
        return self.edit(lambda document: edits.with_settings(document, **settings), gesture)

    def undo(self) -> None:
        self._travel(forward=False)

    def redo(self) -> None:
        self._travel(forward=True)

    def toggle_play(self) -> None:
        """Something plays whichever solver is selected."""
        if self.whole_result.local:
            self.sweep.emit()
        elif self._ready_to_play():
            self.player.play(not self.player.playing)

    def step(self, records: int) -> None:
        if self._ready_to_play():
            self.player.seek(self.player.record + records)

    def restart(self) -> None:
        """Back to θ⁰, forgetting where points joined the run."""
        self.player.seek(0)
        if self._refitter.resume:
            self._refitter.resume = None
            self._refit(Topic.STEP)

    def show(self, **changes: Any) -> None:
        if (view_state := replace(self.view_state, **changes)) != self.view_state:
            shown = self.result
            self.workspace.view_state = view_state
            self.announce(Topic.VIEW if self.result is shown else Topic.VIEW | Topic.RESULT)

    def keep_time(self, in_passes: bool) -> None:
        """Play compared runs by passes over the data, or by steps."""
        self.workspace.view_state = replace(self.view_state, in_passes=in_passes)
        self.player.follow(self._last_record(), rewind=False)
        self.announce(Topic.VIEW | Topic.STEP)

    def select(self, rows: Indices) -> None:
        self.selection = row_ids.union(rows)
        self.announce(Topic.SELECTION)

    def select_clicked(self, rows: Indices, shift: bool) -> None:
        """Select the rows under a click. With Shift, each joins the selection or leaves it."""
        self.select(row_ids.toggled(self.selection, rows) if shift else rows)

    def select_boxed(self, rows: Indices, shift: bool) -> None:
        """Select the rows inside a dragged box. With Shift, they join the selection."""
        self.select(row_ids.union(self.selection, rows) if shift else rows)

    def ask(self, query: Array | None) -> None:
        self.query = query
        self.announce(Topic.QUERY)

    def tell(self, notice: Notice) -> None:
        self.notice = notice
        self.announce(Topic.NOTICE)

    def withdraw(self, notice: Notice | None) -> None:
        """Take a notice off the status line, if it is still there."""
        if notice and self.notice is notice:
            self.notice = None
            self.announce(Topic.NOTICE)

    def complain(self, error: InputError) -> None:
        self.tell(Notice(str(error), "error"))

    def restyle(self, theme: Theme, notation: Notation) -> None:
        self.theme = theme
        self.notation = notation
        theme.apply()
        self.announce(Topic.STYLE)

    def announce(self, topic: Topic) -> None:
        if self._pending is None:
            self.changed.emit(topic)
        else:
            self._pending |= topic

    def _show_step(self) -> None:
        """The steps of one run are like the frames of one drag."""
        with self.redraws.frame_of(id(self.whole_result)):
            self.announce(Topic.STEP)

    def _park(self, work: Workspace) -> None:
        """Put work aside.

        Of the examples that can be had again, each mode keeps only its latest.
        """
        earlier = [w for w in self.parked if w.worth_keeping or w.mode != work.mode]
        self.parked = [*earlier, work]

    @property
    def _takes_steps(self) -> bool:
        return self.document.settings.has_run

    def _ready_to_play(self) -> bool:
        if self.document.settings.solver.has_weights and not self._takes_steps:
            self.set(solver=Batch(), **self.document.settings.solver.same_cost())
        elif self.interruption:
            self._try_again()
        return self._takes_steps and not self.whole_result.error

    def _try_again(self) -> None:
        self.notice = None
        if self.whole_result.error:
            self._refitter.forget(self.document)
        self._refit(Topic.RESULT | Topic.NOTICE)

    def _let_go(self) -> None:
        """A key can interrupt a drag. The points stay where they are, and it is one undo still."""
        if (before := self.document).dragged:
            self.workspace.history.push(edits.release(before), self.workspace.history.gesture)
            self._follow(before)

    def _travel(self, forward: bool) -> None:
        before = self.document
        history = self.workspace.history
        if self._slow_changes.defers(lambda: self._travel(forward)) or before.dragged:
            return

        def arrive(after: Document) -> None:
            history.redo() if forward else history.undo()
            if len(self.selection) and after.data.ids is not before.data.ids:
                self.select(NO_ROWS)
            self._follow(before)

        goal = history.neighbour(forward)
        if goal.subject is not before.subject and is_large(goal):
            self._slow_changes.make(lambda: goal, arrive)
        else:
            arrive(goal)

    def _follow(self, before: Document) -> None:
        now = self.document
        topic = Topic.DOCUMENT
        if len(self.selection) and now.data.ids is not before.data.ids:
            self.selection, _ = now.data.find_rows(self.selection, before.data.ids)
            topic = topic | Topic.SELECTION
        if self.query is not None and now.data.inputs != before.data.inputs:
            self.query = None
        if (now.surface, now.settings.basis) != (before.surface, before.settings.basis):
            self.workspace.mistyped.clear()  # what it was typed over has been replaced
        self.notice = None
        self._refitter.note_where_run_stands(now, self.player)
        self._refit(topic)

    def _refit(self, topic: Topic) -> None:
        """A fit that arrives within the frame is announced together with its cause."""
        self._pending = topic
        try:
            self._refitter.refit(self.document, self.player, self.redraws.gesture is not None)
        finally:
            topic = self._pending
            self._pending = None
            self.announce(topic)

    def _publish(self, result: Result, earlier: Result) -> None:
        old = earlier.document
        new = result.document
        if not new.surface and new.data is not old.data:
            present = self.document.data
            in_use = {old.data, new.data, present, *self.cache.data_in_use(present)}
            for work in (self.workspace, *self.parked):
                work.forget_derived(in_use)
        player = self.player
        if not self._takes_steps or result.error:
            player.reset()
        other_solver = old.settings.solver.name() != new.settings.solver.name()
        other_rows = old.rows != new.rows
        starts_over = other_rows and not self._refitter.resume and not player.finished
        player.follow(self._last_record(), other_solver or starts_over)
        # A fit that comes late is a frame of the drag all the same.
        gesture = self.workspace.history.gesture if self.document.dragged else self.redraws.gesture
        with self.redraws.frame_of(gesture):
            self.announce(Topic.RESULT | Topic.STEP)

    def _last_record(self) -> int | None:
        """The player's last record; None until every run has been worked out to its end."""
        run = self.whole_result.found_run
        whole = run and not run.cut_short and self.whole_result.comparison.whole
        return clock.last if whole and (clock := self.clock) else None

    def _finishing_stopped(self, error: InputError) -> None:
        """The quick result stands, but may have no run to play."""
        self.notice = Notice(str(error), "error")
        if not self.whole_result.run:
            self.player.reset()
        self.announce(Topic.RESULT | Topic.STEP | Topic.NOTICE)
