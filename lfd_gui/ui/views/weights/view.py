"""The equation, the weights and the errors, which are always in view."""

from PySide6.QtCore import Signal

from lfd_gui.document.labels import class_names, signal_names
from lfd_gui.document.points import split
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.methods.local import LocalFit
from lfd_gui.model.support.arrays import Array, norm
from lfd_gui.model.support.number_text import number
from lfd_gui.results.equation import equation_of
from lfd_gui.results.result import HIDDEN, ShownWeights
from lfd_gui.results.scoring import Confusion, Scores, root_of, scores
from lfd_gui.results.wording import E_IN, E_OUT, E_VAL, column_title, counted, input_titles
from lfd_gui.ui.grid import Cell, Grid
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import View
from lfd_gui.ui.style.notation import ErrorUnit, error_text
from lfd_gui.ui.style.theme import WEIGHT_COLOURS, Role
from lfd_gui.ui.views.weights.equation_readout import EquationReadout
from lfd_gui.ui.views.weights.predictor import Predictor
from lfd_gui.ui.views.weights.typed_weights import TypedWeights
from lfd_gui.ui.widgets.layouts import column, reveal, row
from lfd_gui.ui.widgets.texts import heading

Shown = list[tuple[str, Role, Hypothesis]]
_SCORES_TIP = (
    f"{E_IN} is the mean squared error on the training points, or for classes the share "
    f"misclassified. {E_VAL} is the same on validation points, and {E_OUT} on test points. "
    "Under the ½ mean cost of Ng’s exercises each is halved. A root is in y’s own units. "
    "R² is the share of y’s variation explained. "
    "The cross-entropy is the mean of −ln of the probability that a "
    "training point’s true class is given."
)


class WeightsView(View):
    follows = Topic.RESULT | Topic.STEP | Topic.VIEW | Topic.QUERY
    skips_frames = True
    crowding_changed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.crowded = False  # whether there are more columns than the usual width suits
        self._equation = EquationReadout()
        self._weights = Grid(store, "weights", "The weights θ, in the units of the data")
        self._scores = Grid(store, "scores", _SCORES_TIP)
        tip = (
            "How the points of each class (rows) are classified (columns). "
            "Validation and test points are in brackets."
        )
        self._confusion = Grid(store, "confusion", tip)
        self._confusion.hide()
        self._scores.horizontalHeader().hide()
        self._typed = TypedWeights(store)
        self._typed.hide()
        predictor = Predictor(store)
        predictor.unfolded.connect(lambda unfolded: reveal({self._equation: not unfolded}))
        parts = (
            row(heading("Weights"), None, self._typed.opener),
            self._typed,
            self._equation,
            self._weights,
            self._scores,
            self._confusion,
            predictor,
        )
        self.setLayout(column(*parts, margin=8))

    def refresh(self, topic: Topic) -> None:
        result = self.store.result
        reveal({self._confusion: bool(result.fit and result.document.settings.task == TWO_CLASSES)})
        self._typed.refresh()
        if result.hidden and result.fit and not (result.run and self.store.player.started):
            self._show_nothing(HIDDEN)
        elif result.linear:
            self._show_linear(result.linear)
        elif isinstance(result.fit, LocalFit):
            self._show_local(result.fit)
        else:
            self._show_nothing("No fit yet.")
        if result.fit and self.crowded != (len(self._weights.header) > 3):
            self.crowded = not self.crowded
            self.crowding_changed.emit()

    def _show_nothing(self, sentence: str) -> None:
        self._equation.show_text(sentence, self.store.theme, "muted")
        self._weights.show_rows(["term", "weight"], [])
        self._show_scores([Scores()], ["muted"])
        if self.store.result.document.settings.task == TWO_CLASSES:
            self._show_confusion(Scores(), "muted")

    def _hypotheses(self, fit: LinearFit) -> Shown:
        """The weights to show, in the order of the columns: θᵏ, the pocket, the optimum."""
        store = self.store
        titles = {
            "step": store.notation("θᵏ"),
            "pocket": "pocket",
            "optimum": fit.solution_name,
        }
        found = {kind: h for kind, _, h in ShownWeights.of(store.result, store.player.record).each}
        return [(title, WEIGHT_COLOURS[k], found[k]) for k, title in titles.items() if k in found]

    def _show_linear(self, fit: LinearFit) -> None:
        store = self.store
        result = self.store.result
        shown = self._hypotheses(fit)
        data = result.document.data
        output = store.view_state.output % fit.sample.outputs
        terms = fit.features.labels(input_titles(data))
        meant = WEIGHT_COLOURS[ShownWeights.of(result, store.player.shown_record).each[0].kind]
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
        found = [
            result.scores
            if each is result.optimum
            else scores(result.document, fit, each, quick=True)
            for _, _, each in shown
        ]
        self._show_scores(found, [c for _, c, _ in shown], [t for t, _, _ in shown])
        if fit.settings.task == TWO_CLASSES:
            self._show_confusion(found[[each for _, _, each in shown].index(h)], colour)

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
        self._weights.show_rows(["local line", "at the query"], rows, ["step"])
        self._show_scores([store.result.scores], ["optimum"])

    def _show_scores(
        self, found: list[Scores], colours: list[Role], titles: list[str] | None = None
    ) -> None:
        document = self.store.result.document
        task = document.settings.task
        output = self.store.view_state.output % len(document.data.outputs)

        unit = ErrorUnit.of(document.settings)

        def error(value: float | None) -> Cell:
            if task.error_unit:
                return error_text(value, task)
            return None if value is None else unit.factor * value

        outputs = document.data.outputs
        over, of = (", all y", f", {outputs[output]}") if len(outputs) > 1 else ("", "")
        parts = split(document.data)
        errors = {E_IN: [each.e_in for each in found]}
        if len(parts.validation):
            errors[E_VAL] = [each.e_val for each in found]
        if len(parts.test):
            errors[E_OUT] = [each.e_out for each in found]
        rows: list[list[Cell]] = []
        for symbol, values in errors.items():
            rows.append([unit.prefix + symbol + over, *map(error, values)])
            if not task.error_unit:
                rows.append([f"√{symbol}{over}", *map(root_of, values)])
        if document.settings.gives_probabilities and not document.settings.one_vs_all:
            title = "cross-entropy" if len(found) == 1 else "cross-ent."
            rows.append([title, *(each.cross_entropy for each in found)])
        if (fit := self.store.result.linear) and found[-1].r2 is not None:
            r2 = (None if each.r2 is None else each.r2[output] for each in found)
            rows.append([fit.r2_name + of, *r2])
        self._scores.show_rows(["", *(titles or ["fit"])], rows, colours)
        self._scores.hug_rows()

    def _show_confusion(self, found: Scores, colour: Role) -> None:
        names = class_names(self.store.result.document.data)
        train = found.confusion_in
        others = {"val": found.confusion_val, "test": found.confusion_out}
        unseen = {name: counts for name, counts in others.items() if counts}

        def count(index: int) -> str:
            text = f"{train[index]:,}" if train else "–"
            bracketed = "; ".join(f"{counts[index]:,}" for counts in unseen.values())
            return f"{text} ({bracketed})" if unseen else text

        counts = [count(index) for index in range(len(Confusion._fields))]
        rows = [[f"is {names[0]}", *counts[:2]], [f"is {names[1]}", *counts[2:]]]
        corner = f"({'; '.join(unseen)})" if unseen else ""
        self._confusion.show_rows(
            [corner, *(f"called {name}" for name in names)], rows, [colour] * 2
        )
        self._confusion.hug_rows()
