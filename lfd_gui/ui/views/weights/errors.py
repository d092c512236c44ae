"""The tables of errors that stand under the weights."""

from lfd_gui.document.labels import class_names
from lfd_gui.document.points import split
from lfd_gui.results.scoring import Confusion, Scores, root_of
from lfd_gui.results.wording import E_IN, E_OUT, E_VAL
from lfd_gui.ui.grid import Cell, Grid, GridUnder
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.notation import ErrorUnit, error_text
from lfd_gui.ui.style.theme import Role

_ROW_EMS = 1.15
_SHORT_NAME = 3  # letters
_CONFUSION_TIP = (
    "How the points of each class (rows) are classified (columns). "
    "Validation and test points are in brackets."
)
_SCORES_TIP = (
    f"{E_IN} is the mean squared error on the training points, or for classes the share "
    f"misclassified. {E_VAL} is the same on validation points, and {E_OUT} on test points. "
    "Under the ½ mean cost of Ng’s exercises each is halved. A root is in y’s own units. "
    "A robust loss is its mean over the training points. "
    "R² is the share of y’s variation explained. "
    "The cross-entropy is the mean of −ln of the probability that a "
    "training point’s true class is given."
)


class ScoresGrid(GridUnder):
    row_ems = _ROW_EMS

    def __init__(self, weights: Grid) -> None:
        super().__init__(weights, "scores", _SCORES_TIP)

    @property
    def lines_up(self) -> bool:
        """Whether each column of errors is of the weights in the same column of their table."""
        titles = list(self.header[1:])
        return len(titles) < 2 or titles == list(self._above.header[1 : 1 + len(titles)])

    def show_scores(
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
        loss = document.settings.loss
        if document.settings.gives_probabilities and not document.settings.one_vs_all:
            rows.append(["cross-entropy", *(each.cross_entropy for each in found)])
        elif loss.weight_formula:
            rows.append([loss.noun.removeprefix("the "), *(each.robust_loss for each in found)])
        if (fit := self.store.result.linear) and found[-1].r2 is not None:
            r2 = (None if each.r2 is None else each.r2[output] for each in found)
            rows.append([fit.r2_name + of, *r2])
        self.show_rows(["", *(titles or ["fit"])], rows, colours)


class ConfusionGrid(Grid):
    row_ems = _ROW_EMS

    def __init__(self, store: Store) -> None:
        super().__init__(store, "confusion", _CONFUSION_TIP)

    def show_counts(self, found: Scores, colour: Role) -> None:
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
        header = [corner, *(f"called {name}" for name in names)]
        if max(map(len, names)) > _SHORT_NAME:
            header = [f"{corner} called".strip(), *names]
        self.show_rows(header, rows, [colour] * 2)
        self.hug_rows()
