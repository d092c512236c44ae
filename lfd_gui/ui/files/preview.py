"""The dialog that shows a table's first rows, with the choices to be made about it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QDialog, QWidget

from lfd_gui.document import edits
from lfd_gui.files.reading import Reading, ReadOptions
from lfd_gui.model.errors import InputError
from lfd_gui.results.wording import counted
from lfd_gui.ui.files.dialogs import default_button, present
from lfd_gui.ui.files.first_rows import FirstRows
from lfd_gui.ui.files.option_boxes import OptionBoxes
from lfd_gui.ui.files.roles import RolePicker
from lfd_gui.ui.files.source import Source
from lfd_gui.ui.state.jobs import JobQueue
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.widgets.controls import button
from lfd_gui.ui.widgets.layouts import column, ems, row
from lfd_gui.ui.widgets.texts import label

_NOTES = 4  # the most that are shown


class Preview(QDialog):
    """`check` gives the notes on a reading or raises InputError; `use` gets the accepted one."""

    def __init__(
        self,
        window: QWidget,
        store: Store,
        title: str,
        verb: str,
        check: Callable[[Reading], list[str]],
        use: Callable[[Reading], object],
        roles: RolePicker | None = None,
    ) -> None:
        super().__init__(window)
        self._store = store
        self._check = check
        self._roles = roles
        self._reading: Reading | None = None
        self._boxes: OptionBoxes | None = None
        self._withdrawn: list[str] = []
        self.setObjectName("preview")
        self.setWindowTitle(title)
        self._rows = FirstRows()
        self._notes = label(wrap=True)
        self._size = label()
        self._notes.setObjectName("preview-notes")
        self._accept = default_button(verb, "preview-accept", "Use these choices", self.accept)
        cancel = button("Cancel", "preview-cancel", "Leave the open work as it is", self.reject)
        buttons = row(self._size, None, cancel, self._accept)
        # The notes take their room from the rows, so that no list moves under the mouse.
        self._page = column(self._rows, self._notes, *[roles] if roles else [], buttons, margin=12)
        self._page.setSpacing(10)
        self._page.setStretch(0, 1)
        self.setLayout(self._page)
        self.resize(ems(self, 50), min(ems(self, 40 if roles else 25), window.height() - 40))
        self.accepted.connect(lambda: self._reading and use(self._reading))
        if roles:
            roles.changed.connect(self._review)

    def offer_options(self, source: Source, options: ReadOptions, job_queue: JobQueue) -> None:
        boxes = self._boxes = OptionBoxes(
            options, pasted=not source.path, offer_y=bool(self._roles)
        )

        def read_again() -> None:
            declared = self._rows.declared.items()
            chosen = replace(
                boxes.options,
                categories=tuple(name for name, kind in declared if kind == "text"),
                kinds=tuple((name, kind) for name, kind in declared if kind != "text"),
            )
            self._accept.setEnabled(False)
            self._reading = None
            self._say("Reading…", "muted")
            job_queue.submit(partial(source.read, chosen), self.show_reading, refused)

        def refused(error: InputError) -> None:
            """A kind may not fit its column, or other options may have changed the columns."""
            if not self._rows.declared:
                self.show_reading(error)
                return
            name, _ = self._rows.declared.popitem()
            self._withdrawn = [f"The kind of “{name}” is automatic again. {error}"]
            read_again()

        boxes.changed.connect(read_again)
        if self._roles:  # a later table's kinds are those of the training data
            self._rows.offer_kinds(dict.fromkeys(options.categories, "text"))
            self._rows.kind_chosen.connect(read_again)
            self._roles.setFocus()
        self.rejected.connect(job_queue.drop)
        self._page.insertWidget(0, boxes)

    def show_reading(self, reading: Reading | InputError) -> None:
        failed = isinstance(reading, InputError)
        if self._roles:
            self._roles.setVisible(not failed)
        if isinstance(reading, InputError):
            self._rows.show_table(None)
            self._size.clear()
            self._refuse(reading)
            return
        self._reading = reading
        table = reading.table
        self._size.setText(f"{counted(len(table), 'row')}, {counted(len(table.columns), 'column')}")
        self._rows.show_table(table)
        for part in (self._boxes, self._roles):
            if part:
                part.follow(reading)
        self._review()

    def _review(self) -> None:
        if not (reading := self._reading):
            return
        try:
            notes = self._check(reading)
        except InputError as error:
            self._refuse(error)
            return
        guesses, self._withdrawn = self._withdrawn, []
        guesses += [note.text for note in reading.remarks if note.ambiguous and note.text in notes]
        if reading.hint in notes:
            guesses.insert(0, reading.hint)
        notes = guesses + [note for note in notes if note not in guesses]
        if len(notes) > _NOTES + 1:
            notes = [*notes[:_NOTES], f"There are {len(notes) - _NOTES:,} more notes."]
        self._say("\n".join(notes), "warning" if guesses else "text")
        self._accept.setEnabled(True)

    def _refuse(self, error: InputError) -> None:
        self._say(str(error), "error")
        self._accept.setEnabled(False)

    def _say(self, text: str, role: Role) -> None:
        palette = self._notes.palette()
        palette.setColor(QPalette.ColorRole.WindowText, self._store.theme.colour(role))
        self._notes.setPalette(palette)
        self._notes.setText(text)


def choose_columns(window: QWidget, store: Store) -> None:
    """The same choice of roles, for the open document."""
    data = store.document.data
    roles = RolePicker()
    if other := store.document.other_way:
        roles.recall(data.roles, other.roles)

    def use(_: Reading) -> None:
        chosen = roles.chosen
        if chosen != data.roles:
            store.edit_table(lambda document: edits.with_roles(document, *chosen))

    dialog = Preview(window, store, "Columns and classes", "Use", roles.check, use, roles)
    roles.offer(data.table, data.roles)
    dialog.show_reading(Reading(data.table, has_header=True))
    present(dialog)
