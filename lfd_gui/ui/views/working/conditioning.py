"""The rank, the condition number and 2/L, and what each means for this problem."""

from lfd_gui.model.errors import InputError
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.number_text import number
from lfd_gui.model.support.symbols import capitalised
from lfd_gui.results.wording import counted
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.views.working.cards import Card, Cards
from lfd_gui.ui.views.working.page import Page, Snapshot
from lfd_gui.ui.widgets.layouts import column

_ROUND = 10
_NARROW = 1e3


class ConditioningPage(Page[list[Card]]):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        tip = "Whether the optimum is unique, and how hard it is for descent to reach"
        self._cards = Cards(store, "working-conditioning", tip)
        self.setLayout(column(self._cards))

    def work_out(self, snapshot: Snapshot) -> list[Card]:
        if not (fit := snapshot.result.linear):
            raise InputError(
                "Locally weighted regression has no single cost to condition: each query has a "
                "small system of its own, solved directly. The Update page shows it."
            )
        return [_rank(fit), _condition(fit), _limit(fit, snapshot.result.run)]

    def present(self, answer: list[Card]) -> None:
        self._cards.show_cards(answer)


def _rank(fit: LinearFit) -> Card:
    m = fit.sample.rows
    p = fit.features.size
    rank = fit.rank
    title = "Rank of X"
    figure = f"{rank} of {p}"
    if rank == p:
        sentence = "No column of X is a combination of the others, so exactly one θ fits best."
        exact = " There are as many weights as points, so the fit can pass through them all."
        return Card(title, figure, sentence + exact * (m == p))
    cause = "Some columns of X are combinations of the others"
    cause = f"{counted(m, 'point')} cannot decide {p} weights" if m < p else cause
    if fit.settings.lasso and not fit.settings.ridge:
        return Card(title, figure, f"{cause}, but λ₁ chooses a θ that uses few of them.")
    if fit.penalty:
        return Card(title, figure, f"{cause}, but the penalty λ makes the optimum unique anyway.")
    flat = counted(p - rank, "direction")
    sentence = f"{cause}: the cost is flat in {flat}. The shortest best θ is shown; ridge would"
    return Card(title, figure, f"{sentence} make the optimum unique.", "warning")


def _condition(fit: LinearFit) -> Card:
    condition = fit.curvature.condition
    title = "Condition number of XᵀX"
    if fit.settings.ridge:
        title += " + λI"
    sentence = "The cost’s steepest curvature over its shallowest"
    sentence += (
        ", flat directions aside. " if fit.rank < fit.features.size and not fit.penalty else ". "
    )
    if condition < _ROUND:
        sentence += "The bowl is nearly round, so descent heads almost straight for the optimum."
    else:
        sentence += (
            f"The bowl is a valley {number(condition**0.5)} times as long as it is wide; the "
            "narrower it is, the more steps descent takes along its floor. "
        )
        unscaled = fit.settings.scale == "none"
        sentence += "Scaling may help." if unscaled else "Ridge or fewer terms would help."
    return Card(title, number(condition), sentence, "warning" if condition > _NARROW else "text")


def _limit(fit: LinearFit, run: Run | None) -> Card:
    limit = 2 / fit.curvature.steepest
    solver = fit.settings.solver
    sentence = (
        f"L = {number(2 / limit)} is the steepest curvature. Batch descent converges for any α "
        "below 2/L; above it, each step overshoots by more than the last."
    )
    alpha = solver.get("alpha")
    past = False
    if solver.samples_rows and run:
        sentence += f" Stochastic steps are safe below {number(run.stable_alpha)}."
    elif run and solver.has("alpha"):
        if run.stable_alpha != limit:
            sentence += f" For {solver.noun} the limit is {number(run.stable_alpha)}."
        if alpha is None:
            automatic = "1/L" if run.automatic_alpha == limit / 2 else number(run.rates[0])
            sentence += f" The automatic α is {automatic}."
        else:
            past = alpha >= run.stable_alpha
            sentence += f" Your α = {number(alpha)} is {'too large' if past else 'below it'}."
    elif run:
        sentence += f" {capitalised(solver.noun)} has no α."
    return Card("Largest stable α, 2/L", number(limit), sentence, "error" if past else "text")
