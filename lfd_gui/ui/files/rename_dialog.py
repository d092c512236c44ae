"""Asking which column to rename, and to what."""

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from lfd_gui.document.renaming import rename_column
from lfd_gui.model.errors import InputError
from lfd_gui.ui.files.dialogs import default_button
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.controls import Chooser, button
from lfd_gui.ui.widgets.layouts import Form, column, ems, row
from lfd_gui.ui.widgets.texts import describe, label


class RenameDialog(QDialog):
    def __init__(self, window: QWidget, store: Store) -> None:
        super().__init__(window)
        self._store = store
        self.setWindowTitle("Rename a column")
        data = store.document.data
        names = dict.fromkeys(data.inputs + data.outputs + data.table.names)
        form = Form()
        chooser = Chooser("column-to-rename", "The column to rename", {n: n for n in names})
        self._old = form.add("Column", chooser)
        tip = "What plots, terms and exports will call it"
        self._new = form.add("New name", describe(QLineEdit(), "new-name", tip))
        self._problem = label(wrap=True)
        cancel = button("Cancel", "cancel-rename", "Keep the name", self.reject)
        rename = default_button("Rename", "confirm-rename", "Use the new name", self._rename)
        self.setLayout(column(form, self._problem, row(None, cancel, rename), margin=12))
        self.setMinimumWidth(ems(self, 22))
        self._old.chosen.connect(self._offer_name)
        self._offer_name()

    def _offer_name(self) -> None:
        self._new.setText(self._old.value)
        self._new.selectAll()
        self._new.setFocus()

    def _rename(self) -> None:
        try:
            renamed = rename_column(self._store.document, self._old.value, self._new.text())
        except InputError as error:
            self._problem.setText(str(error))
            return
        self._store.edit_table(lambda _: renamed)
        self.accept()
