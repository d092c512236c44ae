"""The course that the user is taking. New work follows it, and saved work keeps its own."""

from functools import partial

from PySide6.QtCore import QSettings

from lfd_gui.document.document import Document
from lfd_gui.document.edits import with_model
from lfd_gui.model.catalogue.courses import COURSES, Course
from lfd_gui.results.notices import Notice
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.notation import Notation

_KEY = "course"


def choose_course(store: Store, name: str) -> None:
    course = COURSES[name]
    notation = Notation(COURSES[name].notation)
    QSettings().setValue(_KEY, name)
    store.edit(partial(_following, course))
    if notation != store.notation:
        store.restyle(store.theme, notation)
    store.tell(Notice(notation(f"{course.title}: {course.summary}, and the symbols θ, α and m.")))


def in_chosen_course(document: Document) -> Document:
    course = COURSES.get(str(QSettings().value(_KEY)))
    return _following(course, document) if course else document


def _following(course: Course, document: Document) -> Document:
    return with_model(document, course.applied_to(document.settings))
