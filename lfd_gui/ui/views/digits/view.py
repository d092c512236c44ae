"""The tab itself."""

from dataclasses import replace
from functools import partial

import numpy as np

from lfd_gui.document.data import Labels
from lfd_gui.document.digits import PIXELS
from lfd_gui.document.labels import class_names
from lfd_gui.model.data.tasks import MANY_CLASSES, TWO_CLASSES
from lfd_gui.model.errors import InputError
from lfd_gui.model.features import Linear
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.support.number_text import number
from lfd_gui.results.digit_study import (
    ALL_TEN,
    FEATURES,
    Contenders,
    compare,
    has_digits,
    plain_regression,
    with_task,
)
from lfd_gui.results.result import ShownWeights
from lfd_gui.results.wording import E_IN, E_OUT
from lfd_gui.ui.grid import Grid
from lfd_gui.ui.state.background import AT_REST, Background, Request
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import DataView
from lfd_gui.ui.style.notation import error_text
from lfd_gui.ui.views.digits.many import Gallery, ProbabilityBars
from lfd_gui.ui.views.digits.pad import Pad
from lfd_gui.ui.views.digits.weight_image import WeightImage
from lfd_gui.ui.widgets.controls import Chooser, Segments, button
from lfd_gui.ui.widgets.layouts import boxed, column, ems, reveal, row
from lfd_gui.ui.widgets.texts import describe, heading, label

_DIGITS = {float(digit): str(digit) for digit in range(10)}
_INPUTS = {
    "features": ("Two features", "Learn from each image’s intensity and symmetry"),
    "pixels": ("Raw pixels", "Learn from all 256 pixels of each image"),
}
_ALL = "all"
_USUAL = Labels(1.0, 5.0)
_PACE = replace(AT_REST, stale_ms=0)  # old figures would stand beside the names of the new digits


