"""The few parameters whose controls are more than their declarations give."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QMenu, QToolButton

from lfd_gui.document import keeping
from lfd_gui.document.document import Document
from lfd_gui.model.catalogue.courses import DIVISORS, standardising_for
from lfd_gui.model.expressions.respelling import renamed
from lfd_gui.model.expressions.tokens import TermError
from lfd_gui.model.parameters import Param
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.controls import TAB_ONLY, Chooser, give_menu
from lfd_gui.ui.widgets.layouts import boxed, row
from lfd_gui.ui.widgets.parameter_form import Change, ChoiceField, Field, SliderField
from lfd_gui.ui.widgets.slider import decades
from lfd_gui.ui.widgets.texts import describe, notated
from lfd_gui.ui.widgets.wrapping_box import WrappingBox

_INTERCEPTS = {(True, False): "Free", (True, True): "Penalised", (False, False): "Off"}
_PRESETS = {
    1: ["x, x^2", "sin(pi*x), cos(pi*x)", "x, sin(2*pi*x), cos(2*pi*x)", "abs(x)", "exp(x)"],
    2: [
        "x1^2, x2^2",
        "x1^2 + x2^2",
        "x1*x2",
        "x1, x2, x1*x2",
        "x1, x2, x1^2, x1*x2, x2^2",
        "x1, x2, x1^2, x1*x2, x2^2, x1^3, x1^2*x2, x1*x2^2, x2^3",
        "x1, x2, x1^2, x2^2, x1*x2, abs(x1-x2), abs(x1+x2)",
    ],
}


def ready_made_terms(store: Store) -> list[str]:
    """They go by place, so they are respelled where x1, say, names another column."""
    data = store.document.data
    numeric = data.numeric_inputs
    categories = [name for name in data.inputs if name not in numeric]
    presets = _PRESETS[2 if len(numeric) > 1 else 1]
    return [renamed(text, (), numeric, categories) for text in presets]


class TermsField(Field):
    """Typed terms, with ready-made lists. A mistake stays in the box, selected."""

    def __init__(self, param: Param, change: Change, store: Store) -> None:
        super().__init__(param)
        self._store = store
        self._change = change
        self._entered = self._shown = ""
        self._box = describe(WrappingBox(), param.control, param.tip)
        self._box.offer_names(lambda: store.document.data.table.names)
        self._box.editingFinished.connect(self._finish_typing)
        presets = describe(notated(QToolButton(), "…"), "presets", "Ready-made terms")
        presets.setFocusPolicy(TAB_ONLY)
        give_menu(presets, QMenu(presets))
        presets.menu().aboutToShow.connect(lambda: self._offer_presets(presets.menu()))
        self.widget = boxed(row(self._box, presets))
        self._pointed_at: object = None

    def show(self, value: Any, automatic: float | None) -> None:
        text = self._store.workspace.mistyped.get(self.param.control, value)
        if text != self._shown:
            self._entered = self._shown = text
            self._box.setText(text)
        result = self._store.result
        if result.error is not self._pointed_at:
            self._pointed_at = result.error
            self._point_at(result.error, result.document.settings.value_of(self.param.name))

    def _offer_presets(self, menu: QMenu) -> None:
        menu.clear()
        for text in ready_made_terms(self._store):
            menu.addAction(text).triggered.connect(lambda _=False, text=text: self._enter(text))

    def _finish_typing(self) -> None:
        if self._box.text() != self._entered:
            self._enter(self._box.text())

    def _enter(self, text: str) -> None:
        self._entered = text
        mistyped = self._store.workspace.mistyped
        mistyped.pop(self.param.control, None)
        refusal = self._change(text, None)
        if refusal and text.strip() and text == self._box.text():
            self._shown = mistyped[self.param.control] = text
        self._point_at(refusal, text)

    def _point_at(self, error: object, text: str | None) -> None:
        # The box may since have been given other text, where the place means nothing.
        if isinstance(error, TermError) and text == self._box.text():
            self._box.setSelection(error.start, max(1, error.end - error.start))


class GroupsField(Field):
    """The table's categories, for any of which each level can have a curve of its own."""

    widget: Chooser

    def __init__(self, param: Param, change: Change, store: Store) -> None:
        super().__init__(param)
        self._store = store
        self.caption = ""
        self.widget = Chooser(param.control, param.tip)
        self.widget.chosen.connect(lambda name: change(name, None))

    def show(self, value: Any, automatic: float | None) -> None:
        names = filter(None, [*self._store.document.data.groupings, value])
        choices = {name: f"{self.param.label} {name}" for name in names}
        self.widget.offer({None: "The same for all rows"} | choices)
        self.widget.show_value(value)


