"""Asking for an expression in the table's columns: a new column, or a rule for held-out rows."""

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from lfd_gui.document import computing
from lfd_gui.document.data import RowSet
from lfd_gui.document.document import Document
from lfd_gui.document.points import split
from lfd_gui.model.errors import InputError
from lfd_gui.model.expressions.tokens import TermError
from lfd_gui.results.notices import Notice
from lfd_gui.results.wording import counted
from lfd_gui.ui.files.dialogs import default_button
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.controls import Chooser, button
from lfd_gui.ui.widgets.layouts import Form, column, ems, row
from lfd_gui.ui.widgets.texts import describe, label
from lfd_gui.ui.widgets.wrapping_box import WrappingBox

_ROLES = {
    None: "Only a column, for now",
    computing.as_output: "The output",
    computing.as_input: "Another input",
}


class _ExpressionDialog(QDialog):
    """A mistake is explained beside the text, which stays to be mended."""

    def __init__(
        self, window: QWidget, store: Store, title: str, caption: str, example: str
    ) -> None:
        super().__init__(window)
        self._store = store
        self.setWindowTitle(title)
        self._form = Form()
        tip = (
            "In the columns’ names, with + - * / ^, functions such as log and max, and comparisons"
        )
        self._box = self._form.add(caption, describe(WrappingBox(example), "expression", tip))
        self._box.offer_names(lambda: store.document.data.table.names)
        self._problem = label(wrap=True)
        self._problem.setObjectName("expression-problem")
        cancel = button("Cancel", "cancel-expression", "Change nothing", self.reject)
        use = default_button("OK", "confirm-expression", title, self._confirm)
        self.setLayout(column(self._form, self._problem, row(None, cancel, use), margin=12))
        self.setMinimumWidth(ems(self, 26))
        self._box.setFocus()

    def edited(self, document: Document, text: str) -> tuple[Document, str, list[str]]:
        """The edit, a sentence that says what it did, and any warnings."""
        raise NotImplementedError

    def _confirm(self) -> None:
        store = self._store
        self._box.setText(text := " ".join(self._box.text().split()))
        try:
            document, done, warnings = self.edited(store.document, text)
        except InputError as error:
            self._problem.setText(str(error))
            self.resize(self.width(), self.heightForWidth(self.width()))
            self._box.setFocus()
            if isinstance(error, TermError):
                self._box.setSelection(error.start, max(1, error.end - error.start))
            return
        notice = Notice(" ".join([done, *warnings]), "warning" if warnings else "info")
        store.edit_table(lambda _: document, then=lambda: store.tell(notice))
        self.accept()


class NewColumnDialog(_ExpressionDialog):
    def __init__(self, window: QWidget, store: Store) -> None:
        example = f"such as log({_a_number(store)})"
        super().__init__(window, store, "New column", "Expression", example)
        name = QLineEdit(placeholderText="the expression itself")
        self._name = self._form.add("Name", describe(name, "column-name", "What to call it"))
        tip = "The part that it plays. As the output, a comparison gives two classes."
        self._role = self._form.add("Use as", Chooser("column-role", tip, _ROLES))
        self.setTabOrder(self._box, self._name)
        self.setTabOrder(self._name, self._role)

    def edited(self, document: Document, text: str) -> tuple[Document, str, list[str]]:
        document = computing.add_column(document, text, self._name.text())
        name = document.data.table.names[-1]
        done = f"Added the column “{name}”."
        if self._role.value:
            document = self._role.value(document, name)
        else:
            done += " Data ▸ Columns and Classes makes it an input or the output."
        return document, done, computing.on_undefined(document.data, (name,))


class RuleDialog(_ExpressionDialog):
    def __init__(self, window: QWidget, store: Store, part: RowSet) -> None:
        title = f"{part.word.title()} data by rule"
        super().__init__(
            window, store, title, "The rows where", f"such as {_a_number(store)} >= 10"
        )
        self._part = part

    def edited(self, document: Document, text: str) -> tuple[Document, str, list[str]]:
        document = computing.hold_out(document, text, self._part)
        points = counted(len(split(document.data)[self._part]), f"{self._part.word} point")
        return document, f"Held out {points}.", computing.on_undecided(document.data.table, text)


def _a_number(store: Store) -> str:
    table = store.document.data.table
    return next((each.name for each in reversed(table.columns) if each.kind == "number"), "x")
