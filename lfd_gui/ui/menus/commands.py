"""Commands on the points and the mode, shared by the menus and the toolbar."""

from functools import partial

from lfd_gui.document import edits
from lfd_gui.document.analysis.notices import Notice
from lfd_gui.document.data.examples import example, opening_example
from lfd_gui.document.data.labels import class_values
from lfd_gui.document.data.points import split
from lfd_gui.document.document import Labels, RowSet
from lfd_gui.document.surfaces import surface_example
from lfd_gui.ui.state.course import in_chosen_course
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.state.workspace import Workspace


def switch_mode(store: Store, mode: str) -> None:
    """See the same table the other way if it has two labels; else each mode keeps its own work."""
    data = store.document.data
    classes = mode == "classes"
    if mode == store.workspace.mode:
        return
    at_hand = (work for work in store.parked if not work.shelved)
    parked = [work for work in at_hand if work.mode == mode]
    values = sorted(class_values(data.table[data.outputs[0]]).values()) if classes else []
    if len(values) == 2 and len(data.outputs) == 1:
        labels = Labels(values[1], values[0])
        store.edit_table(
            partial(edits.with_roles, inputs=data.inputs, outputs=data.outputs, labels=labels)
        )
    elif parked:
        store.return_to(parked[-1])
    elif mode == "surface":
        store.take_up(Workspace(surface_example(), example=True), park=True)
    else:
        document = example("separable") if classes else opening_example()
        store.take_up(Workspace(in_chosen_course(document), example=True), park=True)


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
