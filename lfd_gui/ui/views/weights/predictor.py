"""Typing the inputs and reading h(x), with its intervals."""

from dataclasses import replace
from functools import partial
from math import isfinite, isnan
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from lfd_gui.document.data import Data
from lfd_gui.document.labels import class_names
from lfd_gui.document.raw_inputs import following, inputs_at, raw_means
from lfd_gui.document.table import Column
from lfd_gui.model.data.columns import Category
from lfd_gui.model.errors import InputError
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import ALL_DIGITS, DIGITS, number
from lfd_gui.results.result import Result, ShownWeights
from lfd_gui.results.wording import column_title
from lfd_gui.ui.state.background import READABLE, Background, Request
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import DataView
from lfd_gui.ui.style.cells import cell_text, cell_value
from lfd_gui.ui.widgets.controls import Chooser, checkbox
from lfd_gui.ui.widgets.layouts import Form, boxed, column, ems, reveal, row, scroller
from lfd_gui.ui.widgets.texts import Readout, describe, label

_MOST_INPUTS = 60
_MOST_CLASSES = 3
_ROWS_IN_SIGHT = 4
_LONGEST_NAME_EMS = 8
_BANDS_TIP = "Draw the 95% band for a new point, and inside it the band for the mean"


class _Sentences(NamedTuple):
    value: str
    interval: str
    exact: str = ""
    exact_intervals: str = ""


class Predictor(DataView):
    """One input takes one line. Several unfold into a form, where a blank stands for the mean.

    A computed input is asked for by the columns that it comes from.
    """

    follows = Topic.RESULT | Topic.STEP | Topic.VIEW
    skips_frames = True
    unfolded = Signal(bool)

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._subject: object = None
        self._fields: list[QLineEdit | Chooser] = []
        self._unfold = checkbox("Predict", "predict", "Type the inputs, and read h", self._asked)
        self._bands = checkbox("Bands", "prediction-band", _BANDS_TIP, self._show_bands)
        self._form = scroller()
        self._value = Readout("prediction", right=True)
        self._interval = Readout("prediction-interval", lines=3)
        self._first_line = row(self._unfold, self._value)
        self._lone: QWidget | None = None  # the field of a single input, on the first line
        layout = column(self._first_line, self._form, row(self._interval, self._bands), spacing=2)
        self.setLayout(layout)
        for part in (self._unfold, self._form, self._interval, self._bands):
            part.hide()
        self._background = Background(
            self, store, "Predicting", self._request, self._show, self._explain, READABLE
        )

    def refresh(self, topic: Topic) -> None:
        result = self.store.result
        view_state = self.store.view_state
        if result.fit:
            self._offer_fields(result, result.fit)
            self._show_held(result.document.data)
        if topic & Topic.STYLE:
            self._background.drop()
        several = len(self._fields) > 1
        unfolded = several and self._unfold.isChecked()
        has_bands = bool(result.fit and not result.fit.why_no_noise)
        wanted = self._is_wanted
        reveal({self._unfold: several, self._form: unfolded, self._interval: wanted})
        reveal({self._bands: has_bands and (wanted or view_state.prediction_band)})
        self._bands.setChecked(view_state.prediction_band)
        self.unfolded.emit(unfolded)
        self._background.ask()

    @property
    def _is_wanted(self) -> bool:
        if len(self._fields) != 1:
            return bool(self._fields) and self._unfold.isChecked()
        (field,) = self._fields
        return isinstance(field, Chooser) or bool(field.text().strip())

    def _offer_fields(self, result: Result, fit: Fit) -> None:
        data = result.document.data
        columns = fit.sample.columns
        raw = data.table.raw(data.inputs)
        categories = {each.name: each for each in columns.categories}
        subject = self.store.workspace.key, data.table.types(raw), columns.categories
        if subject == self._subject:
            return
        self._subject = subject
        if self._lone:
            self._lone.hide()
            self._lone.deleteLater()
        self._lone = None
        names = raw if len(raw) <= _MOST_INPUTS else ()
        self._fields = [
            self._field(i, data.table[name], categories.get(name)) for i, name in enumerate(names)
        ]
        form = Form()
        form.setSpacing(2)
        if len(names) == 1:
            self._fields[0].setFixedWidth(ems(self, 5))
            self._lone = boxed(row(self._caption("h at {} =", names[0]), self._fields[0]))
            self._first_line.insertWidget(0, self._lone)
        else:
            for name, field in zip(names, self._fields, strict=True):
                form.addRow(self._caption("{}", name), field)
        self._form.setWidget(boxed(form))
        in_sight = min(1, _ROWS_IN_SIGHT / max(1, len(names)))
        self._form.setFixedHeight(round(form.sizeHint().height() * in_sight))

    def _caption(self, words: str, name: str) -> QWidget:
        room = ems(self, _LONGEST_NAME_EMS)
        middle = Qt.TextElideMode.ElideMiddle
        caption = label()
        caption.setText(
            words.format(self.fontMetrics().elidedText(column_title(name), middle, room))
        )
        return caption

    def _field(self, place: int, column: Column, category: Category | None) -> QLineEdit | Chooser:
        control = f"predict-input-{place + 1}"
        tip = f"The {column.name} at which to predict"
        if column.kind == "text":
            codes = category.codes if category else range(len(column.levels))
            chooser = Chooser(control, tip, {code: column.levels[code] for code in codes})
            chooser.chosen.connect(partial(self._hold, column.name))
            return chooser
        box = describe(QLineEdit(alignment=Qt.AlignmentFlag.AlignRight), control, tip)
        box.textEdited.connect(partial(self._hold_typed, column))
        box.returnPressed.connect(box.clearFocus)  # so that Space plays again
        return box

    def _asked(self, _: object) -> None:
        self.refresh(Topic.QUERY)

    def _hold(self, name: str, value: float | None) -> None:
        """The canvas draws the fit, its bands and new points at this value or level too."""
        result = self.store.result
        view_state = replace(self.store.view_state, fixed=self.store.view_state.fixing(name, value))
        if result.fit:
            computed = following(result.document.data, name, dict(view_state.fixed))
            for each, found in computed.items():
                view_state = replace(view_state, fixed=view_state.fixing(each, found))
        self.store.show(fixed=view_state.fixed)

    def _hold_typed(self, column: Column, text: str) -> None:
        self._hold(column.name, _typed_value(column, text))
        self.refresh(Topic.QUERY)  # a mistake holds nothing new, but must be pointed out

    def _show_held(self, data: Data) -> None:
        fixed = dict(self.store.view_state.fixed)
        for name, field in zip(data.table.raw(data.inputs), self._fields, strict=False):
            value = fixed.get(name)
            if isinstance(field, Chooser):
                field.show_value(value)
            elif value != _typed_value(data.table[name], field.text()):
                field.setText("" if value is None else cell_text(data.table[name], value))

    def _show_bands(self, shown: bool) -> None:
        self.store.show(band=shown, prediction_band=shown)

    def _request(self) -> Request[_Sentences]:
        store = self.store
        result = self.store.result
        if not (result.fit and self._is_wanted):
            raise InputError("")
        data = result.document.data
        fields = zip(self._fields, raw_means(data).items(), strict=True)
        raw = {name: _value_in(field, data.table[name], mean) for field, (name, mean) in fields}
        typed = inputs_at(data, raw)
        output = store.view_state.output % len(data.outputs)
        record = store.player.shown_record
        work = partial(_sentences, result, np.array([typed]), output, record)
        return Request((result, typed, output, record), work)

    def _show(self, sentences: _Sentences) -> None:
        self._value.show_text(sentences.value, self.store.theme, more=sentences.exact)
        self._interval.show_text(
            sentences.interval, self.store.theme, "muted", sentences.exact_intervals
        )

    def _explain(self, sentence: str) -> None:
        self._show(_Sentences("", sentence))


