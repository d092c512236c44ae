"""The one choice that sets all of a course's conventions, above a line on what it set."""

from functools import partial

from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QWidget

from lfd_gui.model.catalogue.courses import COURSES, course_followed
from lfd_gui.model.settings import Settings
from lfd_gui.ui.state.course import choose_course
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.controls import Chooser
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import column, ems, reveal, row
from lfd_gui.ui.widgets.texts import heading, label

_TITLES = {name: course.title for name, course in COURSES.items()}
_USUAL = course_followed(Settings())
_FRAME_EMS = 2.2
_TIP = "Follow a course: its cost, its penalty on the intercept, its standardising and its symbols"


@guarded
class CourseChooser(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._chooser = Chooser("course", _TIP, _TITLES)
        self._chooser.chosen.connect(partial(_choose, store))
        self._summary = label(wrap=True)
        self._summary.setObjectName("course-summary")
        self._summary.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self._heading = heading("Course")
        top = row(self._heading)
        top.addWidget(self._chooser, stretch=1)
        self.setLayout(column(top, self._summary))

    def refresh(self) -> None:
        name = course_followed(self._store.document.settings)
        self._chooser.offer(_TITLES if name else {**_TITLES, None: "Own conventions"})
        self._chooser.show_value(name)
        self._share_width()
        reveal({self._summary: name not in (None, _USUAL)})
        if name:
            self._summary.setText(self._store.notation(COURSES[name].summary))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def _share_width(self) -> None:
        """The heading gives way to a long name."""
        name = self.fontMetrics().horizontalAdvance(self._chooser.currentText())
        needed = self._heading.sizeHint().width() + name + ems(self, _FRAME_EMS)
        reveal({self._heading: needed <= self.width()})


def _choose(store: Store, name: str | None) -> None:
    if name:
        choose_course(store, name)
