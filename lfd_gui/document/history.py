"""Undo and redo: a list of documents that share their arrays."""

from collections import Counter
from collections.abc import Hashable

from lfd_gui.document.document import Document

MAX_ENTRIES = 20_000
MAX_BYTES = 128 * 2**20  # beyond the present document; the last step can always be undone


class History:
    def __init__(self, document: Document) -> None:
        self.entries: list[Document] = []
        self._users: Counter[int] = Counter()  # how many entries hold each array
        self.bytes = 0
        self.gesture: Hashable = None
        self._position = 0
        self._append(document)

    @property
    def document(self) -> Document:
        return self.entries[self._position]

    @property
    def can_undo(self) -> bool:
        return self._position > 0

    @property
    def can_redo(self) -> bool:
        return self._position < len(self.entries) - 1

    def neighbour(self, forward: bool) -> Document:
        """The document that a redo, or else an undo, leads to."""
        return self.entries[self._position + (self.can_redo if forward else -self.can_undo)]

    def push(self, document: Document, gesture: Hashable = None) -> None:
        """Edits in a row with the same `gesture`, such as the frames of a drag, undo as one."""
        continues = gesture is not None and gesture == self.gesture
        while len(self.entries) > self._position + (not continues):
            self._remove(-1)
        self._append(document)
        budget = MAX_BYTES + sum(_arrays(document).values())
        while len(self.entries) > 2 and (len(self.entries) > MAX_ENTRIES or self.bytes > budget):
            self._remove(0)
        self._position = len(self.entries) - 1
        self.gesture = gesture

    def undo(self) -> None:
        self._position = self._position - self.can_undo
        self.gesture = None

    def redo(self) -> None:
        self._position = self._position + self.can_redo
        self.gesture = None

    def _append(self, document: Document) -> None:
        self.entries.append(document)
        for array, size in _arrays(document).items():
            self.bytes += 0 if self._users[array] else size
            self._users[array] += 1

    def _remove(self, index: int) -> None:
        for array, size in _arrays(self.entries.pop(index)).items():
            self._users[array] -= 1
            if not self._users[array]:
                self.bytes -= size
                del self._users[array]


def _arrays(document: Document) -> dict[int, int]:
    """The size of each array in a document, by its identity."""
    if document.surface:
        return {}
    data = document.data
    sizes = {id(column.values): column.values.nbytes for column in data.table.columns}
    return sizes | {id(data.sets): data.sets.nbytes}
