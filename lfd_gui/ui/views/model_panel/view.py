"""The panel itself: the settings, the overlays and the credit for the data."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette

from lfd_gui.document import keeping
from lfd_gui.document.data import Data
from lfd_gui.model.data.tasks import CURVE
from lfd_gui.results.notices import Notice
from lfd_gui.results.result import step_on_show
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import View
from lfd_gui.ui.views.model_panel.course_chooser import CourseChooser
from lfd_gui.ui.views.model_panel.settings_form import SettingsForm
from lfd_gui.ui.widgets.controls import NumberBox, button, checkbox
from lfd_gui.ui.widgets.layouts import boxed, column, order_focus, reveal
from lfd_gui.ui.widgets.texts import heading, label, notated, renotate

_PINNED = "Pinned. Change the model or its inputs, and the Compare tab sets them side by side."


class ModelPanel(View):
    follows = Topic.DOCUMENT | Topic.RESULT | Topic.VIEW
    skips_frames = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._settings = SettingsForm(store, self._take_in_new_rows)
        self._more = boxed(self._settings.folded)
        self._more.hide()
        self._unfold = button("More options", "more", "Rare options", self._fold)
        tip = "Draw each point’s distance from the fit"
        self._residuals = checkbox(
            "Residuals", "residuals", tip, lambda on: store.show(residuals=on)
        )
        tip = "Draw each weighted term θⱼφⱼ(x); they add up to the fit"
        self._functions = checkbox(
            "Basis functions", "basis-functions", tip, lambda on: store.show(basis_functions=on)
        )
        tip = "Keep this model on the canvas and in the Compare tab, refitted as the points change"
        self._pin = checkbox("Pin this fit", "pin", tip, self._set_pin)
        tip = "Draw the pinned models on the canvas. Hidden, they stay in the Compare tab."
        self._pinned = checkbox(
            "Pinned lines", "pinned-lines", tip, lambda on: store.show(pinned_lines=on)
        )
        self._credit = label(wrap=True)
        self._credit.setObjectName("credit")
        self._credit.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self._course = CourseChooser(store)
        self._headings = heading("Model"), heading("Show")
        model = self._course, self._headings[0], self._settings.main, self._unfold, self._more
        shown = self._headings[1], self._residuals, self._functions, self._pin, self._pinned
        self.setLayout(column(*model, *shown, None, self._credit, margin=10))

    def refresh(self, topic: Topic) -> None:
        settings = self.store.document.settings
        view_state = self.store.view_state
        self._course.refresh()
        self._settings.refresh(topic)
        has_data = not self.store.document.surface
        reveal(dict.fromkeys((self._course, *self._headings, self._pin), has_data))
        curve = settings.task == CURVE and has_data
        terms_add_up = "basis" not in settings.ignored and settings.loss.predicts_signal()
        reveal({self._residuals: curve, self._functions: curve and terms_add_up})
        self._residuals.setChecked(view_state.residuals)
        self._functions.setChecked(view_state.basis_functions)
        self._pin.setChecked(keeping.present_pin(self.store.document) is not None)
        reveal({self._pinned: has_data and bool(self.store.document.pins)})
        self._pinned.setChecked(view_state.pinned_lines)
        self._credit.setText("\n".join(_notes(self.store.document.data)) if has_data else "")

    def _take_in_new_rows(self) -> None:
        renotate(self, self.store.notation)
        settings = self._settings
        model = self._course, *settings.main.controls, self._unfold, *settings.folded.controls
        order_focus(*model, self._residuals, self._functions, self._pin, self._pinned)
        for box in self.findChildren(NumberBox):
            box.refused.connect(self._complain, Qt.ConnectionType.UniqueConnection)

    def _complain(self, sentence: str) -> None:
        self.store.tell(Notice(sentence, "error"))

    def _fold(self) -> None:
        self._more.setVisible(self._more.isHidden())
        notated(self._unfold, "More options" if self._more.isHidden() else "Fewer options")

    def _set_pin(self, pinned: bool) -> None:
        store = self.store
        store.finish_input()
        if not pinned and (pin := keeping.present_pin(store.document)):
            store.edit(partial(keeping.unpin, slot=pin.slot))
        elif pinned:
            step = step_on_show(store.result, store.player.shown_record)
            if store.edit(partial(keeping.pin, step=step)) and len(store.document.pins) == 1:
                store.tell(Notice(_PINNED))
        self._pin.setChecked(keeping.present_pin(store.document) is not None)


def _notes(data: Data) -> list[str]:
    return [*data.units, f"Data: {data.credit}"] if data.credit else data.units
