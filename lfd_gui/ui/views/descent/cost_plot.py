"""Cost against step; for the perceptron and the pocket, the share of points misclassified."""

from dataclasses import replace
from functools import partial

import numpy as np

from lfd_gui.document.analysis.notices import Notice
from lfd_gui.document.analysis.runs import errors_on_test_data, racing_name, rivals
from lfd_gui.model.errors import InputError
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array
from lfd_gui.ui.plot import Axis, Dots, Line, Mark, Plot, Rule
from lfd_gui.ui.plot.marks import Dash
from lfd_gui.ui.plot.viewport import along, padded
from lfd_gui.ui.state.background import Background, Pace, Request, State
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.notation import E_IN, E_OUT, number
from lfd_gui.ui.style.theme import Role

Comparison = tuple[Run, dict[str, Run], Array | None]  # a run, its rivals and its test errors
_PACE = Pace(patience=0.3)
_RIVAL_COLOURS: tuple[Role, ...] = ("rival", "muted", "other")
_MOST_POINTS = 1_200


class CostPlot(Plot):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "cost-curve")
        self._comparing = Background(
            self, store, "Running the comparison", self._request, self._show, self._withdraw, _PACE
        )
        self._rivals: dict[str, Run] = {}
        self._on_test: tuple[Run | None, Array | None] = None, None

    def refresh(self) -> None:
        run = self.store.result.run
        kinds = {rival.counts_mistakes for rival in self._rivals.values()}
        if not run or kinds != {run.counts_mistakes} or not self.store.view_state.race:
            self._rivals = {}
        self._comparing.ask()
        self._draw()

    def _draw(self) -> None:
        store, result, run = self.store, self.store.result, self.store.result.run
        if not (result.linear and run):
            self.name_parts("Cost", Axis(kind="hidden"), Axis(kind="hidden"))
            self.draw([])
            return
        record, errors = min(store.player.record, len(run) - 1), run.counts_mistakes
        racing = store.view_state.race and not errors
        along_run = partial(_positions, in_passes=racing)
        now = float(along_run(run)[record])
        longest = max(float(along_run(each)[-1]) for each in (run, *self._rivals.values()))
        end = min(_window(now, 2 if racing and run.steps_per_pass > 1 else 20), longest) or 1
        trace = partial(_trace, now=now if store.player.started else -1, end=end)
        marks: list[Mark] = []
        for (name, rival), colour in zip(
            self._rivals.items(), _RIVAL_COLOURS[errors:], strict=False
        ):
            costs = 100 * self._kept(rival, rival.costs) if errors else rival.costs
            marks += trace(along_run(rival), costs, colour, name)
        if errors:
            marks += self._error_marks(run, trace)
            title, y_axis = "Points misclassified", Axis("%")
        else:
            best, symbol = (
                result.linear.objective.optimal_cost,
                store.notation.cost(result.document.settings),
            )
            name = racing_name(result.document.settings.solver) if racing else ""
            marks += [Rule("optimum", y=best, width=1.5, label="optimum")]
            marks += trace(along_run(run), run.costs, "step", name)
            title = f"{symbol} = {number(run.costs[record])}"
            title += "" if racing else f", at best {number(best)}"
            y_axis = Axis(symbol, "log" if store.view_state.log_cost else "number")
        height = run.costs[record] * (100 if errors else 1)
        marks.append(Dots([now], [height], "step", 9))
        x_axis = Axis("passes over the data") if racing else Axis("step k", "whole")
        self.name_parts(title, x_axis, y_axis)
        self.draw(marks)
        heights = [[m.y] if isinstance(m, Rule) else m.y for m in marks] + [[0.0]]
        levels = np.concatenate([along(np.array(y, float), y_axis.kind == "log") for y in heights])
        self.frame((-0.02 * end, 1.02 * end), padded(levels), (store.workspace, end))

    def _error_marks(self, run: Run, trace: "partial[list[Mark]]") -> list[Mark]:
        pocket = self.store.result.document.settings.solver.keeps_best
        steps, marks = run.steps.astype(float), list[Mark]()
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

    def _request(self) -> Request[Comparison]:
        result, race = self.store.result, self.store.view_state.race
        fit, run = result.linear, result.run
        if not (fit and run) or not (race or run.counts_mistakes):
            raise InputError("There is nothing to compare the run with.")

        def work() -> Comparison:
            on_test = errors_on_test_data(result) if run.counts_mistakes else None
            return run, rivals(fit) if race else {}, on_test

        return Request((run, race), work)

    def _show(self, comparison: Comparison) -> None:
        run, self._rivals, on_test = comparison
        self._on_test = run, on_test
        self.refresh()

    def _withdraw(self, sentence: str) -> None:
        """The run's own curve keeps the plot, so trouble goes to the status line."""
        if self._rivals:
            self._rivals = {}
            self._draw()
        if self._comparing.state in (State.FAILED, State.CANCELLED):
            self.store.tell(Notice(sentence, "error"))


def _positions(run: Run, in_passes: bool) -> Array:
    return run.steps / (run.steps_per_pass if in_passes else 1)


def _window(position: float, least: float) -> float:
    """The axis grows in round jumps as the run goes on, so the first steps are not a sliver."""
    ends = (m * 10.0**e for e in range(10) for m in (1, 2, 5))
    return next(end for end in ends if end >= max(least, 1.1 * position))


def _trace(
    x: Array, y: Array, colour: Role, label: str, width: float = 2, *, now: float, end: float
) -> list[Mark]:
    """Solid as far as the player has come, and faint beyond."""
    reached, shown = np.searchsorted(x, [now, end], "right")
    ahead, behind = _thinned(max(reached - 1, 0), min(shown + 1, len(x))), _thinned(0, reached)
    dash: Dash = "dashed" if colour == "test" else "solid"
    line = Line(x[behind], y[behind], colour, width, dash, label=label)
    return [
        replace(line, x=x[ahead], y=y[ahead], width=min(width, 1.5), alpha=0.35, label=""),
        line,
    ]


def _thinned(start: int, stop: int) -> "np.ndarray":
    stride = (1 + (stop - start) // _MOST_POINTS) | 1  # odd, so that a zigzag stays one
    return np.append(np.arange(start, stop - 1, stride), np.arange(max(start, stop - 1), stop))
