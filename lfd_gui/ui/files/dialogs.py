"""Asking the user: for a file, or for one of a few answers."""

import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QPushButton, QWidget

from lfd_gui.results.notices import Notice
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.controls import button
from lfd_gui.ui.widgets.texts import describe

_FOLDER = "files/folder"
_OPENABLE = (
    "All files (*);;Documents (*.lfd);;"
    "Tables (*.csv *.tsv *.txt *.dat *.dta *.gz *.xlsx *.xls *.ods *.npy *.npz *.mat *.arff)"
)


class Answer(NamedTuple):
    text: str
    name: str
    tip: str
    run: Callable[[], object] = lambda: None


def file_to_open(parent: QWidget, caption: str) -> Path | None:
    return _chosen(QFileDialog.getOpenFileName(parent, caption, str(_folder()), _OPENABLE)[0])


def file_to_write(
    parent: QWidget,
    store: Store,
    kind: str,
    suggestion: str | Path,
    suffix: str,
    others: Collection[str] = (),
) -> Path | None:
    """Ask where to save; None if the user cancels.

    `suggestion` is a file, or a title to make its name from. `suffix` is added to a name that
    ends neither in it nor in one of the `others` that the caller can write.
    """
    if isinstance(suggestion, str):
        stem = re.sub(r"[^\w+.-]+", "-", suggestion).strip("-.")[:80] or "untitled"
        suggestion = _folder() / (stem + suffix)
    name, _ = QFileDialog.getSaveFileName(parent, "Save", str(suggestion), f"{kind} (*{suffix})")
    path = _chosen(name)
    if path is None or path.suffix.lower() in (suffix, *others):
        return path
    path = Path(name + suffix)
    try:
        path.lstat()
    except OSError:
        return path
    # The dialog asked about replacing the name as typed, not this one.
    text = f"Nothing was written: “{path.name}” exists. Choose it by its full name to replace it."
    store.tell(Notice(text, "warning"))
    return None


def ask(
    parent: QWidget,
    question: str,
    detail: str,
    *,
    yes: Answer | None,
    discard: Answer,
    escape: Answer,
    discard_all: Answer | None = None,
) -> None:
    """Put a question in a box and return at once. The answer runs when the box has closed."""
    box = QMessageBox(parent)
    role = QMessageBox.ButtonRole
    box.setObjectName("question")
    box.setWindowTitle("lfd-gui")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}")
    answers = {}
    for answer, part in (
        (yes, role.AcceptRole),
        (discard, role.DestructiveRole),
        (discard_all, role.DestructiveRole),
        (escape, role.RejectRole),
    ):
        if answer:
            answers[answer.name] = answer
            pressable = describe(box.addButton(answer.text, part), answer.name, answer.tip)
            if answer is (yes or escape):
                box.setDefaultButton(pressable)

    def answered() -> None:
        pressed = box.clickedButton()
        answers.get(pressed.objectName() if pressed else "", escape).run()

    box.finished.connect(answered)
    present(box)


def present(dialog: QDialog) -> None:
    """Modal, but with no event loop of its own."""
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def default_button(text: str, name: str, tip: str, pressed: Callable[[], object]) -> QPushButton:
    """The one that Enter presses."""
    widget = button(text, name, tip, pressed)
    widget.setDefault(True)
    return widget


def _folder() -> Path:
    return Path(str(QSettings().value(_FOLDER, "")))


def _chosen(name: str) -> Path | None:
    if not name:
        return None
    QSettings().setValue(_FOLDER, str(Path(name).parent))
    return Path(name)
