"""Parametric against non-parametric: the numbers that each model keeps as points are added."""

from typing import NamedTuple

from lfd_gui.model.explain.weighted import local_size
from lfd_gui.results.wording import counted
from lfd_gui.ui.plot import Axis, Dots, Line, Mark, Plot
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.views.working.cards import Card, Cards
from lfd_gui.ui.views.working.page import Page, Snapshot
from lfd_gui.ui.widgets.layouts import row


class Sizes(NamedTuple):
    cards: list[Card]
    marks: list[Mark]


class SizePage(Page[Sizes]):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._cards = Cards(store, "working-size", "What each kind of model needs to predict")
        self._plot = Plot(store, "working-size-plot", "The dots stand at the present points")
        self.setLayout(row(self._cards, self._plot, shares=(5, 4)))

    def work_out(self, snapshot: Snapshot) -> Sizes:
        fit = snapshot.result.fit
        assert fit is not None
        settings = snapshot.result.document.settings  # with the basis that LWR leaves idle
        m, n, k = fit.sample.rows, fit.sample.inputs, fit.sample.outputs
        weights = settings.encoding(fit.sample.columns, n).size * k
        if fit.expansion:
            return _of_support_vectors(len(fit.expansion.vectors), m, n, k)
        local = local_size(m, n, k)
        is_local = snapshot.result.linear is None
        cards = [
            Card(
                "Parametric" if is_local else "Parametric (in use)",
                counted(weights, "number"),
                "Once θ is found, the points can be thrown away. More points change the values "
                "of the weights, never how many there are.",
                "optimum",
            ),
            Card(
                "Non-parametric (in use)" if is_local else "Non-parametric",
                counted(local, "number"),
                f"Locally weighted regression fits afresh for each query, so it keeps τ and all "
                f"{counted(m, 'point')}. Each new point adds {n + k} numbers.",
                "rival",
            ),
        ]
        ends = 0, max(10, 2 * m)
        marks: list[Mark] = [
            Line(ends, (weights, weights), "optimum", label=snapshot.notation("θ")),
            Line(ends, [local_size(end, n, k) for end in ends], "rival", label="LWR"),
            Dots([m], [weights], "optimum"),
            Dots([m], [local], "rival"),
        ]
        return Sizes(cards, marks)

    def present(self, answer: Sizes) -> None:
        self._cards.show_cards(answer.cards)
        self._plot.name_parts("Numbers kept", Axis(self.store.notation("points, m")), Axis())
        self._plot.draw(answer.marks)
        self._plot.frame(subject=self.store.workspace)


def _of_support_vectors(count: int, m: int, n: int, k: int) -> Sizes:
    kept = count * (n + k) + k
    whole = m * (n + k)
    cards = [
        Card(
            "Support vectors (in use)",
            counted(kept, "number"),
            f"With a kernel the model is its {counted(count, 'support vector')}: the place and "
            "the multiplier of each, and b. The other points can be thrown away.",
            "optimum",
        ),
        Card(
            "All the points",
            counted(whole, "number"),
            f"That is what it would keep if each of its {counted(m, 'point')} were a support "
            "vector, as local regression keeps them all.",
            "rival",
        ),
    ]
    marks: list[Mark] = [
        Line((0, 2 * m), (0, 2 * whole), "rival", label="all the points"),
        Dots([m], [whole], "rival"),
        Dots([m], [kept], "optimum", label="support vectors"),
    ]
    return Sizes(cards, marks)
