"""The row of tools above the canvas."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QApplication, QMenu, QToolButton, QWidget

from lfd_gui.ui.menus.modes import switch_mode
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import View
from lfd_gui.ui.widgets.controls import TAB_ONLY, Segments, give_menu
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import reveal, row
from lfd_gui.ui.widgets.texts import describe, notated
from lfd_gui.ui.window.class_buttons import ClassButtons

_MARGIN = 6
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


@guarded
class Toolbar(View):
    """In a narrow window, the commands that do not fit go into a menu at its end."""

    follows = Topic.DOCUMENT | Topic.VIEW

    def __init__(self, store: Store, actions: dict[str, QAction], examples: QMenu) -> None:
        super().__init__(store)
        self._actions = actions
        self._offered: object = None
        self._mode = Segments("mode", _MODES)
        self._tool = Segments("tool", _TOOLS)
        self._class = ClassButtons(store)
        self._mode.chosen.connect(partial(switch_mode, store))
        self._tool.chosen.connect(lambda tool: store.show(tool=tool))
        self._examples = _flat(
            notated(QToolButton(), "Examples  "), "examples", "Data to start from"
        )
        give_menu(self._examples, examples)
        doing = partial(_doing, actions)
        self._clear, table, features = map(doing, ("clear", "table", "features"))
        self._for_data = self._clear, table, features
        undo, redo, fit_view, self.last = map(doing, ("undo", "redo", "fit-view", "export"))
        self._first_to_go = redo, fit_view, self._clear, undo, self.last, table, features
        self._more = _flat(notated(QToolButton(), "More  "), "more-tools", "The other commands")
        self._more.hide()
        self._others = QMenu(self)
        give_menu(self._more, self._others)
        left = self._clear, undo, redo, fit_view
        right = table, features, self.last, self._more
        self._parts = row(
            self._mode, self._tool, self._class, self._examples, *left, None, *right, margin=_MARGIN
        )
        self._parts.setSpacing(8)
        self.setLayout(self._parts)

    def minimumSizeHint(self) -> QSize:
        size = super().minimumSizeHint()
        spared = sum(self._room_for(tool) for tool in self._first_to_go if not tool.isHidden())
        return QSize(size.width() - spared, size.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def refresh(self, topic: Topic) -> None:
        labels = self.store.document.way.roles.labels
        surface = self.store.document.surface
        view_state = self.store.view_state
        self._mode.show_value(self.store.workspace.mode)
        self._tool.show_value(view_state.tool)
        if topic & Topic.STYLE:
            self._set_type()
        shown: dict[QWidget, bool] = {self._tool: not surface}
        selecting = view_state.tool == "select"
        shown[self._class] = bool(labels and (labels.more or not selecting))
        own_data = not self.store.workspace.example
        shown[self._tool.buttons["select"]] = selecting or own_data
        # Hide first, or the window would grow to hold them all.
        reveal(dict(sorted(shown.items(), key=lambda item: item[1])))
        if labels:
            self._class.refresh()
        if (offered := (shown, labels, self.store.theme)) != self._offered:  # not in each frame
            self._offered = offered
            self._share_width()

    def _share_width(self) -> None:
        surface = self.store.document.surface
        offered = [tool for tool in self._first_to_go if not (surface and tool in self._for_data)]
        always = self._mode, self._tool, self._class, self._examples
        parts = (*(part for part in always if not part.isHidden()), *offered)
        excess = sum(map(self._room_for, parts)) + 2 * _MARGIN - self.width()
        moved: list[QToolButton] = []
        for tool in offered:
            if excess + bool(moved) * self._room_for(self._more) > 0:
                moved.append(tool)
                excess -= self._room_for(tool)
        reveal({tool: tool in offered and tool not in moved for tool in self._first_to_go})
        reveal({self._more: bool(moved)})
        for tool in self._first_to_go:
            self._others.removeAction(self._actions[tool.objectName()])
        self._others.addActions([self._actions[tool.objectName()] for tool in reversed(moved)])

    def _room_for(self, part: QWidget) -> int:
        return part.sizeHint().width() + self._parts.spacing()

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
