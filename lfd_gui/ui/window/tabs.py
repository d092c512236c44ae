"""The tabs under the canvas. Each view is imported and built when it is first opened."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QTabWidget, QWidget

from lfd_gui.document.document import Document
from lfd_gui.results.digit_study import has_digits
from lfd_gui.results.result import HIDDEN
from lfd_gui.ui.plot import Plot
from lfd_gui.ui.plot.paper import Sentence
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import View
from lfd_gui.ui.widgets.controls import TAB_ONLY
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import boxed, column, ems, plot_room


class Tab(NamedTuple):
    """One of the lower tabs.

    `name` is that of a module in `views`, whose view is called `<Name>View`.
    """

    name: str
    applies: Callable[[Document], bool] = lambda document: True
    on_surface: bool = False  # whether it serves a typed surface too
    wide: bool = False  # whether it has a use for all the width, plots apart


TABS = [
    Tab("descent", on_surface=True),
    Tab("working", on_surface=True, wide=True),
    Tab("generalization"),
    Tab("diagnostics", wide=True),
    Tab("compare", lambda document: bool(document.pins), wide=True),
    Tab("digits", has_digits, wide=True),
]
_MORE_THAN_THE_ANSWER = ("descent", "working")


def build_view(name: str, store: Store) -> View:
    module = import_module(f"lfd_gui.ui.views.{name}.view")
    view: View = getattr(module, f"{name.title()}View")(store)
    view.setObjectName(f"{name}-view")
    return view


@guarded
class Tabs(QTabWidget):
    """Folded away, it shows a last page that has no tab and no height."""

    def __init__(self, store: Store) -> None:
        super().__init__(documentMode=True)
        self._store = store
        self.setObjectName("tabs")
        self.setFocusPolicy(TAB_ONLY)
        self.tabBar().setFocusPolicy(TAB_ONLY)
        self.tabBar().setAccessibleName("tabs")
        self._pages = [column() for _ in TABS]
        for tab, page in zip(TABS, self._pages, strict=True):
            self.addTab(boxed(page), tab.name.title())
        self.setTabVisible(self.addTab(QWidget(), ""), False)
        self._views: dict[int, View] = {}
        self._stand_in = Sentence(store, "hidden-tab")
        self._stand_in.say(HIDDEN)
        self.currentChanged.connect(lambda index: store.show(tab=TABS[index].name))
        self.tabBarDoubleClicked.connect(self._fold_soon)
        store.changed.connect(self._follow)
        self._follow(Topic.VIEW)

    def minimumSizeHint(self) -> QSize:
        """That of the page on show, where Qt would make room for the largest."""
        page = self.currentWidget().minimumSizeHint().expandedTo(QSize(0, 0))
        return page + QSize(0, self.tabBar().sizeHint().height())

    @property
    def least_width(self) -> int:
        """What the tab on show needs, if each of its plots is to have room."""
        if not self._view or TABS[self.currentIndex()].wide:
            return self.maximumWidth()
        spare = sum(plot.width() - plot_room(plot).width() for plot in plots_in(self))
        return max(self._view.minimumSizeHint().width(), self.width() - spare)

    @property
    def wanted_height(self) -> int:
        """What the tab on show has a use for, plots apart."""
        return self.tabBar().height() + (self._view.wanted_height if self._view else 0)

    @property
    def is_bare(self) -> bool:
        """Whether it has no more than a sentence and some controls to show."""
        return not self._view or self._view.is_bare

    @property
    def _view(self) -> View | None:
        """There is none while the tabs are folded away, or while it would give the answer."""
        view = self._views.get(self.currentIndex())
        return view if view and not view.isHidden() else None

    def _fold_soon(self) -> None:
        """Qt goes on to treat a double click as a click, which would open the tab again."""
        QTimer.singleShot(0, self, lambda: self._store.show(tab="none"))

    def _follow(self, topic: Topic) -> None:
        if not topic & (Topic.VIEW | Topic.DOCUMENT):
            return
        document = self._store.document
        offered = [t.on_surface if document.surface else t.applies(document) for t in TABS]
        places = {tab.name: index for index, tab in enumerate(TABS) if offered[index]}
        current = (places | {"none": len(TABS)}).get(self._store.view_state.tab, 0)
        if current < len(TABS):
            self._show_view(current)
        moved = current != self.currentIndex()
        self.blockSignals(True)
        for index, applies in enumerate(offered):
            if self.isTabVisible(index) != applies:
                self.setTabVisible(index, applies)
        self.setCurrentIndex(current)  # last, since Qt turns to a tab that appears
        self.blockSignals(False)
        if moved:
            self.updateGeometry()

    def _show_view(self, index: int) -> None:
        name = TABS[index].name
        if index not in self._views:
            self._views[index] = build_view(name, self._store)
            self._pages[index].addWidget(self._views[index])
        hidden = self._store.result.hidden and name not in _MORE_THAN_THE_ANSWER
        if hidden:
            self._stand_in.setMinimumHeight(ems(self, 2.6))
            self._pages[index].addWidget(self._stand_in)
        self._views[index].setVisible(not hidden)
        self._stand_in.setVisible(hidden)


def plots_in(part: QWidget) -> list[Plot]:
    return [plot for plot in part.findChildren(Plot) if plot.isVisible()]
