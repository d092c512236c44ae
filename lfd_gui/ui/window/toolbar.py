"""The row of tools above the canvas."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu, QToolButton, QWidget

from lfd_gui.ui.menus.modes import switch_mode
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import View
from lfd_gui.ui.widgets.controls import TAB_ONLY, Segments, give_menu
from lfd_gui.ui.widgets.layouts import reveal, row
from lfd_gui.ui.widgets.texts import describe, notated
from lfd_gui.ui.window.class_buttons import ClassButtons

_PRESENTED = 0.82  # of the size of other type
_MODES = {
    "curve": ("Curve", "Fit a curve to numbers"),
    "classes": ("Classes", "Separate classes in the plane"),
    "surface": ("Surface", "Descend a function of u and v that you type"),
}
_TOOLS = {
    "select": ("Select", "Click a point or drag a box to select; the mouse changes nothing (S)"),
    "add": ("Add", "Click to add a point, drag to move one, drag a box to select (A)"),
    "brush": ("Brush", "Drag to spray points (B)"),
    "erase": ("Erase", "Drag to remove points (E)"),
}


class Toolbar(View):
    follows = Topic.DOCUMENT | Topic.VIEW

    def __init__(self, store: Store, actions: dict[str, QAction], examples: QMenu) -> None:
        super().__init__(store)
        self._mode = Segments("mode", _MODES)
        self._tool = Segments("tool", _TOOLS)
        self._class = ClassButtons(store)
        self._mode.chosen.connect(partial(switch_mode, store))
        self._tool.chosen.connect(lambda tool: store.show(tool=tool))
        choose = _flat(notated(QToolButton(), "Examples  "), "examples", "Data to start from")
        give_menu(choose, examples)
        doing = partial(_doing, actions)
        self._clear, table, features = map(doing, ("clear", "table", "features"))
        self._for_data = self._tool, table, features
        left = self._clear, doing("undo"), doing("redo"), doing("fit-view")
        self.last = doing("export")
        right = table, features, self.last
        layout = row(self._mode, self._tool, self._class, choose, *left, None, *right, margin=6)
        layout.setSpacing(8)
        self.setLayout(layout)

    def refresh(self, topic: Topic) -> None:
        labels = self.store.document.way.roles.labels
        surface = self.store.document.surface
        view_state = self.store.view_state
        self._mode.show_value(self.store.workspace.mode)
        self._tool.show_value(view_state.tool)
        if topic & Topic.STYLE:
            self._set_type()
        shown: dict[QWidget, bool] = dict.fromkeys(self._for_data, not surface)
        selecting = view_state.tool == "select"
        shown[self._class] = bool(labels and (labels.more or not selecting))
        own_data = not self.store.workspace.example
        shown[self._tool.buttons["select"]] = selecting or own_data
        shown[self._clear] = not surface
        # Hide first, or the window would grow to hold them all.
        reveal(dict(sorted(shown.items(), key=lambda item: item[1])))
        if labels:
            self._class.refresh()

    def _set_type(self) -> None:
        """The lecturer reads these, not the room, so they grow less and all keep their places."""
        font = QApplication.font()
        if self.store.theme.presentation:
            font.setPointSizeF(_PRESENTED * font.pointSizeF())
        for tool in self.findChildren(QToolButton):
            tool.setFont(font)


def _doing(actions: dict[str, QAction], name: str) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(actions[name])
    return _flat(button, name, actions[name].toolTip())


def _flat(button: QToolButton, name: str, tip: str) -> QToolButton:
    button.setAutoRaise(True)
    button.setFocusPolicy(TAB_ONLY)
    return describe(button, name, tip)
