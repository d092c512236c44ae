"""The menu of files opened or saved lately."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu, QWidget

from lfd_gui.ui.widgets.texts import tooltip

_KEY = "files/recent"
_MOST = 10


class RecentMenu(QMenu):
    def __init__(self, parent: QWidget, open_file: Callable[[Path], object]) -> None:
        super().__init__("Open &Recent", parent)
        self._open = open_file
        self._listed: list[Path] | None = None
        self.setObjectName("recent-menu")
        self.setToolTipsVisible(True)
        self.aboutToShow.connect(self._fill)

    def remember(self, path: Path) -> None:
        names = dict.fromkeys([str(path.absolute()), *_remembered()])
        QSettings().setValue(_KEY, list(names)[:_MOST])

    def _fill(self) -> None:
        paths = [Path(name) for name in _remembered()]
        if paths == self._listed:
            return
        self._listed = paths
        self.clear()
        for index, path in enumerate(paths):
            twin = sum(other.name == path.name for other in paths) > 1
            action = self.addAction((str(path) if twin else path.name).replace("&", "&&"))
            action.setObjectName(f"recent-{index + 1}")
            action.setToolTip(tooltip(str(path)))
            action.triggered.connect(lambda _=False, path=path: self._open(path))
        self.addSeparator()
        forget = self.addAction("Clear the List" if paths else "No Recent Files")
        forget.setObjectName("forget-recent")
        forget.setEnabled(bool(paths))
        forget.triggered.connect(lambda: QSettings().remove(_KEY))


def _remembered() -> list[str]:
    stored = QSettings().value(_KEY) or []
    return [str(name) for name in (stored if isinstance(stored, list) else [stored])]
