"""Going between Curve, Classes and Surface, with the same table wherever it can be."""

from functools import partial

from lfd_gui.document import edits
from lfd_gui.document.surfaces import surface_document
from lfd_gui.document.ways import other_roles
from lfd_gui.files.examples import example, opening_example
from lfd_gui.model.data.notes import quoted
from lfd_gui.results.notices import Notice
from lfd_gui.ui.state.course import in_chosen_course
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.state.workspace import Workspace


def switch_mode(store: Store, mode: str) -> None:
    if mode == store.workspace.mode:
        return
    store.finish_input()
    at_hand = [store.workspace, *(work for work in reversed(store.parked) if not work.shelved)]
    of_mode = next((work for work in at_hand if work.mode == mode), None)
    latest = next((work for work in at_hand if work.mode != "surface"), None)
    if mode == "surface" or not latest or latest is of_mode or _gives_way(latest, of_mode):
        store.return_to(of_mode or _example(mode))
    elif not other_roles(latest.history.document):
        store.return_to(of_mode or _example(mode), then=partial(_say_set_aside, store, latest))
    elif latest is store.workspace:
        _turn(store)
    else:
        store.return_to(latest, then=partial(_turn, store))


def _gives_way(work: Workspace, curve: Workspace | None) -> bool:
    """Classes that are a lesson's, or an example shown in place of a `curve`, are left for it."""
    is_stock = work.example and not (work.path or work.history.document.other_way)
    return work.mode == "classes" and is_stock and bool(curve or work.lesson_step)


def _example(mode: str) -> Workspace:
    if mode == "surface":
        return Workspace(surface_document(), example=True)
    document = example("separable") if mode == "classes" else opening_example()
    return Workspace(in_chosen_course(document), example=True)


def _turn(store: Store) -> None:
    before = store.document
    roles = other_roles(before)
    assert roles is not None

    def say_guess() -> None:
        if not before.other_way and roles.outputs != before.data.outputs:
            way_out = "Data ▸ Columns and Classes chooses another."
            store.tell(Notice(f"The output is now {quoted(roles.outputs[0])}. {way_out}"))

    store.edit_table(lambda document: edits.with_roles(document, *roles), then=say_guess)


def _say_set_aside(store: Store, work: Workspace) -> None:
    if work.worth_keeping:
        wanted = "classes" if work.mode == "curve" else "numbers"
        cause = f"{quoted(work.title)} has no column of {wanted}, so it is set aside"
        shown = f"this is {quoted(store.workspace.title)}"
        store.tell(Notice(f"{cause} and {shown}. {work.mode.title()} brings it back."))