class DigitsView(DataView):
    follows = Topic.WORKSPACE | Topic.DOCUMENT | Topic.RESULT | Topic.STEP | Topic.VIEW

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        tip = "The digit that counts as +1, or all ten at once"
        self._positive = Chooser("digit-positive", tip, _DIGITS | {_ALL: "all ten"})
        tip = "The digit that counts as −1, or all the others"
        self._negative = Chooser("digit-negative", tip, _DIGITS | {None: "the rest"})
        self._inputs = Segments("digit-inputs", _INPUTS)
        tip = "Regression on the labels, solved directly with the present λ and scaling"
        self._table = Grid(store, "digit-comparison", tip)
        self._pad = Pad(store)
        self._image = WeightImage(store)
        self._bars = ProbabilityBars(store)
        self._gallery = Gallery(store)
        self._against = label("against")
        tip = "The class that the present model gives your digit, which it is not trained on"
        self._verdict = describe(heading(""), "digit-verdict", tip)
        self._verdict.setWordWrap(True)
        self._reason = label(wrap=True)
        self._clear = button(
            "Wipe", "digit-wipe", "Wipe the pad", partial(store.show, drawing=None)
        )
        self._comparison: Contenders | None = None
        self._background = Background(
            self, store, "Comparing", self._request, self._receive, self._withdraw, _PACE
        )
        self._positive.setMinimumContentsLength(5)
        self._negative.setMinimumContentsLength(5)
        self._positive.chosen.connect(self._choose_positive)
        self._negative.chosen.connect(self._choose_negative)
        self._inputs.chosen.connect(self._choose_inputs)
        task = row(self._positive, self._against, self._negative, None)
        self._answer = boxed(column(self._verdict, self._reason, None, row(self._clear, None)))
        self._left_out = label("Points added by hand have no image, and are left out.", wrap=True)
        left = column(task, self._inputs, self._table, self._bars, self._left_out, None)
        left.setStretchFactor(self._bars, 100)
        layout = row(
            left,
            self._pad,
            self._answer,
            self._image,
            self._gallery,
            margin=8,
            spacing=14,
            shares=(4, 0, 0, 3, 5),
        )
        self.setLayout(layout)

    def refresh(self, topic: Topic) -> None:
        data = self.store.document.data
        if not has_digits(self.store.document):
            return
        if topic & Topic.STYLE:
            self._answer.setFixedWidth(ems(self, 7))
        many = bool(self._labels.more)
        reveal(dict.fromkeys((self._against, self._negative, self._table, self._image), not many))
        reveal(dict.fromkeys((self._bars, self._gallery), many))
        self._positive.show_value(_ALL if many else self._labels.positive)
        self._negative.show_value(self._labels.negative)
        self._inputs.show_value("pixels" if data.inputs == PIXELS else "features")
        self._left_out.setVisible(bool(np.isnan(data.table[PIXELS[0]].values).any()))
        self._pad.update()
        self._show_verdict()
        self._background.ask()
        if self.store.result.document.settings.task.kind == MANY_CLASSES:
            self._show_many()
        self._show_comparison()

    @property
    def _labels(self) -> Labels:
        data = self.store.document.data
        return data.labels if data.labels and data.outputs == ("digit",) else _USUAL

    @property
    def _meant(self) -> Hypothesis | None:
        result = self.store.result
        record = self.store.player.shown_record
        return ShownWeights.of(result, record).meant if result.document.data.labels else None

    def _choose_positive(self, digit: float | str) -> None:
        """Choosing the digit that is on the other side swaps the two."""
        if isinstance(digit, str):
            self._set_task(ALL_TEN, PIXELS)
            return
        old = Labels(digit) if self._labels.more else self._labels
        self._set_task(Labels(digit, old.positive if digit == old.negative else old.negative))

    def _choose_negative(self, digit: float | None) -> None:
        old = self._labels
        other = (old.positive + 1) % 10 if old.negative is None else old.negative
        self._set_task(Labels(other if digit == old.positive else old.positive, digit))

    def _choose_inputs(self, kind: str) -> None:
        self._set_task(self._labels, PIXELS if kind == "pixels" else FEATURES)

    def _set_task(self, labels: Labels, inputs: tuple[str, ...] = ()) -> None:
        data = self.store.document.data
        inputs = inputs or (PIXELS if data.inputs == PIXELS else FEATURES)
        if (inputs, labels) != (data.inputs, data.labels):
            self.store.edit(partial(with_task, inputs=inputs, labels=labels))

    def _show_many(self) -> None:
        document = self.store.result.document
        drawing = self.store.view_state.drawing
        h = self._meant
        chances = None
        if drawing and h and document.settings.gives_probabilities:
            chances = document.settings.expected(drawing.signals(document.data, h))
        self._bars.show_bars(class_names(document.data), chances)
        self._gallery.show_model(document.data, h)

    def _show_verdict(self) -> None:
        drawing = self.store.view_state.drawing
        h = self._meant
        data = self.store.result.document.data
        self._clear.setEnabled(drawing is not None)
        if not drawing:
            verdict = "Your digit"
            reason = "It will land on the canvas, and be classified."
        elif h and (found := drawing.verdict(data, h)):
            name, signal = found
            verdict = f"Not a {class_names(data)[0]}" if name == "the rest" else f"Called a {name}"
            verdict = verdict.replace(" a 8", " an 8")
            side = "above" if signal > 0 else "below"
            reason = self.store.notation(f"θᵀφ(x) = {number(signal)}, {side} zero.")
            if data.labels and data.labels.more:
                reason = f"Its signal, {number(signal)}, is the largest."
            elif (settings := self.store.result.document.settings).link:
                chance = number(100 * float(settings.expected(np.array(signal))))
                name = class_names(data)[0]
                reason = f"The probability of {name} is {chance}%, {side} the threshold."
        else:
            verdict = "No verdict"
            reason = "The model takes neither side."
        self._verdict.setText(verdict)
        self._reason.setText(reason)

    def _request(self) -> Request[Contenders]:
        document = self.store.document
        data = document.data
        settings = plain_regression(document.settings)
        if (
            not (has_digits(document) and data.labels and data.outputs == ("digit",))
            or data.labels.more
        ):
            raise InputError("Choose two digits to tell apart.")
        question = data.table, data.sets.tobytes(), data.labels, settings
        return Request(question, partial(compare, data, settings))

    def _withdraw(self, sentence: str) -> None:
        self._comparison = None
        self._image.explain(sentence)
        self._show_comparison()

    def _receive(self, comparison: Contenders) -> None:
        self._comparison = comparison
        self._show_comparison()

    def _show_comparison(self) -> None:
        found = self._comparison
        document = self.store.result.document
        errors = [(each.e_in, each.e_out) for each in found] if found else [(None, None)] * 2
        e_in, e_out = ([error_text(pair[i], TWO_CLASSES) for pair in errors] for i in (0, 1))
        rows = [["weights", "3", "257"], [E_IN, *e_in], [E_OUT, *e_out]]
        self._table.show_rows(("", "features", "pixels"), rows)
        self._table.hug_rows()
        # While the model itself has a weight for each pixel, the image follows the player.
        own = (document.data.inputs, document.settings.basis) == (PIXELS, Linear()) and self._meant
        if document.settings.task != TWO_CLASSES:
            return
        if own:
            self._image.show_weights(own.theta[:, 0], class_names(document.data))
        elif found and document.data.labels:
            self._image.show_weights(found.pixels.weights, class_names(document.data))