class RateField(SliderField):
    """α, on a slider that ends just past the stable limit and marks it. A list gives a run each."""

    def __init__(self, param: Param, change: Change, store: Store) -> None:
        super().__init__(param, change)
        self._store = store
        box = self.widget.box
        describe(box, box.objectName(), f"{param.tip} Type several, as 0.01, 0.1, to compare them.")
        box.takes_lists = True
        box.listed.connect(self._compare)

    def _compare(self, values: list[float]) -> None:
        def edit(document: Document) -> Document:
            if self.param.name not in document.settings.parameters():  # its row is on the way out
                return document
            return keeping.with_each(document, self.param.name, values)

        self._store.edit(edit)

    def show(self, value: Any, automatic: float | None) -> None:
        run = self._store.result.run
        if run and "alpha" in run.figures:
            automatic = float(run.rates[0])
            limited = run.stable_alpha < float("inf")
            top = 2 * run.stable_alpha if limited else 10 * run.automatic_alpha
            self.widget.set_range(*decades(top, -3, 0))
            self.widget.mark(
                run.stable_alpha if limited else None, self._store.theme.colour("error")
            )
        super().show(value, automatic)


class StartField(ChoiceField):
    """The start, which may also be weights that were placed by hand."""

    def __init__(self, param: Param, change: Change, store: Store) -> None:
        super().__init__(param, change)

    def show(self, value: Any, automatic: float | None) -> None:
        starts = self.param.choices
        self.widget.offer({**starts, value: starts.get(value, "Placed")})
        self.widget.show_value(value)


class InterceptField(Field):
    """One list for whether there is an intercept and whether it is penalised."""

    widget: Chooser

    def __init__(self, param: Param, change: Change, store: Store) -> None:
        super().__init__(param)
        self._store = store
        tip = "Whether there is a θ₀, and whether ridge penalises it as Learning From Data does"
        self.widget = Chooser(param.control, tip, _INTERCEPTS)
        self.widget.chosen.connect(self._choose)

    def show(self, value: Any, automatic: float | None) -> None:
        penalised = self._store.document.settings.penalize_intercept
        self.widget.show_value((value, value and penalised))

    def _choose(self, choice: tuple[bool, bool]) -> None:
        if not self._store.set(intercept=choice[0], penalize_intercept=choice[1]):
            self.show(self._store.document.settings.intercept, None)


class ScalingField(ChoiceField):
    """“Standard” is the kind of the course in use, and the other kind says what it divides by."""

    def __init__(self, param: Param, change: Change, store: Store) -> None:
        super().__init__(param, change)
        self._store = store

    def show(self, value: Any, automatic: float | None) -> None:
        own = standardising_for(self._store.document.settings)
        say = self._store.notation
        kinds = {kind: say(f"Standard, {divisor}") for kind, divisor in DIVISORS.items()}
        self.widget.offer({**self.param.choices, **kinds, own: "Standard"})
        super().show(value, automatic)


# By the name of the control. None is a parameter that another's control sets.
SPECIAL_FIELDS: dict[str, Callable[[Param, Change, Store], Field] | None] = {
    "terms": TermsField,
    "by": GroupsField,
    "alpha": RateField,
    "start": StartField,
    "scaling": ScalingField,
    "intercept": InterceptField,
    "penalize-intercept": None,
}
