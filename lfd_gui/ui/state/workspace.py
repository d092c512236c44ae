"""A document with its history and its file."""

from pathlib import Path
from uuid import uuid4

from lfd_gui.document.data import Data
from lfd_gui.document.document import Document
from lfd_gui.document.history import History
from lfd_gui.model.data.notes import quoted
from lfd_gui.ui.state.suggestions import Suggestions
from lfd_gui.ui.state.view_state import ViewState


class Workspace:
    """One piece of the user's work, and where it is saved.

    `path` is the .lfd file that Save writes, and `saved` what is safe to lose.

    `fingerprint` is that of the file when this work last read or wrote it.
    `lesson_step` names the step that set it up, if any did, and `asked_for` what that step
    told the user to change, which is safe to lose too.
    `shelved` is the user's own work, until the lesson ends.

    The document cannot hold the table's `new_row` until it is whole, nor text that is `mistyped`,
    which is kept by the name of its box.
    """

    def __init__(
        self,
        document: Document,
        path: Path | None = None,
        example: bool = False,
        fingerprint: str = "",
    ) -> None:
        self.history = History(document)
        self.path = path
        self.example = example
        self.fingerprint = fingerprint
        self.lesson_step = ""
        self.asked_for: set[str] = set()
        self.shelved = False
        self.saved: Document | None = document
        is_own_data = not example and document.rows  # which no stray click may change
        self.view_state = ViewState(tool="select" if is_own_data else "add")
        self.suggestions = Suggestions()
        self.new_row: dict[str, float] = {}
        self.mistyped: dict[str, str] = {}
        self.key = uuid4().hex

    @property
    def title(self) -> str:
        if self.path:
            return self.path.name
        return self.lesson_step or self.history.document.title

    @property
    def mode(self) -> str:
        """One of "curve", "classes" and "surface"."""
        document = self.history.document
        if document.surface:
            return "surface"
        return document.settings.task.name

    @property
    def modified(self) -> bool:
        now = self.history.document
        saved = self.saved
        return not (
            saved
            and now.has_subject_of(saved)
            and (now.way, now.other_way) == (saved.way, saved.other_way)
        )

    @property
    def unfinished(self) -> str:
        """Sentences on what has been typed, but is not in the document."""
        sentences = [f"{quoted(text)} is not finished." for text in self.mistyped.values()]
        if self.new_row:
            sentences.append("The table’s new row still lacks a value.")
        return " ".join(sentences)

    def forget_derived(self, in_use: set[Data]) -> None:
        """Let go of what was worked out from all other data, or each undo step would hold it."""
        for document in (*self.history.entries, self.saved):
            if document and not document.surface and document.data not in in_use:
                document.data.derived.clear()

    def drop_unfinished(self) -> None:
        self.new_row = {}
        self.mistyped = {}

    @property
    def at_risk(self) -> bool:
        """Trying models on an example or in a lesson is no work to ask about. Keeping them is."""
        now = self.history.document
        saved = self.saved
        if self.unfinished:
            return True
        if saved and self.example and not self.path:
            moved = not now.has_subject_of(saved) and "points" not in self.asked_for
            runs = now.kept if "runs" in self.asked_for else ()
            pins = now.pins if "pins" in self.asked_for else ()
            return moved or not {*now.keepsakes} <= {*saved.keepsakes, *runs, *pins}
        return self.modified

    @property
    def worth_keeping(self) -> bool:
        """Whether it is more than an example that can be had again."""
        return self.shelved or self.at_risk or self.path is not None or not self.example
