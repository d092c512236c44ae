"""The equation, the weights and the errors, which are always in view."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout

from lfd_gui.document.labels import signal_names
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.methods.local import LocalFit
from lfd_gui.model.methods.margins import Margins
from lfd_gui.model.support.arrays import Array, norm
from lfd_gui.model.support.number_text import number
from lfd_gui.results.equation import equation_of
from lfd_gui.results.result import HIDDEN, ShownWeights, Weights
from lfd_gui.results.scoring import Scores, scores
from lfd_gui.results.wording import column_title, counted, input_titles
from lfd_gui.ui.grid import Cell
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import DataView
from lfd_gui.ui.style.theme import WEIGHT_COLOURS, Role
from lfd_gui.ui.views.weights.bars import Bars, BarScale, WeightBars
from lfd_gui.ui.views.weights.equation_readout import EquationReadout
from lfd_gui.ui.views.weights.errors import ConfusionGrid, ScoresGrid
from lfd_gui.ui.views.weights.predictor import Predictor
from lfd_gui.ui.views.weights.typed_weights import TypedWeights
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import boxed, column, ems, reveal, row, scroller
from lfd_gui.ui.widgets.texts import heading

Shown = list[tuple[str, Role, Hypothesis]]
_MARGIN = 8
_GAP = 3
_USUAL_NAME_EMS, _LONG_NAME_EMS = 7, 18


@guarded
class WeightsView(DataView):
    follows = Topic.RESULT | Topic.STEP | Topic.VIEW | Topic.QUERY
    skips_frames = True
    needs_changed = Signal()  # of room

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._needs: object = None
        self._scale = BarScale()
        self._equation = EquationReadout()
        self._weights = WeightBars(store)
        self._scores = ScoresGrid(self._weights)
        self._confusion = ConfusionGrid(store)
        self._confusion.hide()
        self._typed = TypedWeights(store)
        self._typed.hide()
        self._typed.opener.clicked.connect(self.needs_changed)
        self._predictor = Predictor(store)
        self._predictor.unfolded.connect(lambda unfolded: reveal({self._equation: not unfolded}))
        title = row(heading("Weights"), None, self._typed.opener)
        self._above = column(title, self._typed, self._equation, spacing=_GAP)
        self._below = column(self._scores, self._confusion, self._predictor, spacing=_GAP)
        self._parts = QGridLayout()
        self._parts.setContentsMargins(_MARGIN, 2, _MARGIN, 2)
        self._parts.setVerticalSpacing(_GAP)
        self._parts.setHorizontalSpacing(2 * _MARGIN)
        self._parts.addLayout(self._above, 0, 0)
        self._parts.addLayout(self._below, 2, 0)
        self._parts.setRowStretch(1, 1)
        self._parts.setColumnStretch(0, 1)
        self.spread(False)
        area = scroller()
        area.setWidget(boxed(self._parts))
        self.setLayout(column(area))

    @property
    def wanted_width(self) -> int:
        return self._weights.width_for(_USUAL_NAME_EMS) + 2 * _MARGIN

    @property
    def ample_width(self) -> int:
        """With room for long names."""
        return self._weights.width_for(_LONG_NAME_EMS) + 2 * _MARGIN

    @property
    def wanted_height(self) -> int:
        """In one column, with two lines for the equation."""
        return self.needed_height + ems(self, 1) + self._predictor.sizeHint().height() + _GAP

    @property
    def needed_height(self) -> int:
        """In one column, to show the weights and the errors."""
        errors = self._scores.verticalHeader().length() + _GAP
        if not self._scores.lines_up:
            errors += self._scores.horizontalHeader().sizeHint().height()
        if not self._confusion.isHidden():
            errors += self._confusion.height() + _GAP
        return self._above.minimumSize().height() + _GAP + self.spread_height + errors

    @property
    def are_many(self) -> bool:
        """Whether their table is taller than all the rest."""
        return 2 * self.spread_height > self.wanted_height

    @property
    def spread_height(self) -> int:
        return self._weights.wanted_height + 4

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_equation()

    def _fit_equation(self) -> None:
        """It takes no line that the figures have a use for."""
        spare = self.height() - self.wanted_height + self.is_spread * self.spread_height
        self._equation.take_lines(2 + spare // ems(self, 1))

    def spread(self, sideways: bool) -> None:
        """Stand the weights beside all the rest, or between the equation and the errors."""
        self.is_spread = sideways
        self._parts.removeWidget(self._weights)
        if sideways:
            self._parts.addWidget(self._weights, 0, 1, 3, 1)
        else:
            self._parts.addWidget(self._weights, 1, 0)
        self._parts.setColumnStretch(1, int(sideways))
        self._title_scores()
        self._fit_equation()

    def _title_scores(self) -> None:
        reveal({self._scores.horizontalHeader(): self.is_spread or not self._scores.lines_up})
        self._scores.hug_rows()

    def refresh(self, topic: Topic) -> None:
        result = self.store.result
        reveal({self._confusion: bool(result.fit and result.document.settings.task == TWO_CLASSES)})
        self._typed.refresh()
        if result.hidden and result.fit and not (result.run and self.store.player.started):
            self._show_nothing(HIDDEN)
        elif result.linear:
            self._show_linear(result.linear)
        elif result.local:
            self._show_local(result.local)
        elif result.fit and result.fit.expansion:
            self._show_support_vectors(len(result.fit.expansion.vectors), result.fit.margins)
        else:
            self._show_nothing("No fit yet.")
        self._title_scores()
        table = self._weights
        needs = len(table.header), len(table.rows), table.names_width, len(self._scores.rows)
        if result.fit and needs != self._needs:
            self._needs = needs
            self._fit_equation()
            self.needs_changed.emit()

    def _show_nothing(self, sentence: str) -> None:
        self._equation.show_text(sentence, self.store.theme, "muted")
        self._weights.show_rows(["term", "weight"], [])
        self._weights.show_bars([])
        self._scores.show_scores([Scores()], ["muted"])
        if self.store.result.document.settings.task == TWO_CLASSES:
            self._confusion.show_counts(Scores(), "muted")

    def _hypotheses(self, fit: LinearFit, weights: ShownWeights) -> Shown:
        """The weights to show, in the order of the columns: θᵏ, the pocket, the optimum."""
        store = self.store
        titles = {
            "step": store.notation("θᵏ"),
            "pocket": "pocket",
            "optimum": fit.solution_name,
        }
        found = {kind: h for kind, _, h in weights.each}
        return [(title, WEIGHT_COLOURS[k], found[k]) for k, title in titles.items() if k in found]

    def _show_linear(self, fit: LinearFit) -> None:
        store = self.store
        result = self.store.result
        weights = ShownWeights.of(result, store.player.record)
        shown = self._hypotheses(fit, weights)
        data = result.document.data
        output = store.view_state.output % fit.sample.outputs
        terms = fit.features.labels(input_titles(data))
        on_canvas = weights.each if store.player.started else weights.each[-1:]
        meant = WEIGHT_COLOURS[on_canvas[0].kind]
        title, colour, h = next(each for each in shown if each[1] == meant)
        self._equation.show_equation(equation_of(fit, h, data, output), store.theme, colour)
        columns: list[tuple[str, Role, Array]] = [
            (t, c, each.theta[:, output]) for t, c, each in shown
        ]
        names = signal_names(data)
        if len(names) > 1:
            columns = [(column_title(name), colour, h.theta[:, k]) for k, name in enumerate(names)]
        if fit.settings.scale != "none":
            columns.append(("scaled", colour, h.scaled[:, output]))
        titles, colours, values = zip(*columns, strict=True)
        rows = list(zip(terms, *(v.tolist() for v in values), strict=True))
        if not fit.has_optimum:  # then the length of θ is what there is to watch
            rows.append((store.notation("‖θ‖"), *map(norm, values)))
        header = [title if len(names) > 1 else "term", *titles]
        self._weights.show_rows(header, rows, colours, fade_zeros=bool(fit.settings.lasso))
        self._show_bars(fit, on_canvas, output)
        found = [
            result.scores
            if each is result.optimum
            else scores(result.document, fit, each, quick=True)
            for _, _, each in shown
        ]
        self._scores.show_scores(found, [c for _, c, _ in shown], [t for t, _, _ in shown])
        if fit.settings.task == TWO_CLASSES:
            self._confusion.show_counts(found[[each for _, _, each in shown].index(h)], colour)

    def _show_bars(self, fit: LinearFit, on_canvas: tuple[Weights, ...], output: int) -> None:
        """The optimum's, with those of the step in front once the player has started."""
        store = self.store
        settings = fit.settings

        def sizes(h: Hypothesis) -> Array:
            return (h.theta if settings.scale == "none" else h.scaled)[:, output]

        answer = sizes(store.result.optimum or fit.solution)
        subject = store.workspace.key, settings.basis, settings.scale, len(answer), output
        reach = self._scale.reach(answer, subject, settings.penalised)
        bars = []
        for kind, _, h in reversed(on_canvas):
            lengths = [min(1.0, max(-1.0, size / reach)) for size in sizes(h).tolist()]
            bars.append(Bars(WEIGHT_COLOURS[kind], lengths))
        self._weights.show_bars(bars)

    def _show_support_vectors(self, count: int, found: Margins | None) -> None:
        store = self.store
        kept = counted(count, "support vector")
        text = f"The signal is Σ αᵢyᵢK(xᵢ, x) + b, over {kept}."
        self._equation.show_text(text, store.theme)
        rows: list[list[Cell]] = []
        if found:
            rows = [["b", found.b], ["margin", found.margin], ["J", found.primal]]
        self._weights.show_rows(["", "optimum"], rows, ["optimum"])
        self._scores.show_scores([store.result.scores], ["optimum"])
        self._weights.show_bars([])
        if found:
            self._confusion.show_counts(store.result.scores, "optimum")

    def _show_local(self, fit: LocalFit) -> None:
        store = self.store
        data = self.store.result.document.data
        query = self.store.query
        kept = f"{counted(fit.sample.rows, 'point')} and τ = {number(fit.tau)}"
        self._equation.show_text(
            store.notation(f"No single θ: the model is its {kept}."), store.theme
        )
        rows: list[list[Cell]] = []
        if query is not None and len(query) == fit.sample.inputs:
            output = store.view_state.output % fit.sample.outputs
            values, slopes = fit.lines(query[None])
            rows = [["h", values[0, output]]]
            for name, at, slope in zip(
                input_titles(data), query, slopes[0, :, output], strict=True
            ):
                rows += [[f"at {name}", at], [f"slope in {name}", slope]]
        self._weights.show_rows(["local line", "value"], rows, ["step"])
        self._weights.show_bars([])
        self._scores.show_scores([store.result.scores], ["optimum"])
