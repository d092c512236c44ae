"""The Lessons menu, which puts the bar into the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QBoxLayout, QFileDialog, QMenu, QWidget

from lfd_gui.lessons import load_lesson, shipped_titles
from lfd_gui.ui.lessons.bar import LessonBar
from lfd_gui.ui.lessons.progress import LessonProgress
from lfd_gui.ui.state.store import Store


class LessonsMenu(QObject):
    """The Lessons menu. `page` is the window's column, whose first row is the toolbar."""

    def __init__(self, window: QWidget, store: Store, menu: QMenu, page: QBoxLayout) -> None:
        super().__init__(window)
        self._window = window
        self._menu = menu
        self._jobs = store.job_queue("Reading the lesson")
        self._filled = False
        self.course = LessonProgress(store)
        page.insertWidget(1, LessonBar(window, store, self.course))

    def fill(self) -> None:
        if self._filled:
            return
        self._filled = True
        self._menu.clear()
        for name, title in shipped_titles().items():
            self._add(f"take-{name}", title, partial(self._open, name))
        self._menu.addSeparator()
        self._add("open-lesson", "Open Lesson…", self._choose_file)

    def _add(self, name: str, text: str, run: Callable[[], object]) -> None:
        action = self._menu.addAction(text.replace("&", "&&"))
        action.setObjectName(f"{name}-action")
        action.triggered.connect(lambda: run())

    def _choose_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, "Open Lesson", "", "Lessons (*.toml)")
        if name:
            self._open(Path(name))

    def _open(self, lesson: str | Path) -> None:
        self._jobs.submit(partial(load_lesson, lesson), self.course.begin)
