"""The table of models. A click on a row returns to its model, and one on its × removes it."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableWidgetItem

from lfd_gui.document import keeping
from lfd_gui.document.document import Document, Pin
from lfd_gui.results.compare_table import cells
from lfd_gui.results.pinned_fits import return_to
from lfd_gui.results.scored_models import ScoredModel, ScoredModels
from lfd_gui.results.wording import pin_letter
from lfd_gui.ui.grid import Grid
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.pins import pin_colour
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.texts import tooltip

_TIP = (
    "Click a model to return to it, or its × to remove it. Right-click to copy the table. "
    "The weights of a lasso are counted without those at 0. A small p says that a model is "
    "better than the largest one nested in it, by the F or likelihood-ratio test."
)
_CROSS_STYLE = """
QHeaderView { background: palette(base) }
QHeaderView::section { background: palette(base); color: palette(placeholder-text);
                       border: 0; padding: 0 6px }
QHeaderView::section:hover { color: palette(text) }
"""
_CORNER_STYLE = """
QTableCornerButton::section { background: palette(base); border: 0;
                              border-bottom: 1px solid palette(mid) }
"""
_RETURN_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter
_REMOVE_KEYS = Qt.Key.Key_Delete, Qt.Key.Key_Backspace


@guarded
class ModelTable(Grid):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "compare-table", _TIP)
        self._pins: dict[int, Pin] = {}  # by row
        self.setStyleSheet(_CORNER_STYLE)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        crosses = self.verticalHeader()
        crosses.show()
        crosses.setStyleSheet(_CROSS_STYLE)
        crosses.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        crosses.sectionClicked.connect(self._unpin)
        self.cellClicked.connect(lambda row, _: self._return_to(row))

    def present(self, document: Document, scored: ScoredModels) -> None:
        self.show_rows(*cells(document, scored))
        self._pins = {row: model.pin for row, model in enumerate(scored.models) if model.pin}
        for row, model in enumerate(scored.models):
            self._decorate(row, model, row == scored.best)

    def event(self, event: QEvent) -> bool:
        """Here Delete removes a model, and not the selected points."""
        overrides = event.type() == QEvent.Type.ShortcutOverride
        if overrides and isinstance(event, QKeyEvent) and event.key() in _REMOVE_KEYS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _RETURN_KEYS:
            self._return_to(self.currentRow())
        elif event.key() in _REMOVE_KEYS:
            self._unpin(self.currentRow())
        else:
            super().keyPressEvent(event)

    def _return_to(self, row: int) -> None:
        if pin := self._pins.get(row):
            self.store.edit(partial(return_to, pin=pin, cache=self.store.cache))

    def _unpin(self, row: int) -> None:
        if pin := self._pins.get(row):
            self.store.edit(partial(keeping.unpin, slot=pin.slot))

    def _decorate(self, row: int, model: ScoredModel, is_best: bool) -> None:
        """The model's colour on the canvas, a tint if it is the present one, and bold if best."""
        theme = self.store.theme
        cross = QTableWidgetItem()
        if model.pin:
            cross.setText("×")
            cross.setToolTip(tooltip(f"Remove model {pin_letter(model.pin)}"))
        self.setVerticalHeaderItem(row, cross)
        bold = QFont()
        bold.setBold(True)
        last = self.columnCount() - 1
        for column in range(last + 1):
            if item := self.item(row, column):
                item.setBackground(theme.colour("optimum", 0.12 if model.is_present else 0.0))
                item.setData(Qt.ItemDataRole.FontRole, bold if is_best and column == last else None)
        if name := self.item(row, 0):
            colour = theme.colour(pin_colour(model.pin) if model.pin else "optimum")
            name.setData(Qt.ItemDataRole.DecorationRole, colour)
