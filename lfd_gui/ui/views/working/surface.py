"""The cost as a surface over two weights, beside the figures of the present step."""

from typing import NamedTuple

from lfd_gui.model.errors import InputError
from lfd_gui.model.explain.cost_mesh import Mesh, cost_mesh
from lfd_gui.ui.grid import Cell, Grid
from lfd_gui.ui.plot.surface_plot import SurfacePlot
from lfd_gui.ui.plot.weight_pair import PairChoosers, chosen_pair, weight_symbols
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.views.working.page import Page, Snapshot
from lfd_gui.ui.widgets.controls import Chooser, button
from lfd_gui.ui.widgets.layouts import boxed, column, ems, row
from lfd_gui.ui.widgets.texts import Readout, label


class Landscape(NamedTuple):
    surface: Mesh
    symbols: list[str]  # of every weight
    pair: list[int]
    header: list[str]
    figures: list[list[Cell]]  # the two weights, then the cost
    sentence: str


class SurfacePage(Page[Landscape]):
    follows = Topic.RESULT | Topic.STEP | Topic.VIEW

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._plot = SurfacePlot(store)
        self._pair = PairChoosers(
            store,
            Chooser("surface-across", "The first weight under the surface"),
            Chooser("surface-along", "The second weight under the surface"),
        )
        tip = "Turn the surface back to where it began"
        reset = button("Reset view", "surface-reset", tip, self._plot.reset)
        self._figures = Grid(store, "surface-figures", "The present step and the optimum")
        self._sentence = Readout("surface-sentence", lines=3)
        controls = row(self._pair.first, label("and"), self._pair.second, None, reset)
        side = column(controls, self._figures, self._sentence, spacing=3)
        self._side = boxed(side)
        self.setLayout(row(self._plot, self._side))

    def work_out(self, snapshot: Snapshot) -> Landscape:
        fit = snapshot.result.linear
        output = snapshot.output
        notation = snapshot.notation
        if not fit:
            raise InputError(
                "Locally weighted regression has a different cost for every query, so it has no "
                "one surface. Choose OLS or ridge to see the bowl."
            )
        size = fit.features.size
        if size < 2:
            raise InputError(
                "With one weight the cost is a parabola, which the Descent tab draws. A surface "
                "needs two: add the intercept or another term."
            )
        pair = chosen_pair(fit, snapshot.view_state)
        run = None if fit.why_not_descended else snapshot.result.run
        symbols = weight_symbols(fit, notation)
        names = [*(symbols[term] for term in pair), notation.cost(fit.settings)]
        name = "optimum" if fit.solution_is_optimum else fit.solution_name
        columns = {name: [*fit.solution.scaled[pair, output], fit.optimal_cost]}
        if run:
            now = [*run.path[snapshot.record, pair, output], run.costs[snapshot.record]]
            columns[f"k = {run.steps[snapshot.record]:,}"] = now
        figures: list[list[Cell]] = [list(c) for c in zip(names, *columns.values(), strict=True)]
        remarks = [
            "Drag to turn it.",
            "The weights are scaled." if fit.settings.scale != "none" else "",
            f"Other weights stand as in the {name}." if fit.solution.scaled.size > 2 else "",
            fit.why_not_descended or "Press Space to descend.",
        ]
        surface = cost_mesh(fit, output, pair, run, snapshot.record)
        sentence = " ".join(filter(None, remarks))
        return Landscape(surface, symbols, pair, ["", *columns], figures, sentence)

    def present(self, answer: Landscape) -> None:
        self._side.setFixedWidth(ems(self, 19))
        self._pair.show_pair(answer.symbols, answer.pair)
        self._plot.show_surface(answer.surface, [str(cells[0]) for cells in answer.figures])
        self._figures.show_rows(answer.header, answer.figures, ("optimum", "step"))
        self._sentence.show_text(answer.sentence, self.store.theme, "muted")
