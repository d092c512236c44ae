"""The panel itself: the settings, the overlays and the credit for the data."""

from PySide6.QtGui import QPalette

from lfd_gui.document.analysis.notices import Notice
from lfd_gui.document.result import ShownWeights, scores
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import View
from lfd_gui.ui.state.view_state import Pin
from lfd_gui.ui.style.naming import model_title
from lfd_gui.ui.style.notation import E_IN, error_text
from lfd_gui.ui.views.model_panel.course_chooser import CourseChooser
from lfd_gui.ui.views.model_panel.settings_form import SettingsForm
from lfd_gui.ui.widgets.controls import NumberBox, button, checkbox
from lfd_gui.ui.widgets.layouts import boxed, column, reveal
from lfd_gui.ui.widgets.texts import heading, label, notated


class ModelPanel(View):
    follows = Topic.DOCUMENT | Topic.RESULT | Topic.VIEW
    skips_frames = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._settings = SettingsForm(store)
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
        self._pin = checkbox(
            "Pin this fit", "pin", "Keep this fit, to compare with the next", self._set_pin
        )
        self._credit = label(wrap=True)
        self._credit.setObjectName("credit")
        self._credit.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self._course = CourseChooser(store)
        self._headings = heading("Model"), heading("Show")
        model = self._course, self._headings[0], self._settings.main, self._unfold, self._more
        shown = self._headings[1], self._residuals, self._functions, self._pin
        self.setLayout(column(*model, *shown, None, self._credit, margin=10))
        for box in self.findChildren(NumberBox):
            box.refused.connect(lambda text: store.tell(Notice(text, "error")))

    def refresh(self, topic: Topic) -> None:
        data, settings = self.store.document.data, self.store.document.settings
        view_state = self.store.view_state
        self._course.refresh()
        self._settings.refresh(topic)
        reveal(dict.fromkeys((self._course, *self._headings, self._pin), not data.surface))
        curve = not (settings.classes or data.surface)
        terms_add_up = settings.solver.has_weights and settings.loss.predicts_signal()
        reveal({self._residuals: curve, self._functions: curve and terms_add_up})
        self._residuals.setChecked(view_state.residuals)
        self._functions.setChecked(view_state.basis_functions)
        self._pin.setChecked(view_state.pin_on(data) is not None)
        notes = []
        if any(data.table[name].kind == "date" for name in data.inputs):
            notes.append("Dates count days since 1970-01-01.")
        if data.credit:
            notes.append(f"Data: {data.credit}")
        self._credit.setText("\n".join(notes))

    def _fold(self) -> None:
        self._more.setVisible(self._more.isHidden())
        notated(self._unfold, "More options" if self._more.isHidden() else "Fewer options")

    def _set_pin(self, pinned: bool) -> None:
        pin = _pin_of(self.store) if pinned else None
        self.store.show(pin=pin)
        self._pin.setChecked(pin is not None)


def _pin_of(store: Store) -> Pin | None:
    """The h of the equation on screen: the optimum or, once playing, θᵏ or the pocket."""
    result, player = store.result, store.player
    if not result.fit:
        return None
    document, run = result.document, result.run
    shown = ShownWeights.of(result, player.shown_record)
    parts, e_in = [model_title(document.settings)], result.scores.e_in
    if run and shown.step:
        step = f"step {run.steps[min(player.record, len(run) - 1)]:,}"
        parts.append(f"pocket at {step}" if shown.pocket else step)
        e_in = scores(document, result.fit, shown.meant, quick=True).e_in
    if e_in is not None:
        parts.append(f"{E_IN} {error_text(e_in, document.settings.classes)}")
    return Pin(", ".join(parts), Pin.task_of(document.data), shown.meant or result.fit.h)
