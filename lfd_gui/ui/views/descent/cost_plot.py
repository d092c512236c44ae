"""Cost against step; for the perceptron and the pocket, the share of points misclassified."""

from dataclasses import replace
from functools import partial
from math import inf

import numpy as np

from lfd_gui.model.errors import InputError
from lfd_gui.model.solvers.run import Corrections, Run
from lfd_gui.model.support.arrays import Array, norm
from lfd_gui.model.support.number_text import number
from lfd_gui.results.notices import Notice
from lfd_gui.results.result import Result, errors_on_test_data
from lfd_gui.results.wording import E_IN, E_OUT
from lfd_gui.ui.plot import Axis, Dots, Line, Mark, Plot, Rule
from lfd_gui.ui.plot.marks import Dash
from lfd_gui.ui.plot.viewport import along, padded
from lfd_gui.ui.state.background import Background, Request, State, Urgency
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.theme import RUN_COLOURS, Role

Tested = tuple[Run | None, Array | None]  # a run and its errors on the test data
_PACE = Urgency(patience=0.3)
_MOST_POINTS = 1_200


class CostPlot(Plot):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "cost-curve")
        self._testing = Background(
            self, store, "Testing the run", self._request, self._show, self._withdraw, _PACE
        )
        self._on_test: Tested = None, None

    def refresh(self) -> None:
        self._testing.ask()
        self._draw()

    def _draw(self) -> None:
        store = self.store
        result = self.store.result
        run = result.run
        if not (run and (clock := store.clock)):
            self.blank(self.message, "Cost")
            return
        record = min(store.player.record, len(run) - 1)
        errors = isinstance(run, Corrections)
        now = clock.time(store.player.record)
        least = 2 if clock.in_passes and run.steps_per_pass > 1 else 20
        end = min(_window(now, least), inf if result.hidden else clock.time(clock.last)) or 1
        reached = now if store.player.started else -1
        trace = partial(_trace, now=reached, end=-1 if result.hidden else end)
        floor = _floor(result) if store.view_state.log_cost else 0.0
        marks: list[Mark] = []
        framed: list[Mark] = []  # a run that diverges would flatten the others
        for other, other_run in result.comparison.drawn:
            costs = 100 * self._kept(other_run, other_run.costs) if errors else other_run.costs
            label = store.notation(other.label)
            curve = trace(clock.along(other_run), costs - floor, RUN_COLOURS[other.slot], label)
            marks += curve
            if other_run.status != "diverged":
                framed += curve
        of_others = len(marks)
        if errors:
            marks += self._error_marks(run, trace)
            title = "Points misclassified"
            y_axis = Axis("%")
        else:
            symbol = store.notation.cost(result.document.settings)
            if result.surface:
                symbol = store.notation("J")
            title = f"{symbol} = {number(run.costs[record])}"
            label = store.notation(result.comparison.label)
            marks += trace(clock.along(run), run.costs - floor, "step", label)
            if result.linear and not result.linear.has_optimum:
                theta = result.linear.scaling.to_original(run.path[record])
                title += ";" if result.hidden else ", with no least value;"
                title += store.notation(f" ‖θ‖ = {number(norm(theta))}")
            elif result.linear and result.optimum:
                best = result.linear.optimal_cost
                if not floor:
                    marks.append(Rule("optimum", y=best, width=1.5, label="optimum"))
                title += "" if result.comparison.others else f", at best {number(best)}"
            name = f"{symbol} − least {symbol}" if floor else symbol
            y_axis = Axis(name, "log" if store.view_state.log_cost else "number")
        height = (run.costs[record] - floor) * (100 if errors else 1)
        marks.append(Dots([clock.along(run)[record]], [height], "step", 9))
        x_axis = Axis("passes over the data") if clock.in_passes else Axis("step k", "whole")
        self.name_parts(title, x_axis, y_axis)
        self.draw(marks)
        if run.cut_short and clock.time(clock.last) <= end < self.asked[0][1]:
            return  # the axes wait for the rest of the run
        if framed and run.status == "diverged":
            framed.append(Dots([0], run.costs[:1] - floor, "step"))
        else:
            framed += marks[of_others:]
        heights = [[m.y] if isinstance(m, Rule) else m.y for m in framed] + [[0.0]]
        levels = np.concatenate([along(np.array(y, float), y_axis.kind == "log") for y in heights])
        subject = store.workspace, _window(now, least)  # a run a little longer moves nothing
        self.frame((-0.02 * end, 1.06 * end), padded(levels), subject)

    def _error_marks(self, run: Run, trace: "partial[list[Mark]]") -> list[Mark]:
        pocket = run.pocket is not None
        steps = run.steps.astype(float)
        marks = list[Mark]()
        measured, on_test = self._on_test
        if measured is run and on_test is not None:
            label = f"pocket {E_OUT}" if pocket else E_OUT
            marks += trace(steps, 100 * on_test, "test", E_OUT, 1) if pocket else []
            marks += trace(
                steps, 100 * self._kept(run, on_test), "test", label, 2.5 if pocket else 1.5
            )
        marks += trace(steps, 100 * run.costs, "step", E_IN, 1 if pocket else 1.5)
        if pocket:
            marks += trace(steps, 100 * self._kept(run, run.costs), "rival", f"pocket {E_IN}", 2.5)
        return marks

    def _kept(self, run: Run, errors: Array) -> Array:
        """The errors of the weights that the solver would report at each step."""
        return errors if run.pocket is None else errors[run.pocket]

    def _request(self) -> Request[Tested]:
        result = self.store.result
        run = result.run
        if not isinstance(run, Corrections):
            raise InputError("Only a run that counts mistakes is tested step by step.")
        return Request(run, lambda: (run, errors_on_test_data(result)))

    def _show(self, tested: Tested) -> None:
        self._on_test = tested
        self.refresh()

    def _withdraw(self, sentence: str) -> None:
        """The run's own curve keeps the plot, so trouble goes to the status line."""
        if self._testing.state in (State.FAILED, State.CANCELLED):
            self.store.tell(Notice(sentence, "error"))


