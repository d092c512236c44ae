"""The basis and its sizes."""

from collections.abc import Callable, Hashable
from typing import Any

from PySide6.QtWidgets import QLineEdit, QMenu, QToolButton

from lfd_gui.document import edits
from lfd_gui.document.document import Document
from lfd_gui.model.bases.choices import Basis, Gaussian, Linear, Polynomial, Sigmoid, Terms
from lfd_gui.model.bases.features import Bumps
from lfd_gui.model.errors import InputError
from lfd_gui.model.expressions.terms import TermError
from lfd_gui.model.settings import changed
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.controls import TAB_ONLY, Chooser
from lfd_gui.ui.widgets.layouts import Form, boxed, row
from lfd_gui.ui.widgets.slider import Slider, decades
from lfd_gui.ui.widgets.texts import describe, notated

_NAMES = {
    Linear: "Linear",
    Polynomial: "Polynomial",
    Sigmoid: "Sigmoid",
    Gaussian: "Gaussian",
    Terms: "Typed terms",
}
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


class BasisControls:
    def __init__(self, store: Store, form: Form) -> None:
        self._store, self._form, self._entered = store, form, ""
        self._last: dict[type, Basis] = {
            type(basis): basis for basis in (Linear(), Polynomial(3), Sigmoid(5), Gaussian(5))
        }
        self._kind = form.add("Basis", Chooser("basis", "The terms φ(x) that θ weighs", _NAMES))
        self._degree = form.add("Degree", Slider("degree", "The highest power", 0, 15, whole=True))
        tip = "How many, evenly spaced from the least x to the greatest"
        self._centres = form.add("Centres", Slider("centres", tip, 1, 25, whole=True))
        tip = "The width s of each. Empty the box to follow the spacing of the centres."
        self._width = form.add("Width", Slider("width", tip, 0.01, 10, blank="auto"))
        tip = "Terms in x1, x2, … separated by commas, such as x1^2, abs(x1 - x2), sin(pi*x1)"
        self._terms = describe(QLineEdit(), "terms", tip)
        presets = describe(notated(QToolButton(), "…"), "presets", "Ready-made terms")
        presets.setFocusPolicy(TAB_ONLY)
        presets.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        presets.setMenu(QMenu(presets))
        presets.menu().aboutToShow.connect(lambda: self._offer_presets(presets.menu()))
        self._terms_row = form.add("", boxed(row(self._terms, presets)))
        self._kind.chosen.connect(self._choose)
        self._degree.moved.connect(lambda value, gesture: self._resize(gesture, degree=value))
        self._centres.moved.connect(lambda value, gesture: self._resize(gesture, centres=value))
        self._width.moved.connect(lambda value, gesture: self._resize(gesture, width=value))
        self._terms.editingFinished.connect(self._finish_typing)

    def refresh(self, applies: bool) -> None:
        basis, fit = self._store.document.settings.basis, self._store.result.linear
        centred = isinstance(basis, Sigmoid | Gaussian)
        self._form.reveal(self._kind, applies)
        self._form.reveal(self._degree, applies and isinstance(basis, Polynomial))
        self._form.reveal(self._centres, applies and centred)
        self._form.reveal(self._width, applies and centred)
        self._form.reveal(self._terms_row, applies and isinstance(basis, Terms))
        self._kind.show_value(type(basis))
        if isinstance(basis, Polynomial):
            self._degree.show_value(basis.degree)
        elif isinstance(basis, Sigmoid | Gaussian):
            self._centres.show_value(basis.centres)
            if fit and isinstance(fit.problem.features, Bumps):
                self._width.set_range(
                    *decades(fit.sample.summary.high[0] - fit.sample.summary.low[0], -2, 0)
                )
                self._width.show_value(basis.width, fit.problem.features.widths[0])
        elif isinstance(basis, Terms) and basis != self._last.get(Terms):
            self._entered = basis.text
            self._terms.setText(basis.text)
            self._terms.setCursorPosition(0)
        self._last[type(basis)] = basis

    def point_at_failure(self) -> None:
        result = self._store.result
        if isinstance(basis := result.document.settings.basis, Terms):
            self._point_at(result.error, basis.text)

    def _point_at(self, error: InputError | None, text: str) -> None:
        # The box may since have been given other text, where the place means nothing.
        if isinstance(error, TermError) and text == self._terms.text():
            self._terms.setSelection(error.start, max(1, error.end - error.start))

    def _presets(self) -> list[str]:
        return _PRESETS[min(len(self._store.document.data.inputs), 2)]

    def _offer_presets(self, menu: QMenu) -> None:
        menu.clear()
        for text in self._presets():
            menu.addAction(text).triggered.connect(lambda _=False, text=text: self._enter(text))

    def _choose(self, kind: type) -> None:
        self._change(lambda _: self._last.get(kind) or Terms(self._presets()[0]))

    def _resize(self, gesture: Hashable, **size: Any) -> None:
        self._change(lambda basis: changed(basis, **size), gesture)

    def _change(self, new: Callable[[Basis], Basis], gesture: Hashable = None) -> None:
        def edit(document: Document) -> Document:
            return edits.with_settings(document, basis=new(document.settings.basis))

        if not self._store.edit(edit, gesture):
            self.refresh(applies=True)  # what was refused must not stay in the controls

    def _finish_typing(self) -> None:
        if self._terms.text() != self._entered:
            self._enter(self._terms.text())

    def _enter(self, text: str) -> None:
        self._entered = text
        try:
            self._store.set(basis=Terms(text))
        except InputError as error:
            self._store.complain(error)
            self._point_at(error, text)
