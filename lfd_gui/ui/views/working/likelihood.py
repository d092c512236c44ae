"""Least squares as maximum likelihood, and the switches for its overlays on the canvas."""

from math import exp, isfinite, log
from typing import NamedTuple

from lfd_gui.model.errors import InputError
from lfd_gui.model.fitting import with_numerics
from lfd_gui.model.inference.likelihood import standard_errors, why_no_errors
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.number_text import number
from lfd_gui.results import own_line
from lfd_gui.results.own_line import Likelihood, OwnLine
from lfd_gui.results.result import HIDDEN
from lfd_gui.results.wording import input_titles
from lfd_gui.ui.grid import Cell, TightGrid
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.views.working.page import Page, Snapshot
from lfd_gui.ui.widgets.controls import button, checkbox
from lfd_gui.ui.widgets.layouts import column, row
from lfd_gui.ui.widgets.texts import Readout

_SWITCHES = {
    "noise": ("Gaussian noise", "Draw the bell of the noise, of deviation σ, around the fit"),
    "band": ("Confidence band", "Draw the 95% confidence band for the mean of y"),
    "own_line": ("My own line", "Drag a line by its two handles, and see its squared residuals"),
}
_COLOURS: dict[str, Role] = {"optimum": "optimum", "your line": "rival"}


class Account(NamedTuple):
    header: list[str]
    scores: list[list[Cell]]
    weights: list[list[Cell]]
    sentence: str


class LikelihoodPage(Page[Account]):
    wanted_ems = 0  # its picture is on the canvas
    follows = Topic.RESULT | Topic.VIEW

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._switches = {
            field: checkbox(text, f"show-{field.replace('_', '-')}", tip, self._switch)
            for field, (text, tip) in _SWITCHES.items()
        }
        tip = "Put your line back, level and through the mean of y"
        self._reset = button("Reset line", "reset-own-line", tip, lambda: store.show(handles=None))
        tip = "Each h is judged with its own likeliest noise, σ² = Σ(h − y)²/m"
        self._scores = TightGrid(store, "working-likelihood", tip)
        tip = "How much each weight would vary from one sample to the next"
        self._weights = TightGrid(store, "working-standard-errors", tip)
        self._sentence = Readout("working-likelihood-sentence", lines=2)
        switches = row(*self._switches.values(), self._reset, None, spacing=16)
        whole = column(switches, row(self._scores, self._weights), self._sentence, spacing=3)
        self.setLayout(whole)

    def work_out(self, snapshot: Snapshot) -> Account:
        result = snapshot.result
        view_state = snapshot.view_state
        output = snapshot.output
        fit = result.linear
        optimum = result.optimum
        data = result.document.data
        if result.fit and result.fit.why_no_noise:
            raise InputError(result.fit.why_no_noise)
        assert fit
        judged = {"optimum": own_line.of_hypothesis(fit, optimum, output)} if optimum else {}
        line = None
        if view_state.own_line:
            line = OwnLine.on(data, view_state.across, output, view_state.handles)
            judged["your line"] = own_line.of_line(fit, result.document, line)
        cost = f"cost {snapshot.notation.cost(fit.settings)}"
        names = "sum of squares", cost, "likeliest noise σ", "log-likelihood"
        scores: list[list[Cell]] = [
            list(cells) for cells in zip(names, *judged.values(), strict=True)
        ]
        header = [data.outputs[output] * (len(data.outputs) > 1), *judged]
        if not optimum:
            return Account(header, scores, [], f"{_named(line)} {HIDDEN}" if line else HIDDEN)
        direct = own_line.at_optimum(fit)
        errors = standard_errors(with_numerics(direct, last_digits=True) if result.full else direct)
        weights: list[list[Cell]] = [
            [term, float(optimum.theta[j, output]), None if errors is None else errors[j, output]]
            for j, term in enumerate(fit.features.labels(input_titles(data)))
        ]
        remarks = [_verdict(line, *judged.values()) if line else _principle(fit, judged["optimum"])]
        if errors is None:
            remarks.append(f"No standard errors or band: {why_no_errors(direct)}.")
        if (view_state.plot == "plane" and len(data.inputs) > 1) or view_state.plot in (
            "predicted",
            "residuals",
        ):
            remarks.insert(0, "The overlays are drawn only on the plot of y against one input.")
        return Account(header, scores, weights, " ".join(remarks))

    def present(self, answer: Account) -> None:
        store = self.store
        for field, switch in self._switches.items():
            switch.setChecked(getattr(store.view_state, field))
        self._reset.setEnabled(store.view_state.own_line and store.view_state.handles is not None)
        colours = [_COLOURS[title] for title in answer.header[1:]]
        self._scores.show_rows(answer.header, answer.scores, colours)
        header = "term", store.notation("θ"), "std. error"
        self._weights.show_rows(header, answer.weights, ("optimum",))
        self._sentence.show_text(store.notation(answer.sentence), store.theme)

    def _switch(self, _: bool) -> None:
        self.store.show(**{field: box.isChecked() for field, box in self._switches.items()})


def _principle(fit: LinearFit, best: Likelihood) -> str:
    if fit.penalty.has_corners:
        return (
            "The lasso gives up some likelihood for fewer weights, as a Laplace prior on θ would."
        )
    if fit.penalty:
        return "Ridge gives up some likelihood for smaller weights, as a Gaussian prior on θ would."
    if fit.rank == fit.sample.rows or not best.sigma:
        return "The fit passes through every point, so σ is 0 and the likelihood has no bound."
    return (
        "If y is h(x) plus Gaussian noise, log L = −(m/2)(ln 2πσ² + 1) with σ² = Σ(h − y)²/m. "
        "So the least squares are the greatest likelihood."
    )


def _named(line: OwnLine) -> str:
    sign = "−" if line.slope < 0 else "+"
    return f"Your line is {number(line.intercept)} {sign} {number(abs(line.slope))}x."


def _verdict(line: OwnLine, best: Likelihood, own: Likelihood) -> str:
    named = _named(line)
    gap = best.log_likelihood - own.log_likelihood
    if not isfinite(gap):
        return f"{named} A fit with no residuals has a likelihood without bound."
    times = number(exp(abs(gap))) if abs(gap) < 700 else f"10^{abs(gap) / log(10):,.0f}"
    if gap >= -1e-9:
        return f"{named} The data are {times} times as likely under the optimum."
    return f"{named} It is {times} times as likely as a fit held back by its basis or penalty."
