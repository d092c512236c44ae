"""The one window: where each view stands, and the keys that drive the player."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QLineEdit, QMainWindow, QSlider

from lfd_gui.files.examples import opening_example
from lfd_gui.ui.files.commands import Files
from lfd_gui.ui.menus.bar import Menus
from lfd_gui.ui.menus.examples import ExamplesMenu
from lfd_gui.ui.plot.enlarger import Enlarger, picture_holding
from lfd_gui.ui.state.course import in_chosen_course
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.workspace import Workspace
from lfd_gui.ui.views.model_panel.view import ModelPanel
from lfd_gui.ui.views.status import StatusView
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import boxed, column, ems, scroller
from lfd_gui.ui.widgets.wrapping_box import WrappingBox
from lfd_gui.ui.window import preferences
from lfd_gui.ui.window.modes import Modes
from lfd_gui.ui.window.panes import Panes
from lfd_gui.ui.window.room import Room
from lfd_gui.ui.window.run_footer import RunFooter
from lfd_gui.ui.window.toolbar import Toolbar

if TYPE_CHECKING:
    from lfd_gui.ui.lessons import LessonsMenu


@guarded
class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.store = store = Store(
            Workspace(in_chosen_course(opening_example()), example=True), self
        )
        store.restyle(*preferences.remembered_style())
        self.files = Files(self, store)
        self.setAcceptDrops(True)
        examples = ExamplesMenu(store, self.files.replace, self)
        self._panes = Panes(store)
        self._modes = Modes(store, self._panes)
        self._panel = scroller()
        self._panel.setWidget(ModelPanel(store))
        self._panel.verticalScrollBar().rangeChanged.connect(self._widen_panel_soon)
        self._room = Room(store, self._modes, self._panes)
        self.enlarger = Enlarger(
            self._panel, self._room, RunFooter(store), lambda: self._modes.picture
        )
        self.menus = Menus(self, store, self.files, examples, self.enlarger)
        self._toolbar = Toolbar(store, self.menus.actions, examples)
        self.page = column(
            self._toolbar,
            self.enlarger,
            StatusView(store),
        )
        self.page.setSpacing(0)
        self.page.setStretch(1, 1)
        self._centre = boxed(self.page)
        self.setCentralWidget(self._centre)
        # A click takes the focus off a button that Tab reached, giving Space back to the player.
        self._centre.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.menus.lessons.aboutToShow.connect(lambda: self.lessons.fill())
        store.changed.connect(self._follow)
        store.input_ends.connect(self._finish_input)
        preferences.restore_layout(self, self._room, self._panes)
        self._follow(~Topic(0))
        self.enlarger.changed.connect(self._order_focus)
        self._order_focus()
        self._panes.canvas.plot.setFocus()

    @cached_property
    def lessons(self) -> "LessonsMenu":
        from lfd_gui.ui.lessons import LessonsMenu

        return LessonsMenu(self.enlarger, self.store, self.menus.lessons, self.page)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """These keys arrive only when the focused control has no use for them."""
        store = self.store
        match event.key():
            case Qt.Key.Key_Space if not event.isAutoRepeat():
                store.toggle_play()
            case Qt.Key.Key_Left | Qt.Key.Key_Right:
                store.step(1 if event.key() == Qt.Key.Key_Right else -1)
            case Qt.Key.Key_Home:
                store.restart()
            case Qt.Key.Key_End:
                store.step(10**9)
            case Qt.Key.Key_Return | Qt.Key.Key_Enter if not self._pointing_at_a_typo():
                (self.enlarger.picture or self._modes.picture).setFocus()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """This arrives from a plot's title, or from a picture that has no use for it."""
        picture = picture_holding(self.childAt(event.position().toPoint()))
        if picture and event.button() == Qt.MouseButton.LeftButton:
            self.enlarger.toggle(picture)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._share_width()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.files.consider_drop(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.drop(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()  # first, so that an error below leaves unsaved work on the screen
        if not self.files.may_close():
            return
        event.accept()
        preferences.remember_layout(self, self._room, self._panes)
        preferences.remember_style(self.store.theme, self.store.notation)
        self.store.close()

    def _order_focus(self) -> None:
        """Tab leads from the canvas to the model panel, and Shift+Tab to the toolbar."""
        self.setTabOrder(self._toolbar.last, self._panes.canvas.plot)
        self.setTabOrder(self._toolbar.last, self._centre)

    def _finish_input(self) -> None:
        """Enter what is being typed, and end any drag of a slider where it stands."""
        editor = self.focusWidget()
        if isinstance(editor, QLineEdit | WrappingBox) and editor.hasFocus():
            editor.clearFocus()  # boxes and cells alike enter their text on losing the focus
            # A cell's editor has closed, and its table takes the keys.
            successor = editor if editor.isVisible() else editor.parentWidget()
            if successor:
                successor.setFocus()
        for slider in self.findChildren(QSlider):
            if slider.isSliderDown():
                slider.setSliderDown(False)

    def _pointing_at_a_typo(self) -> bool:
        box = self.focusWidget()
        return isinstance(box, QLineEdit | WrappingBox) and bool(box.selectedText())

    def _follow(self, topic: Topic) -> None:
        store = self.store
        if topic & (Topic.DOCUMENT | Topic.NOTICE):
            name = store.workspace.path.name if store.workspace.path else store.document.title
            self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – lfd-gui")
            if (
                store.workspace.modified != self.isWindowModified()
            ):  # each call asks the window system
                self.setWindowModified(store.workspace.modified)
        self._modes.follow()
        if topic & Topic.STYLE:
            self._share_width()
        elif topic & Topic.WORKSPACE:
            self._widen_panel_soon()

    def _widen_panel_soon(self) -> None:
        QTimer.singleShot(0, self, self._widen_panel)  # once the controls are laid out

    def _widen_panel(self) -> None:
        """The panel never scrolls sideways, so it must be as wide as its controls need."""
        needed = self._panel.minimumSizeHint().width()
        if needed > self._panel.width():
            self._panel.setFixedWidth(needed)

    def _share_width(self) -> None:
        """With large type on a small screen, the side panels give way to the canvas."""
        self._panel.setFixedWidth(min(ems(self, 18.5), max(ems(self, 14), self.width() // 5)))
        if self._panel.isVisible():  # until then it holds the buttons of every task at once
            self._widen_panel()
        self._panes.share_width(self.width() - self._panel.width())
