"""Opening, saving and exporting, as the window does them."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow, QMenu

from lfd_gui.document.reading import ReadOptions
from lfd_gui.ui.store import Store
from lfd_gui.ui.work import Work


class Files(QObject):
    def __init__(self, window: QMainWindow, store: Store) -> None:
        super().__init__(window)
        self._store = store
        self.recent_menu = QMenu("Open &Recent", window)

    def replace(self, work: Work) -> None:
        self._store.take_up(work)

    def may_close(self) -> bool:
        return True

    def start(self, path: Path | None, options: ReadOptions) -> None: ...
    def new(self) -> None: ...
    def choose_and_open(self) -> None: ...
    def save(self) -> None: ...
    def save_as(self) -> None: ...
    def paste(self) -> None: ...
    def choose_columns(self) -> None: ...
    def choose_test_file(self) -> None: ...
    def export(self) -> None: ...
    def copy_weights(self) -> None: ...
