"""What every page of the tab is: a question for a job, and a way to show the answer."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from lfd_gui.document.labels import signal_names
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.results.result import Result
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view_state import ViewState
from lfd_gui.ui.style.notation import Notation

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The store as it stood when a page was asked for. The result has a fit."""

    result: Result
    view_state: ViewState
    notation: Notation
    record: int
    selection: Indices  # rows of the result's document
    query: Array | None
    started: bool  # whether the player has

    @classmethod
    def of(cls, store: Store) -> "Snapshot":
        result = store.result
        record = min(store.player.record, len(result.run) - 1) if result.run else 0
        selection = _rows_meant(store)
        started = store.player.shown_record is not None
        view_state = store.view_state
        notation = store.notation
        return cls(result, view_state, notation, record, selection, store.query, started)

    @property
    def shown_record(self) -> int | None:
        return self.record if self.started else None

    @property
    def output(self) -> int:
        if self.result.surface:
            return 0
        return self.view_state.output % len(signal_names(self.result.document.data))


def _rows_meant(store: Store) -> Indices:
    document = store.result.document
    if document.dragged:
        return document.dragged.rows
    if not len(store.selection):
        return store.selection
    return document.data.find_rows(store.selection, store.document.data.ids)[0]


class Page(QWidget, Generic[T]):
    follows = Topic.RESULT
    wanted_ems = 15  # of height; if pages agree on it, their buttons stay put

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store

    def work_out(self, snapshot: Snapshot) -> T:
        """Off the UI thread. Where the page cannot apply, raises InputError to say why."""
        raise NotImplementedError

    def present(self, answer: T) -> None:
        raise NotImplementedError
