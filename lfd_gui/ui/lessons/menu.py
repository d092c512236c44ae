"""The Lessons menu, which puts the bar into the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QFileDialog, QMenu

from lfd_gui.lessons import load_lesson, shipped_titles
from lfd_gui.lessons.syllabus import GROUPS
from lfd_gui.ui.lessons.bar import LessonBar
from lfd_gui.ui.lessons.progress import LessonProgress, is_done
from lfd_gui.ui.plot.enlarger import Enlarger
from lfd_gui.ui.state.store import Store


class LessonsMenu(QObject):
    """The Lessons menu. `page` is the window's column, whose first row is the toolbar."""

    def __init__(self, enlarger: Enlarger, store: Store, menu: QMenu, page: QBoxLayout) -> None:
        super().__init__(enlarger)
        self._window = enlarger.window()
        self._menu = menu
        self._jobs = store.job_queue("Reading the lesson")
        self._lessons: dict[str, QAction] = {}
        self._groups: dict[str, QMenu] = {}
        self.course = LessonProgress(store)
        page.insertWidget(1, LessonBar(enlarger, store, self.course, self._open))

    def fill(self) -> None:
        """List the lessons by group, with a tick by each that is done."""
        if not self._lessons:
            self._list_lessons()
        for name, action in self._lessons.items():
            action.setChecked(is_done(name))
        for group, menu in self._groups.items():
            done = sum(map(is_done, GROUPS[group]))
            menu.setTitle(f"{group}\t{done} of {len(GROUPS[group])} done" if done else group)

    def _list_lessons(self) -> None:
        self._menu.clear()
        for group, names in GROUPS.items():
            menu = self._groups[group] = QMenu(group, self._menu)
            self._menu.addMenu(menu)
            for name in names:
                action = self._add(
                    menu, f"take-{name}", shipped_titles()[name], partial(self._open, name)
                )
                action.setCheckable(True)
                self._lessons[name] = action
        self._menu.addSeparator()
        self._add(self._menu, "open-lesson", "Open Lesson…", self._choose_file)

    def _add(self, menu: QMenu, name: str, text: str, run: Callable[[], object]) -> QAction:
        action = menu.addAction(text.replace("&", "&&"))
        action.setObjectName(f"{name}-action")
        action.triggered.connect(lambda: run())
        return action

    def _choose_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, "Open Lesson", "", "Lessons (*.toml)")
        if name:
            self._open(Path(name))

    def _open(self, lesson: str | Path) -> None:
        self._jobs.submit(partial(load_lesson, lesson), self.course.begin)
