"""Where each of a lesson's words for the view lives in the window."""

from typing import Any

from PySide6.QtWidgets import QWidget

from lfd_gui.lessons.facts import Situation
from lfd_gui.lessons.schema import ViewWords
from lfd_gui.results.own_line import OwnLine
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.state.view_state import ViewState
from lfd_gui.ui.widgets.controls import Chooser, NumberBox

_IN_VIEW_STATE = {
    "tab": "tab",
    "page": "working_page",
    "diagnostics": "diagnostics_page",
    "values": "swept",
    "plot": "plot",
    "residuals": "residuals",
    "basis_functions": "basis_functions",
    "feature_space": "features",
    "table": "table",
    "log_cost": "log_cost",
    "noise": "noise",
    "band": "band",
    "own_line": "own_line",
    "hide_answer": "hide_answer",
}
_TRIALS = 1000


def view_state_from(view: ViewWords) -> ViewState:
    fields = {field: getattr(view, word) for word, field in _IN_VIEW_STATE.items()}
    return ViewState(**fields, output=view.output - 1)


def set_controls(window: QWidget, view: ViewWords) -> None:
    """The Generalization tab keeps its choices in its own controls, so set them as a user would."""
    if view.tab != "generalization":
        return
    if view.study == "bias-variance":
        for name, value in ("points", view.sample), ("noise", 0), ("trials", _TRIALS):
            if box := window.findChild(NumberBox, f"bias-{name}"):
                box.entered.emit(value)
    for name in ("bias-target", "validation-parameter"):
        if chooser := window.findChild(Chooser, name):
            chooser.setCurrentIndex(0)
            chooser.chosen.emit(chooser.value)
    if chooser := window.findChild(Chooser, "study"):
        chooser.show_value(view.study)
        chooser.chosen.emit(view.study)


def situation(window: QWidget, store: Store) -> Situation:
    view_state = store.view_state
    player = store.player
    words: dict[str, Any] = {
        word: getattr(view_state, field) for word, field in _IN_VIEW_STATE.items()
    }
    if view_state.tab == "generalization":
        if chooser := window.findChild(Chooser, "study"):
            words["study"] = chooser.value
        if box := window.findChild(NumberBox, "bias-points"):
            words["sample"] = box.value
    words["race"] = store.document.race
    words["output"] = 1 + view_state.output % (len(store.document.way.roles.outputs) or 1)
    record = player.shown_record
    result = store.whole_result
    view = ViewWords(**words)
    line = None
    if view_state.own_line and result.linear:
        line = OwnLine.on(
            result.document.data, view_state.across, view_state.output, view_state.handles
        )
    return Situation(
        result, view, record, len(store.selection), store.query, view_state.drawing, line
    )
