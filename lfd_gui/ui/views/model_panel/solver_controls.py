"""The solver and its options. The rare ones go into the folded form."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from lfd_gui.document import edits
from lfd_gui.model.settings import (
    Batch,
    Descent,
    Direct,
    Iterative,
    MiniBatch,
    Perceptron,
    Pocket,
    Solver,
    Stochastic,
)
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.notation import number
from lfd_gui.ui.widgets.controls import Chooser, NumberBox, checkbox
from lfd_gui.ui.widgets.layouts import Form
from lfd_gui.ui.widgets.slider import Slider, decades

_CURVE_SOLVERS = {
    Direct: "Direct",
    Batch: "Batch descent",
    Stochastic: "Stochastic",
    MiniBatch: "Mini-batch",
}
_CLASS_SOLVERS = _CURVE_SOLVERS | {Perceptron: "Perceptron", Pocket: "Pocket"}
_STARTS = {"zero": "Zero", "regression": "Regression"}


class SolverControls:
    def __init__(self, store: Store, form: Form, folded: Form) -> None:
        self._store, self._form, self._folded = store, form, folded
        self._kind = form.add("Solver", Chooser("solver", "How θ is found"))
        tip = (
            "The learning rate α. Past the red mark, descent can diverge. "
            "Empty the box for a safe rate."
        )
        self._alpha = form.add("α", Slider("alpha", tip, 1e-4, 1, blank="auto"))
        self._size = form.add("Batch", Slider("batch-size", "Rows in each step", 1, 64, whole=True))
        self._start = form.add("Start", Chooser("start", "The weights θ⁰ that the run begins with"))
        tip = "The most steps a run may take"
        self._steps = folded.add("Steps", NumberBox("steps", tip, whole=True, blank="auto"))
        tip = "The textbook rule: stop when no weight moves by as much as ε in a step"
        self._epsilon = folded.add("ε", NumberBox("epsilon", tip, blank="off"))
        tip = "Let α shrink as the run goes on"
        self._decay = folded.add(
            "", checkbox("Decay α", "decay", tip, lambda on: self._set(decay=on))
        )
        tip = "Visit the rows in a new seeded order on each pass"
        self._shuffle = folded.add(
            "", checkbox("Shuffle", "shuffle", tip, lambda on: self._set(shuffle=on))
        )
        self._kind.chosen.connect(self._choose)
        self._alpha.moved.connect(lambda value, gesture: self._set(gesture, alpha=value))
        self._size.moved.connect(lambda value, gesture: self._set(gesture, size=value))
        self._start.chosen.connect(lambda start: self._set(start=start))
        self._steps.entered.connect(lambda value: self._set(steps=value))
        self._epsilon.entered.connect(lambda value: self._set(epsilon=value))

    def refresh(self, applies: bool) -> None:
        settings, run = self._store.document.settings, self._store.result.run
        solver = settings.solver
        descent, sampled = isinstance(solver, Descent), isinstance(solver, Stochastic | MiniBatch)
        moved_start = isinstance(solver, Iterative) and (not descent or solver.start != "zero")
        self._form.reveal(self._kind, applies)
        self._form.reveal(self._alpha, descent)
        self._form.reveal(self._size, isinstance(solver, MiniBatch))
        self._form.reveal(self._start, moved_start)
        self._folded.reveal(self._steps, isinstance(solver, Iterative))
        self._folded.reveal(self._epsilon, descent)
        self._folded.reveal(self._decay, descent)
        self._folded.reveal(self._shuffle, sampled)
        self._kind.offer(_CLASS_SOLVERS if settings.classes else _CURVE_SOLVERS)
        self._kind.show_value(type(solver))
        if isinstance(solver, Iterative):
            starts: dict[Any, str] = dict(_STARTS)
            self._start.offer(starts | {solver.start: starts.get(solver.start, "Where clicked")})
            self._start.show_value(solver.start)
            self._steps.show_value(solver.steps)
        if isinstance(solver, Descent):
            self._epsilon.show_value(solver.epsilon)
            self._decay.setChecked(solver.decay)
            rate = float(run.rates[0]) if run and run.pocket is None else None
            if run and rate:
                self._alpha.set_range(*decades(run.stable_alpha * 2, -3, 0))
                self._alpha.mark(run.stable_alpha, self._store.theme.colour("error"))
                self._alpha.box.setPlaceholderText(
                    number(rate, 3) if solver.alpha is None else "auto"
                )
            self._alpha.show_value(solver.alpha, rate)
        if isinstance(solver, Stochastic | MiniBatch):
            self._shuffle.setChecked(solver.shuffle)
        if isinstance(solver, MiniBatch):
            self._size.show_value(solver.size)

    def _choose(self, kind: type[Solver]) -> None:
        """Each solver has its own scale of α, so only the start carries over."""
        old = self._store.document.settings.solver
        if kind is type(old):
            return
        if issubclass(kind, Iterative) and isinstance(old, Iterative):
            keeps = isinstance(old, Descent) == issubclass(kind, Descent)
            self._store.set(solver=kind(start=old.start if keeps else "zero"))
        else:
            self._store.set(solver=kind())  # type: ignore[call-arg]

    def _set(self, gesture: Hashable = None, **changes: Any) -> None:
        self._store.edit(partial(edits.with_solver, **changes), gesture)
