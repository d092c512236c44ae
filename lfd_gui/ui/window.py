"""The one window: where each view stands, and the keys that drive the player."""

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QMainWindow, QScrollArea, QSplitter, QWidget

from lfd_gui.document.examples import opening_example
from lfd_gui.ui.controls import boxed, column, ems, reveal, row
from lfd_gui.ui.examples_menu import ExamplesMenu
from lfd_gui.ui.files import Files
from lfd_gui.ui.guard import guarded
from lfd_gui.ui.menus import Menus
from lfd_gui.ui.notation import Notation
from lfd_gui.ui.store import Store, Topic
from lfd_gui.ui.tabs import Tabs, build_view
from lfd_gui.ui.theme import Theme
from lfd_gui.ui.toolbar import Toolbar
from lfd_gui.ui.views.canvas import CanvasView
from lfd_gui.ui.views.model_panel import ModelPanel
from lfd_gui.ui.views.status import StatusView
from lfd_gui.ui.views.weights import WeightsView
from lfd_gui.ui.work import Work

_SIZE = QSize(1280, 800)
_PANES = ("features", "table")  # views that open beside the canvas, named as in `Look`


@guarded
class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.store = store = Store(Work(opening_example(), example=True), self)
        store.restyle(*_remembered_style())
        self.files = Files(self, store)
        self.setAcceptDrops(True)
        examples = ExamplesMenu(store, self.files.replace, self)
        self.menus = Menus(self, store, self.files, examples)
        self._canvas, self._weights = CanvasView(store), WeightsView(store)
        self._panes: dict[str, QWidget] = {}
        self._panel = QScrollArea(widgetResizable=True)
        self._panel.setFrameShape(QFrame.Shape.NoFrame)
        self._panel.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._panel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._panel.setWidget(ModelPanel(store))
        self._across = _splitter("across", Qt.Orientation.Horizontal, self._canvas, self._weights)
        self._down = _splitter("down", Qt.Orientation.Vertical, self._across, Tabs(store))
        self._down.setStretchFactor(1, 1)
        self.page = column(
            Toolbar(store, self.menus.actions, examples),
            row(self._panel, self._down),
            StatusView(store),
        )
        self.page.setSpacing(0)
        self.page.setStretch(1, 1)
        self.setCentralWidget(boxed(self.page))
        store.changed.connect(self._follow)
        self._restore_layout()
        self._follow(~Topic(0))
        self._canvas.plot.setFocus()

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
                self._canvas.plot.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.files.consider_drop(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.drop(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_close():
            event.ignore()
            return
        settings, store = QSettings(), self.store
        settings.setValue("layout/window", self.saveGeometry())
        settings.setValue("layout/down", self._down.saveState())
        settings.setValue("layout/weights", self._weights.width() / ems(self, 1))
        settings.setValue(
            "style/dark", store.theme.dark if store.theme.dark != _system_dark() else ""
        )
        settings.setValue("style/presentation", store.theme.presentation)
        settings.setValue("style/notation", store.notation.course)
        store.close()

    def _pointing_at_a_typo(self) -> bool:
        box = self.focusWidget()
        return isinstance(box, QLineEdit) and box.hasSelectedText()

    def _restore_layout(self) -> None:
        settings = QSettings()
        geometry, down = (settings.value(f"layout/{name}") for name in ("window", "down"))
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(_SIZE)
            room = self.screen().availableSize()
            if room.width() <= _SIZE.width() or room.height() < _SIZE.height() + 40:
                self.resize(room.boundedTo(_SIZE))
                self.setWindowState(Qt.WindowState.WindowMaximized)
        if not (isinstance(down, QByteArray) and self._down.restoreState(down)):
            self._down.setSizes([5800, 4200])
        self._weights_ems = float(str(settings.value("layout/weights", 0.0, float))) or 20.0

    def _follow(self, topic: Topic) -> None:
        store = self.store
        if topic & (Topic.DOCUMENT | Topic.NOTICE):
            name = store.work.path.name if store.work.path else store.document.data.title
            self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – lfd-gui")
            self.setWindowModified(store.work.modified)
        wanted = {name for name in _PANES if getattr(store.look, name)}
        if topic & Topic.STYLE or wanted != {n for n, p in self._panes.items() if not p.isHidden()}:
            self._panel.setFixedWidth(ems(self, 18.5))
            for name in wanted - set(self._panes):
                self._panes[name] = build_view(name, store)
                self._across.insertWidget(
                    1 if name == _PANES[0] else self._across.count() - 1, self._panes[name]
                )
            reveal({pane: name in wanted for name, pane in self._panes.items()})
            self._share_width()

    def _share_width(self) -> None:
        """The canvas and the feature space split what the weights and the table leave."""
        total, features = self.width() - self._panel.width(), self._panes.get("features")
        fixed = {
            self._weights: ems(self, self._weights_ems),
            self._panes.get("table"): ems(self, 15),
        }
        parts = [self._across.widget(index) for index in range(self._across.count())]
        left = total - sum(width for part, width in fixed.items() if part and not part.isHidden())
        share = left // (2 if features and not features.isHidden() else 1)
        for index, part in enumerate(parts):
            self._across.setStretchFactor(index, part not in fixed)
        self._across.setSizes([fixed.get(part, share) for part in parts])


def _splitter(name: str, direction: Qt.Orientation, *parts: QWidget) -> QSplitter:
    splitter = QSplitter(direction, childrenCollapsible=False)
    splitter.setObjectName(f"split-{name}")
    for part in parts:
        splitter.addWidget(part)
    splitter.setStretchFactor(0, 1)
    return splitter


def _system_dark() -> bool:
    return QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark


def _remembered_style() -> tuple[Theme, Notation]:
    """Dark follows the system until the user chooses otherwise."""
    settings = QSettings()
    chosen = settings.value("style/dark", "") != ""
    dark = bool(settings.value("style/dark", type=bool)) if chosen else _system_dark()
    theme = Theme(dark, bool(settings.value("style/presentation", False, bool)))
    return theme, Notation("lfd" if settings.value("style/notation") == "lfd" else "cs229")
