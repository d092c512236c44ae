"""Commands on the selected points."""

from functools import partial

from lfd_gui.document import edits
from lfd_gui.document.document import RowSet
from lfd_gui.document.points import split
from lfd_gui.results.notices import Notice
from lfd_gui.ui.state.store import Store


def select_all(store: Store) -> None:
    store.select(split(store.document.data).rows)


def delete_selection(store: Store) -> None:
    if _has_selection(store):
        store.edit_table(partial(edits.delete_rows, rows=store.selection))


def flip_selection(store: Store) -> None:
    if _has_selection(store):
        store.edit_table(partial(edits.flip_labels, rows=store.selection))


def toggle_set(store: Store, part: RowSet) -> None:
    if _has_selection(store):
        store.edit_table(partial(edits.toggle_rows, rows=store.selection, part=part))


def _has_selection(store: Store) -> bool:
    if not len(store.selection):
        store.tell(Notice("Select points first: click one, or drag a box around some."))
    return bool(len(store.selection))
