"""The pane itself: choosing the terms, selecting points, and the flight from input space."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QAbstractAnimation, QEasingCurve, QVariantAnimation
from PySide6.QtGui import QHideEvent

from lfd_gui.document.data import RowSet
from lfd_gui.document.points import split
from lfd_gui.model.errors import InputError
from lfd_gui.model.explain.feature_space import between
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.result import ShownWeights
from lfd_gui.results.wording import column_title, input_titles
from lfd_gui.ui.plot import Axis, Line, Plot
from lfd_gui.ui.plot.axis import with_units
from lfd_gui.ui.plot.picking import NOTHING_DRAWN, Drawn, Picker, Placed
from lfd_gui.ui.plot.viewport import padded
from lfd_gui.ui.state.background import EVERY_FRAME, Background, Request
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import DataView
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.views.features.marks import fit_marks, hypotheses, point_marks, point_size
from lfd_gui.ui.views.features.space import FeatureSpace, obstacle
from lfd_gui.ui.widgets.controls import Chooser, button
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import column, reveal, row
from lfd_gui.ui.widgets.texts import label

_FLIGHT_MS = 2600
_LINGER = 0.2  # the share of the flight spent in input space, for the eye to find the points


@dataclass(frozen=True, eq=False)
class _Flight:
    """The points' move from one space to another.

    `boxes` are the ranges of the axes at its start and at its end.
    """

    boxes: tuple[Array, Array]
    traces: list[tuple[Role, tuple[Array, Array]]]


@guarded
class FeaturesView(DataView):
    follows = Topic.WORKSPACE | Topic.RESULT | Topic.STEP | Topic.VIEW | Topic.SELECTION

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        tip = "Each point at φ(x), where the fit is straight. Click or drag a box to select."
        self.plot = Plot(store, "feature-plot", tip)
        self._across = Chooser("feature-across", "The term on the horizontal axis")
        self._up = Chooser("feature-up", "The term on the vertical axis")
        self._against = label("against")
        self._note = label(wrap=True)
        self._note.setObjectName("feature-note")
        self._note.setContentsMargins(6, 0, 6, 2)
        tip = "Watch the points move from their inputs x to their terms φ(x)"
        self._animate = button("Animate", "feature-animate", tip, self._take_off)
        bar = row(self._up, self._against, self._across, None, self._animate, margin=4)
        self.setLayout(column(bar, self.plot, self._note, spacing=0))
        self._background = Background(
            self, store, "Placing the points", self._request, self._show, self._explain, EVERY_FRAME
        )
        self._space: FeatureSpace | None = None
        self._picker = Picker(self.plot)
        self._flight: _Flight | None = None
        self.clock = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_FLIGHT_MS)
        self.clock.valueChanged.connect(self._fly)
        self.clock.finished.connect(self._land)
        for chooser in (self._across, self._up):
            chooser.setMinimumContentsLength(3)
            chooser.chosen.connect(self._choose_terms)
        self.plot.ranged.connect(self._draw_fit)

    def refresh(self, topic: Topic) -> None:
        self._background.ask()
        self._draw_fit()
        self._picker.ring_selection()

    def hideEvent(self, event: QHideEvent) -> None:
        self._land()

    @property
    def _moment(self) -> ShownWeights:
        assert self._space is not None
        return ShownWeights.of(self._space.result, self.store.player.shown_record)

    def _request(self) -> Request[FeatureSpace]:
        result = self.store.result
        view_state = self.store.view_state
        if (sentence := obstacle(result)) or not result.linear:
            raise InputError(sentence)
        space = FeatureSpace(result, result.linear, view_state.term_pair, view_state.output)

        def place() -> FeatureSpace:
            _ = space.places  # worked out once, and kept
            return space

        return Request((result, view_state.term_pair, view_state.output), place)

    def _explain(self, sentence: str) -> None:
        self.clock.stop()
        self._space = None
        self._picker.offer(NOTHING_DRAWN)
        self._flight = None
        reveal(dict.fromkeys((self._up, self._against, self._across, self._note), False))
        self._animate.setEnabled(False)
        self.plot.blank(sentence, "Feature space")

    def _show(self, space: FeatureSpace) -> None:
        before = self._space
        self._space = space
        names = _term_names(space)
        choosing = space.holds_others
        for chooser, term in zip((self._across, self._up), space.terms, strict=False):
            chooser.offer(dict(enumerate(names)))
            chooser.show_value(term)
        pair = choosing and len(space.terms) == 2
        reveal({self._across: choosing, self._up: pair, self._against: pair, self._note: choosing})
        held = space.count - len(space.terms)
        others = (
            "term is held at its mean" if held == 1 else f"{held} terms are held at their means"
        )
        self._note.setText(f"The other {others}, so the line is one slice of the fit.")
        self._animate.setEnabled(True)
        self.plot.say("")
        same = before and before.result.document is space.result.document
        if not (self._flight and before and same and before.terms == space.terms):
            self._land()

    def _land(self) -> None:
        self.clock.stop()
        flight = self._flight
        space = self._space
        self._flight = None
        if not space:
            return
        document = space.result.document
        names = _term_names(space)
        if flight:
            self.plot.show_range(*map(tuple, flight.boxes[1].tolist()))
        self._name_axes(space, _title(space), [names[term] for term in space.terms])
        if not document.dragged:
            x, y = (padded(values, 0.08) for values in space.places)
            self.plot.frame(x, y, subject=(self.store.workspace.key, document.data.labels))
        self._draw_points(space, space.places)
        self._draw_fit()

    def _take_off(self) -> None:
        self._land()
        if not (space := self._space):
            return
        inputs = input_titles(space.result.document.data)
        start = np.array([padded(values, 0.08) for values in space.origins])
        traces = [(colour, space.trace(h, start)) for colour, h in hypotheses(self._moment)]
        self._flight = _Flight((start, np.array(self.plot.asked)), [(c, t) for c, t in traces if t])
        names = _term_names(space)
        moves = [
            f"{inputs[i]} → {names[t]}" for i, t in zip(space.inputs, space.terms, strict=False)
        ]
        self._name_axes(space, "From input space to feature space", moves)
        self.clock.start()
        self._fly(0.0)

    def _fly(self, elapsed: float) -> None:
        flight = self._flight
        space = self._space
        if not (flight and space and self.clock.state() == QAbstractAnimation.State.Running):
            return
        easing = QEasingCurve(QEasingCurve.Type.InOutCubic)
        share = easing.valueForProgress((elapsed - _LINGER) / (1 - _LINGER))
        box = between(*flight.boxes, flight.boxes, share)
        self.plot.show_range(*map(tuple, box.tolist()))
        self._draw_points(space, between(space.origins, space.places, flight.boxes, share))
        lines = [(c, between(*trace, flight.boxes, share)) for c, trace in flight.traces]
        self.plot.draw([Line(x, y, colour, 2.5, pairs=True) for colour, (x, y) in lines])

    def _name_axes(self, space: FeatureSpace, title: str, terms: list[str]) -> None:
        data = space.result.document.data
        y = column_title(data.outputs[space.output % len(data.outputs)])
        output_title = f"{y}, as ±1" if data.labels and not data.labels.more else y
        across, up = [*terms, output_title][:2]
        axes = Axis(across), Axis(up)
        self.plot.name_parts(title, *(with_units(*axes) if len(terms) > 1 else axes))

    def _draw_points(self, space: FeatureSpace, places: Array) -> None:
        placed = Placed(space.points.rows, places[0], places[1])
        self.plot.draw(point_marks(space, places), "still")
        self._picker.offer(Drawn(space.result.document.data.ids, placed), point_size(space))

    def _draw_fit(self) -> None:
        if self._space and not self._flight:
            self.plot.draw(fit_marks(self._space, self._moment, self.plot.area))

    def _choose_terms(self) -> None:
        up = self.store.view_state.term_pair[1] if self._up.isHidden() else self._up.value
        self.store.show(term_pair=(self._across.value, up))
        if self._space and self._space.choice == self.store.view_state.term_pair:
            self._show(self._space)  # the same term cannot stand on both axes


def _term_names(space: FeatureSpace) -> list[str]:
    labels = space.fit.features.labels(input_titles(space.result.document.data))
    return labels[space.fit.features.intercept :]


def _title(space: FeatureSpace) -> str:
    parts = split(space.result.document.data)
    whole = len(space.points) == sum(len(parts[part]) for part in RowSet)
    return "Feature space" if whole else f"Feature space: a sample of {len(space.points):,} points"
