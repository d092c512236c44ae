"""Opening documents, tables and held-out data, with a preview when there is something to choose."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from lfd_gui.document.computing import hold_out_file
from lfd_gui.document.data import RowSet
from lfd_gui.document.document import Document
from lfd_gui.document.points import split
from lfd_gui.document.table import Table
from lfd_gui.files.formats import document_file
from lfd_gui.files.reading import Reading, read_table
from lfd_gui.files.reading.opening import as_held_out, data_from, held_out_options, notes_on
from lfd_gui.files.reading.options import AUTOMATIC, ReadOptions, short_name
from lfd_gui.files.reading.two_files import inputs_first
from lfd_gui.model.errors import InputError
from lfd_gui.results.notices import Notice, dropped_rows
from lfd_gui.results.wording import counted
from lfd_gui.ui.files import dialogs
from lfd_gui.ui.files.preview import Preview
from lfd_gui.ui.files.roles import RolePicker
from lfd_gui.ui.files.saver import Saver
from lfd_gui.ui.files.source import Source, in_doubt, obvious_document
from lfd_gui.ui.state.course import in_chosen_course
from lfd_gui.ui.state.large_tables import prepared
from lfd_gui.ui.state.store import NO_ROWS, Store
from lfd_gui.ui.state.workspace import Workspace

T = TypeVar("T")


class Opener:
    def __init__(
        self, window: QWidget, store: Store, saver: Saver, remember: Callable[[Path], object]
    ) -> None:
        self._window = window
        self._store = store
        self._saver = saver
        self._remember = remember
        self._jobs = store.job_queue("Opening")

    def choose_and_open(self, always_preview: bool = False) -> None:
        if path := dialogs.file_to_open(self._window, "Open"):
            self.open(path, AUTOMATIC, always_preview)

    def open(self, path: Path, options: ReadOptions, always_preview: bool = False) -> None:
        if not document_file.is_document(path):
            return self._open_table(Source.of_file(path), options, always_preview)
        fingerprint = document_file.fingerprint(
            path
        )  # first, so that a change in mid-read is noticed

        def take_up(document: Document) -> None:
            self._take_up(Workspace(document, path.absolute(), fingerprint=fingerprint), path, [])

        return self._jobs.submit(lambda: prepared(document_file.load(path)), take_up)

    def open_pair(self, one: Path, other: Path) -> None:
        """Open x from one file and y from the other. Unless their names tell which, ask."""
        x_file, y_file, is_certain = inputs_first(one, other)
        self.open(x_file, ReadOptions(y_file=y_file), always_preview=not is_certain)

    def paste(self, text: str) -> None:
        self._open_table(Source.of_text(text), AUTOMATIC)

    def choose_held_out(self, part: RowSet) -> None:
        """Ask for a file whose rows become the validation or the test set."""
        word = part.word.title()
        if not (path := dialogs.file_to_open(self._window, f"{word} data")):
            return
        store = self._store
        document = store.document
        source = replace(
            Source.of_file(path),
            read=lambda options: read_table(path, held_out_options(document, options)),
        )
        take = partial(self._replace_set, part, None)

        def obvious(reading: Reading) -> tuple[Table, list[str]] | None:
            with suppress(InputError):  # the preview will say what is wrong
                if not in_doubt(reading, reading.table.names):
                    return as_held_out(store.document, reading, part)
            return None

        def preview() -> Preview:
            return Preview(
                self._window,
                store,
                f"{word} data from {source.title}",
                f"Add as {word} Data",
                check=lambda reading: as_held_out(store.document, reading, part)[1],
                use=add,
            )

        def add(reading: Reading) -> None:
            self._jobs.submit(partial(as_held_out, store.document, reading, part), take)

        self._read(
            source,
            AUTOMATIC,
            obvious,
            lambda _, found: self._replace_set(part, path, found),
            preview,
        )

    def _open_table(
        self, source: Source, options: ReadOptions, always_preview: bool = False
    ) -> None:
        def obvious(reading: Reading) -> Document | None:
            document = None if always_preview else obvious_document(reading, source.title)
            return prepared(document) if document else None

        def take_up(reading: Reading, document: Document) -> None:
            work = Workspace(in_chosen_course(document))
            data = document.data
            if not source.path:
                work.saved = None  # no file holds it
            notes = notes_on(reading, data)
            if reading.y_file:
                notes.insert(0, f"Took y from “{reading.y_file.name}”.")
            # One file of a pair, opened again from the recent files, would be other data.
            self._take_up(work, None if reading.y_file else source.path, notes)

        def preview() -> Preview:
            roles = RolePicker()

            def use(reading: Reading) -> None:
                document = Document.of(data_from(reading, *roles.chosen, source.title))
                show = partial(take_up, reading)
                self._jobs.submit(partial(prepared, document), show, hurry=True)

            return Preview(
                self._window, self._store, f"Open {source.title}", "Open", roles.check, use, roles
            )

        self._read(source, options, obvious, take_up, preview)

    def _read(
        self,
        source: Source,
        options: ReadOptions,
        obvious: Callable[[Reading], T | None],
        use: Callable[[Reading, T], object],
        preview: Callable[[], Preview],
    ) -> None:
        """Use what is obvious from the reading, or else show the preview."""

        def work() -> tuple[Reading | InputError, T | None]:
            try:
                reading = source.read(options)
            except InputError as error:
                if source.mendable(error):
                    return error, None
                raise
            return reading, obvious(reading)

        def done(outcome: tuple[Reading | InputError, T | None]) -> None:
            reading, found = outcome
            if isinstance(reading, InputError):
                self._store.complain(reading)
            elif found is not None:
                use(reading, found)
                return
            dialog = preview()
            dialog.offer_options(source, options, self._jobs)
            dialog.show_reading(reading)
            dialogs.present(dialog)

        self._jobs.submit(work, done)

    def _take_up(self, work: Workspace, path: Path | None, notes: list[str]) -> None:
        def taken_up() -> None:
            if path:
                self._remember(path)
            self._report(notes)

        self._saver.replace(work, taken_up)

    def _replace_set(self, part: RowSet, path: Path | None, found: tuple[Table, list[str]]) -> None:
        """`path` is that of a file that needed no options."""
        store = self._store
        table, notes = found
        earlier = store.document.data.rows_in(part).sum()

        def report() -> None:
            text = f"Added {counted(len(split(store.document.data)[part]), f'{part.word} point')}"
            if earlier:
                store.select(NO_ROWS)
                text += f" in place of {earlier:,}, which Undo brings back"
            self._report([f"{text}.", *notes])

        store.edit_table(
            partial(hold_out_file, table=table, part=part, file=short_name(path) if path else None),
            then=report,
        )

    def _report(self, notes: list[str]) -> None:
        document = self._store.document
        dropped = document.rows and split(document.data).dropped
        sentences = [dropped_rows(dropped), *notes] if dropped else notes
        if sentences:
            self._store.tell(Notice(" ".join(sentences), "warning" if dropped else "info"))
