"""Where a table comes from, and what can be made of it without asking."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lfd_gui.document.data import Data, Labels
from lfd_gui.document.digits import as_digits
from lfd_gui.document.document import Document
from lfd_gui.files.reading import Reading, ReadOptions, read_table, read_text
from lfd_gui.files.reading.foreign import Unusable
from lfd_gui.files.reading.opening import document_from
from lfd_gui.model.errors import InputError


@dataclass(frozen=True)
class Source:
    """A file, or pasted text. It can be read again with other options."""

    title: str
    read: Callable[[ReadOptions], Reading]
    path: Path | None = None

    @classmethod
    def of_file(cls, path: Path) -> "Source":
        # A file's name can hold stray bytes.
        title = path.stem.encode(errors="replace").decode()
        return cls(title, partial(read_table, path), path)

    @classmethod
    def of_text(cls, text: str) -> "Source":
        return cls("Pasted table", partial(read_text, text))

    def mendable(self, error: InputError) -> bool:
        """Whether other reading options might get past this error.

        No option mends a file that is absent, empty, damaged, foreign or too large.
        """
        if isinstance(error, Unusable):
            return False
        if not isinstance(error.__cause__, UnicodeError | LookupError | None):
            return False
        with suppress(OSError):
            return not self.path or (self.path.is_file() and self.path.stat().st_size > 0)
        return False


def obvious_document(reading: Reading, title: str) -> Document | None:
    """Digits, or two columns that have only one reading."""
    if digits := as_digits(reading.table):
        inputs = ("intensity", "symmetry")
        labels = Labels(1.0, 5.0)
        return Document.of(Data.of(digits, inputs, ("digit",), labels, title))
    columns = (column for column in reading.table.columns if column is not reading.sets)
    names = [column.name for column in columns if column.name not in reading.row_names]
    if len(names) == 2 and not in_doubt(reading, names):
        with suppress(InputError):  # the preview will say what is wrong
            return document_from(reading, title)
    return None


def in_doubt(reading: Reading, names: Sequence[str]) -> bool:
    return len(reading.sheets) > 1 or reading.ambiguous(names)
