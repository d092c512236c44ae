"""On a large table, a change of the rows is worked out off the UI thread, and shown once ready."""

from collections.abc import Callable

from lfd_gui.document.document import Document
from lfd_gui.document.points import split
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.progress import report
from lfd_gui.results.notices import Notice
from lfd_gui.ui.state.jobs import JobQueue

MANY_ROWS = 500_000
MANY_CELLS = 4_000_000
_RENUMBERED = "A change was not made, since it came while rows were being added or removed."
_OVERTAKEN = "A change to the table was not made, since another edit came before it was ready."


def is_large(document: Document) -> bool:
    rows = document.rows
    return rows >= MANY_ROWS or bool(rows and rows * len(document.data.table.columns) >= MANY_CELLS)


def prepared(document: Document) -> Document:
    """The same document, after the passes over its rows that views need before they can draw."""
    if document.surface:
        return document
    report(1 / 3)
    parts = split(document.data)
    report(2 / 3)
    if len(parts.rows) and len(parts.train) and len(document.data.inputs) > 1:
        _ = parts.train.sample.summary
    return document


class SlowChanges:
    """One at a time, in the order in which they were asked for."""

    def __init__(
        self,
        jobs: JobQueue,
        present: Callable[[], Document],
        tell: Callable[[Notice], object],
        let_go: Callable[[], object],
    ) -> None:
        self._jobs = jobs
        self._present = present
        self._tell = tell
        self._let_go = let_go
        self._waiting: list[Callable[[], object]] = []

    def defers(self, command: Callable[[], object]) -> bool:
        """Whether a change is under way. If so, this command runs after it."""
        job = self._jobs.running
        if job and not job.dropped:
            self._waiting.append(command)
            return True
        return False

    def make(self, change: Callable[[], Document], use: Callable[[Document], object]) -> None:
        """Give `use` the changed document, unless the present one gives way to another first."""
        before = self._present()

        def done(after: Document) -> None:
            waiting = self._waiting
            self._waiting = []
            if self._present() is before:
                use(after)
            elif not before.dragged:  # whatever follows a drag puts its points down first
                self._tell(Notice(_OVERTAKEN, "warning"))
                return
            for command in waiting:
                if self._present().data.ids is not before.data.ids:  # it may name rows by number
                    self._tell(Notice(_RENUMBERED, "warning"))
                    return
                command()

        def failed(error: InputError) -> None:
            self._waiting = []
            if before.dragged and self._present() is before:
                self._let_go()  # points cannot stay in the air
            else:
                self._tell(Notice(str(error), "error"))

        self._jobs.submit(lambda: prepared(change()), done, failed, hurry=True)

    def drop(self) -> None:
        self._waiting = []
        self._jobs.drop()