def _floor(result: Result) -> float:
    """What a log axis measures costs from: 0, or the least of them if that is below 0."""
    runs = [result.run, *(run for _, run in result.comparison.drawn)]
    lows = [run.costs[np.isfinite(run.costs)].min(initial=0) for run in runs if run]
    if result.linear and result.linear.has_optimum:
        lows.append(result.linear.optimal_cost)
    return float(min(lows))


def _window(position: float, least: float) -> float:
    """The axis grows in round jumps as the run goes on, so the first steps are not a sliver."""
    ends = (m * 10.0**e for e in range(10) for m in (1, 2, 5))
    return next(end for end in ends if end >= max(least, 1.1 * position))


def _trace(
    x: Array, y: Array, colour: Role, label: str, width: float = 2, *, now: float, end: float
) -> list[Mark]:
    """Solid as far as the player has come, and faint from there to `end`."""
    reached, shown = np.searchsorted(x, [now, end], "right")
    ahead = _thinned(max(reached - 1, 0), min(shown + 1, len(x)) if end > now else 0)
    behind = _thinned(0, reached)
    dash: Dash = "dashed" if colour == "test" else "solid"
    line = Line(x[behind], y[behind], colour, width, dash, label=label)
    return [
        replace(line, x=x[ahead], y=y[ahead], width=min(width, 1.5), alpha=0.35, label=""),
        line,
    ]


def _thinned(start: int, stop: int) -> "np.ndarray":
    stride = (1 + (stop - start) // _MOST_POINTS) | 1  # odd, so that a zigzag stays one
    return np.append(np.arange(start, stop - 1, stride), np.arange(max(start, stop - 1), stop))
