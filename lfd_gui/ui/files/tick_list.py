"""A list of column names to tick."""

from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListView

from lfd_gui.files.reading.result import Names
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import ems
from lfd_gui.ui.widgets.texts import describe

# The style's own empty box cannot be seen on a dark ground.
_STYLE = """
QListView::indicator:unchecked { border: 1px solid palette(placeholder-text); margin: 1px }
"""


@guarded
class _Names(QStringListModel):
    """Works out a tick when it is painted, since thousands of items take too long to make."""

    ticked: frozenset[str] = frozenset()

    def data(
        self, index: QModelIndex | QPersistentModelIndex, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role != Qt.ItemDataRole.CheckStateRole:
            return super().data(index, role)
        is_ticked = super().data(index) in self.ticked
        return Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked


class TickList(QListView):
    """A click on a name, or Space, sends `ticked`; only `tick` changes the ticks."""

    ticked = Signal(str)

    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        describe(self, name, tip)
        self.names: Names = ()
        self.chosen: Names = ()
        self._model = _Names(self)
        self.setModel(self._model)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setUniformItemSizes(True)
        self.setStyleSheet(_STYLE)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setFixedHeight(ems(self, 8.5))
        self.clicked.connect(lambda index: self.ticked.emit(self.names[index.row()]))
        space = QShortcut(QKeySequence("Space"), self)
        space.setContext(Qt.ShortcutContext.WidgetShortcut)
        space.activated.connect(self._tick_current)

    def offer(self, names: list[str]) -> None:
        self.names = tuple(names)
        self._model.setStringList(names)

    def tick(self, names: Names) -> None:
        self.chosen = names
        self._model.ticked = frozenset(names)
        self.viewport().update()

    def toggled(self, name: str) -> Names:
        """The ticked names, in the table's order, were this one toggled."""
        wanted = set(self.chosen) ^ {name}
        return tuple(each for each in self.names if each in wanted)

    def without(self, names: Names) -> Names:
        unwanted = set(names)
        return tuple(name for name in self.chosen if name not in unwanted)

    def _tick_current(self) -> None:
        if self.currentIndex().isValid():
            self.ticked.emit(self.names[self.currentIndex().row()])
