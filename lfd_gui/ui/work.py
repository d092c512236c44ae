"""A document with its history and its file."""

from pathlib import Path
from uuid import uuid4

from lfd_gui.document.document import Document
from lfd_gui.document.history import History
from lfd_gui.ui.look import Look


class Work:
    """`path` is the .lfd file that Save writes, and `saved` what is safe to lose.

    `practice` is a lesson's step. `shelved` is the user's own work, until the lesson ends.
    """

    def __init__(self, document: Document, path: Path | None = None, example: bool = False) -> None:
        self.history = History(document)
        self.path, self.example = path, example
        self.practice = self.shelved = False
        self.saved: Document | None = document
        self.look = Look()
        self.key = uuid4().hex

    @property
    def modified(self) -> bool:
        now, saved = self.history.document, self.saved
        return not (saved and now.data is saved.data and now.settings == saved.settings)

    @property
    def at_risk(self) -> bool:
        """Moving a slider on a shipped example is not work to be asked about, nor is a lesson."""
        if self.practice and not self.path:
            return False
        only_looked = self.saved and self.history.document.data is self.saved.data
        return self.modified and not (self.example and not self.path and only_looked)
