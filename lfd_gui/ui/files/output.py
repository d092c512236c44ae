"""Sending things to a file or to the clipboard, off the UI thread, and saying how it went."""

from codecs import BOM_UTF8
from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

from lfd_gui.files.formats.writing import write_atomically
from lfd_gui.results.notices import Notice
from lfd_gui.ui.state.jobs import JobQueue
from lfd_gui.ui.state.store import Store

T = TypeVar("T")
MENTION_MS = 6000
_TITLE = "Writing"


def write_file(store: Store, path: Path, content: Callable[[], bytes], what: str) -> None:
    produce(
        store,
        lambda: write_atomically(path, content()),
        lambda _: mention(store, f"Wrote {what} to “{path.name}”."),
    )


def write_csv(store: Store, path: Path, content: Callable[[], bytes], what: str) -> None:
    """Write UTF-8 after a byte-order mark, without which Excel garbles names such as year²."""
    write_file(store, path, lambda: BOM_UTF8 + content(), what)


def copy_text(store: Store, text: Callable[[], str], what: str) -> None:
    def copy(made: str) -> None:
        QGuiApplication.clipboard().setText(made)
        mention(store, f"Copied {what}.")

    produce(store, text, copy)


def produce(store: Store, work: Callable[[], T], done: Callable[[T], object]) -> None:
    """One at a time: a job queue would let a newer file take the place of an unfinished one."""
    if is_free(store):
        _jobs(store).submit(work, done, patience=inf, hurry=True)


def is_free(store: Store) -> bool:
    """Whether a file can be written. If another is under way, the user is told."""
    job = _jobs(store).running
    if job and not job.dropped:
        store.tell(Notice("A file is still being written. Wait for it, or cancel it.", "warning"))
    return not job or job.dropped


def mention(store: Store, text: str) -> None:
    """Good news soon gives the status line back to the fit."""
    notice = Notice(text)
    store.tell(notice)
    QTimer.singleShot(MENTION_MS, store, lambda: store.withdraw(notice))


def _jobs(store: Store) -> JobQueue:
    return next(
        (job_queue for job_queue in store.job_queues if job_queue.title == _TITLE), None
    ) or store.job_queue(_TITLE)
