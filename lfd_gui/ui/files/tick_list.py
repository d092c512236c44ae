"""A list of column names to tick."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from lfd_gui.document.reading.result import Names
from lfd_gui.ui.widgets.layouts import ems
from lfd_gui.ui.widgets.texts import describe

# The style's own empty box cannot be seen on a dark ground.
_STYLE = """
QListView::indicator:unchecked { border: 1px solid palette(placeholder-text); margin: 1px }
"""


class TickList(QListWidget):
    """A click on a name, or Space, sends `ticked`; only `tick` changes the ticks."""

    ticked = Signal(str)

    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        describe(self, name, tip)
        self.chosen: Names = ()
        self.setUniformItemSizes(True)
        self.setStyleSheet(_STYLE)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setFixedHeight(ems(self, 8.5))
        self.itemClicked.connect(lambda item: self.ticked.emit(item.text()))
        space = QShortcut(QKeySequence("Space"), self)
        space.setContext(Qt.ShortcutContext.WidgetShortcut)
        space.activated.connect(self._tick_current)

    @property
    def names(self) -> Names:
        return tuple(self.item(index).text() for index in range(self.count()))

    def offer(self, names: list[str]) -> None:
        self.clear()
        for name in names:
            QListWidgetItem(name, self).setFlags(Qt.ItemFlag.ItemIsEnabled)

    def tick(self, names: Names) -> None:
        self.chosen, wanted, state = names, set(names), Qt.CheckState
        for item in map(self.item, range(self.count())):
            item.setCheckState(state.Checked if item.text() in wanted else state.Unchecked)

    def toggled(self, name: str) -> Names:
        """The ticked names, in the table's order, were this one toggled."""
        wanted = set(self.chosen) ^ {name}
        return tuple(each for each in self.names if each in wanted)

    def without(self, names: Names) -> Names:
        return tuple(name for name in self.chosen if name not in names)

    def _tick_current(self) -> None:
        if self.currentRow() >= 0:
            self.ticked.emit(self.currentItem().text())
