"""The commands that the menus call, and files dropped on the window."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QMainWindow

from lfd_gui.document import edits
from lfd_gui.document.data import RowSet
from lfd_gui.document.document import Document
from lfd_gui.document.surfaces import surface_document
from lfd_gui.files.examples import example
from lfd_gui.files.reading.options import AUTOMATIC, ReadOptions
from lfd_gui.model.data.tasks import CURVE
from lfd_gui.results.notices import Notice
from lfd_gui.ui.files.recent import RecentMenu
from lfd_gui.ui.files.recovery_copies import RecoveryCopies
from lfd_gui.ui.files.set_aside import AsideMenu
from lfd_gui.ui.grid import Grid
from lfd_gui.ui.state.course import in_chosen_course
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.state.workspace import Workspace

if TYPE_CHECKING:
    from lfd_gui.ui.files.opener import Opener
    from lfd_gui.ui.files.saver import Saver
    from lfd_gui.ui.plot.pictures import Picture

_WAIT_MS = 100


class Files(QObject):
    def __init__(self, window: QMainWindow, store: Store) -> None:
        super().__init__(window)
        self._window = window
        self._store = store
        self.recent_menu = RecentMenu(window, self.open)
        self.aside_menu = AsideMenu(window, store)
        self._copies_kept = RecoveryCopies(window, store)
        self._leaving = False
        store.menu_wanted.connect(self._offer_menu)
        store.copy_wanted.connect(self._copy_table)

    @cached_property
    def _saver(self) -> "Saver":
        from lfd_gui.ui.files.saver import Saver

        return Saver(self._window, self._store, self.recent_menu.remember)

    @cached_property
    def _opener(self) -> "Opener":
        from lfd_gui.ui.files.opener import Opener

        return Opener(self._window, self._store, self._saver, self.recent_menu.remember)

    def start(self, path: Path | None, options: ReadOptions) -> None:
        """Offer back what a crash left, then open the command line's file."""

        def go_on(recovered: bool) -> None:
            if path and recovered:
                text = f"Recovered your unsaved work, so “{path.name}” was not opened."
                self._store.tell(Notice(text))
            elif path:
                self.open(path, options)

        if not self._copies_kept.has_copies():
            return go_on(False)
        from lfd_gui.ui.files.recovery_offer import RecoveryOffer

        return RecoveryOffer(self._window, self._store, self._copies_kept, go_on).next()

    def replace(self, work: Workspace) -> None:
        """Take up other work, once the user agrees to leave the present."""
        self._saver.replace(work)

    def may_close(self) -> bool:
        """Whether the window may close at once.

        With work at risk this says no, asks, and closes the window again if all is settled.
        """
        if not (self._leaving or self._saver.may_leave(self._leave)):
            return False
        self._copies_kept.close()
        return True

    def new(self) -> None:
        if self._store.document.surface:
            self.replace(Workspace(surface_document("bowl")))
            return
        classes = self._store.document.settings.task != CURVE
        data = edits.clear(example("separable" if classes else "line")).data
        self.replace(Workspace(in_chosen_course(Document.of(data))))

    def open(self, path: Path, options: ReadOptions = AUTOMATIC) -> None:
        self._opener.open(path, options)

    def open_when_free(self, path: Path) -> None:
        """The desktop can ask at any time, but a dialog must keep the work that it is about."""
        if QApplication.activeModalWidget():
            QTimer.singleShot(_WAIT_MS, self, lambda: self.open_when_free(path))
        else:
            self.open(path)

    def choose_and_open(self) -> None:
        self._opener.choose_and_open()

    def choose_and_preview(self) -> None:
        self._opener.choose_and_open(always_preview=True)

    def choose_held_out(self, part: RowSet) -> None:
        self._opener.choose_held_out(part)

    def choose_columns(self) -> None:
        from lfd_gui.ui.files.preview import choose_columns

        self._store.finish_input()
        choose_columns(self._window, self._store)

    def rename_column(self) -> None:
        from lfd_gui.ui.files.dialogs import present
        from lfd_gui.ui.files.rename_dialog import RenameDialog

        self._store.finish_input()
        present(RenameDialog(self._window, self._store))

    def new_column(self) -> None:
        from lfd_gui.ui.files.dialogs import present
        from lfd_gui.ui.files.expression_dialogs import NewColumnDialog

        self._store.finish_input()
        present(NewColumnDialog(self._window, self._store))

    def hold_out_by_rule(self, part: RowSet) -> None:
        from lfd_gui.ui.files.dialogs import present
        from lfd_gui.ui.files.expression_dialogs import RuleDialog

        self._store.finish_input()
        present(RuleDialog(self._window, self._store, part))

    def paste(self) -> None:
        self._take(QGuiApplication.clipboard().mimeData())

    def consider_drop(self, event: QDragEnterEvent) -> None:
        content = event.mimeData()
        if _files_in(content) if content.hasUrls() else content.hasText():
            _accept_copy(event)

    def drop(self, event: QDropEvent) -> None:
        _accept_copy(event)
        self._take(event.mimeData())

    def save(self) -> None:
        self._saver.save(self._store.workspace)

    def save_as(self) -> None:
        self._saver.save(self._store.workspace, elsewhere=True)

    def export(self) -> None:
        from lfd_gui.ui.files.export_dialog import offer_exports

        self._store.finish_input()
        offer_exports(self._window, self._store)

    def predict_for_file(self) -> None:
        from lfd_gui.ui.files.predicting import predict_for_file

        self._store.finish_input()
        predict_for_file(self._window, self._store)

    def copy_weights(self) -> None:
        from lfd_gui.ui.files.exports import copy_weights

        self._store.finish_input()
        copy_weights(self._store)

    def _offer_menu(self, widget: "Picture | Grid", place: QPoint) -> None:
        from lfd_gui.ui.files.context_menus import offer_plot, offer_table

        if isinstance(widget, Grid):
            offer_table(widget, place)
        else:
            offer_plot(widget, place)

    def _copy_table(self, table: Grid) -> None:
        from lfd_gui.ui.files.context_menus import copy_table

        copy_table(table)

    def _take(self, content: QMimeData | None) -> None:
        from lfd_gui.files.formats.document_file import is_document

        paths, text = (_files_in(content), content.text()) if content else ([], "")
        if len(paths) > 2 or (len(paths) == 2 and any(map(is_document, paths))):
            text = "Open one file at a time, or two tables that hold x and y."
            self._store.tell(Notice(text, "warning"))
        elif len(paths) == 2:
            self._opener.open_pair(*paths)
        elif paths:
            self.open(paths[0])
        elif text.strip():
            self._opener.paste(text)
        else:
            self._store.tell(Notice("There is no table to paste. Copy some cells first."))

    def _leave(self) -> None:
        self._leaving = True
        try:
            self._window.close()
        finally:
            self._leaving = False  # should the window stay open, the answers hold no longer


def _files_in(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]


def _accept_copy(event: QDropEvent) -> None:
    """Were a proposed move accepted, the source would delete the original."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