def _typed_value(column: Column, text: str) -> float | None:
    """None for a blank or a mistake."""
    try:
        value = cell_value(column, text)
    except InputError:
        return None
    return None if isnan(value) else value


def _value_in(field: QLineEdit | Chooser, column: Column, mean: float) -> float:
    if isinstance(field, Chooser):
        return float(field.value)
    shown = cell_text(column, round(mean)) if column.kind == "date" else number(mean)
    field.setPlaceholderText(shown)
    value = cell_value(column, field.text())
    return mean if isnan(value) else value


def _sentences(result: Result, x: Array, output: int, record: int | None) -> _Sentences:
    """The prediction of the weights on show, and the interval of the optimum."""
    from lfd_gui.results.prediction import optimum_intervals

    fit = result.fit
    data = result.document.data
    assert fit is not None
    meant = ShownWeights.of(result, record).meant
    h = (meant or result.answer)(x)
    if not isfinite(h[0, output]):
        raise InputError("h has no finite value there.")
    expected = fit.settings.expected(h)[0, output]
    value = number(expected)
    exact = number(expected, ALL_DIGITS)
    if data.labels and data.labels.more:
        names = class_names(data)
        figures = fit.settings.expected(h)[0]
        letter = "P" if fit.settings.gives_probabilities else "z"
        ranked = np.argsort(-h[0], kind="stable")[:_MOST_CLASSES]
        each = "\n".join(f"{letter}({names[k]}) = {number(figures[k])}" for k in ranked)
        return _Sentences(names[ranked[0]], each)
    if data.labels:
        called = class_names(data)[0 if h[0, 0] > 0 else 1]
        if not fit.settings.loss.link:
            return _Sentences(called, f"The signal is {value}.", exact)
        value = f"{called}; P({class_names(data)[0]}) = {number(expected)}"
    elif len(data.table.raw(data.inputs)) > 1:
        value = f"h = {value}"
    if result.hidden:
        return _Sentences(value, "", exact)
    try:
        intervals = optimum_intervals(fit, x)
    except InputError as error:
        return _Sentences(value, str(error), exact)
    title = "95% intervals" if intervals.new else "95% interval"
    if meant is not result.optimum:
        title = f"The optimum’s {title}"

    def listed(digits: int) -> str:
        return "\n".join(
            f"{words}: {' to '.join(number(edge[0, output], digits) for edge in edges)}"
            for words, edges in zip(("mean", "new point"), intervals, strict=True)
            if edges
        )

    return _Sentences(value, f"{title}\n{listed(DIGITS)}", exact, listed(ALL_DIGITS))
