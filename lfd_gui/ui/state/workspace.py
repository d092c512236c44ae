"""A document with its history and its file."""

from pathlib import Path
from uuid import uuid4

from lfd_gui.document.document import Document
from lfd_gui.document.history import History
from lfd_gui.ui.state.view_state import ViewState


class Workspace:
    """One piece of the user's work, and where it is saved.

    `path` is the .lfd file that Save writes, and `saved` what is safe to lose.

    `fingerprint` is that of the file when this work last read or wrote it.
    `lesson_step` names the step that set it up, if any did.
    `shelved` is the user's own work, until the lesson ends.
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
        self.shelved = False
        self.saved: Document | None = document
        self.view_state = ViewState()
        self.key = uuid4().hex

    @property
    def title(self) -> str:
        if self.path:
            return self.path.name
        return self.lesson_step or self.history.document.data.title

    @property
    def mode(self) -> str:
        """One of "curve", "classes" and "surface"."""
        document = self.history.document
        if document.data.surface:
            return "surface"
        return "classes" if document.settings.classes else "curve"

    @property
    def modified(self) -> bool:
        now = self.history.document
        saved = self.saved
        return not (saved and now.data is saved.data and _choices(now) == _choices(saved))

    @property
    def at_risk(self) -> bool:
        """Moving a slider on an example or in a lesson is not work to be asked about."""
        only_looked = self.saved and self.history.document.data is self.saved.data
        return self.modified and not (self.example and not self.path and only_looked)

    @property
    def worth_keeping(self) -> bool:
        """Whether it is more than an example that can be had again."""
        return self.shelved or self.at_risk or self.path is not None or not self.example


def _choices(document: Document) -> tuple[object, ...]:
    """All that a file holds besides the data."""
    return document.settings, document.kept, document.race, document.pins
