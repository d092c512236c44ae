"""Starting the application."""

import gc
import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon, QPixmapCache
from PySide6.QtWidgets import QApplication

from lfd_gui.document.resources import resource
from lfd_gui.files.reading import ReadOptions
from lfd_gui.results.notices import Notice
from lfd_gui.ui.state.workspace import Workspace
from lfd_gui.ui.widgets.focus_ring import ring_focus
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.window.window import Window

if TYPE_CHECKING:
    from lfd_gui.lessons import Lesson


@guarded
class Application(QApplication):
    file_opened = Signal(Path)  # in the Finder, or by a drop on the Dock

    def __init__(self) -> None:
        # macOS offers each word of the command line as a file to open, unless Qt was given it.
        # Qt would act on options, and PySide crashes on a name that is not Unicode.
        words = [word for word in sys.orig_argv if word.isprintable() and not word.startswith("-")]
        super().__init__(["lfd-gui", *words])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def launch(
    path: Path | None, options: ReadOptions, lesson: "Lesson | None", work: Workspace | None = None
) -> int:
    application = Application()
    prepare(application)
    window = Window()
    sys.excepthook = lambda *error: report_unexpected(window, *error)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    collect_garbage_on_this_thread(application)
    if work:
        window.store.take_up(work)
    window.show()
    if lesson:
        window.lessons.course.begin(lesson, awaiting_file=path is not None)
    application.file_opened.connect(window.files.open_when_free)  # none comes before `exec`
    window.files.start(path, options)
    return application.exec()


def launch_with(temporary: str) -> int:
    """Open the document that `lfd_gui.show` hands over, and remove its file and folder."""
    from lfd_gui.files.formats.document_file import load

    path = Path(temporary)
    document = load(path)
    path.unlink()
    path.parent.rmdir()
    return launch(None, ReadOptions(), None, Workspace(document))


def prepare(application: QApplication) -> None:
    application.setOrganizationName("lfd-gui")
    application.setApplicationName("lfd-gui")
    application.setStyle("Fusion")
    # Qt's own 10 MB would not hold the plots' still pictures on a screen of double density.
    QPixmapCache.setCacheLimit(128 * 1024)
    # Each call into Qt hands a busy worker the interpreter, by default for 5 ms.
    sys.setswitchinterval(0.0005)
    application.focusChanged.connect(ring_focus)
    application.setWindowIcon(QIcon(str(resource("icon.svg"))))


def report_unexpected(
    window: Window, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Documents are frozen values, so a fault in the program cannot have damaged one."""
    traceback.print_exception(kind, error, trace)
    text = f"Something unexpected went wrong ({kind.__name__}: {error}). Your work is unchanged."
    window.store.tell(Notice(text, "error"))


def collect_garbage_on_this_thread(application: QApplication) -> None:
    """A collection that happened to start on a worker could destroy Qt objects there."""

    def collect() -> None:
        counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
        due = [generation for generation, (count, most) in enumerate(counts) if count > most > 0]
        if due:
            gc.collect(due[-1])

    gc.disable()
    gc.freeze()  # what start-up made lives for ever, and would only slow each collection
    timer = QTimer(application, interval=250)
    timer.timeout.connect(collect)
    timer.start()
