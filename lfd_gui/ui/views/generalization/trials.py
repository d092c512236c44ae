"""The controls and the table of the two studies that sample a known target."""

from collections.abc import Sequence

from lfd_gui.document.document import Document
from lfd_gui.model.data.tasks import Task
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.experiments import Experiment, Outcome, run_experiment
from lfd_gui.model.studies.targets import Target, task_of
from lfd_gui.results.wording import E_IN, E_OUT
from lfd_gui.ui.grid import Cell, Grid
from lfd_gui.ui.plot import Plot
from lfd_gui.ui.state.background import Request
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.views.generalization.study import Study
from lfd_gui.ui.widgets.controls import Chooser

_TARGETS: dict[Target, str] = {"sine": "sin πx", "halfplane": "Half-plane", "circle": "Circle"}
CAPTIONS = {
    "perfect": f"{E_IN} = 0",
    "support_vectors": "support vectors",
    "e_in": E_IN,
    "e_out": E_OUT,
    "loss_in": "loss in",
    "loss_out": "loss out",
}


class TrialStudy(Study[Outcome]):
    redraw: bool  # whether the half-plane is new in each trial

    def __init__(self, store: Store, name: str, plots: Sequence[Plot], points: int) -> None:
        table = Grid(store, f"{name}-table", "Each figure with its standard error")
        super().__init__(store, plots, table)
        tip = "The function f that makes the samples, with inputs uniform on [−1, 1]"
        self._target = self.form.add("Target", Chooser(f"{name}-target", tip))
        self._target.chosen.connect(self.changed)
        self.add_own_controls()
        self._points = self.number_box("Points", f"{name}-points", "Training points in each trial")
        tip = "A standard deviation for a curve; for classes, the share of labels flipped"
        self._noise = self.number_box("Noise", f"{name}-noise", tip, whole=False)
        self._trials = self.number_box("Trials", f"{name}-trials", "How many fresh samples to fit")
        self._seed = self.number_box("Seed", f"{name}-seed", "The same seed gives the same samples")
        self._seed.entered.connect(self._reseed)
        for box, value in (self._points, points), (self._noise, 0), (self._trials, 1000):
            box.show_value(value)

    def request(self, document: Document, settings: Settings) -> Request[Outcome]:
        target = self.choose_target(settings)
        self._seed.show_value(settings.seed)
        points = int(self._points.value or 0)
        trials = int(self._trials.value or 0)
        noise = self._noise.value or 0.0
        experiment = Experiment(
            target, points, settings, noise, trials, self.redraw, self.choose_rival(document)
        )
        return Request(experiment, lambda: run_experiment(experiment))

    def targets(self, task: Task) -> dict[Target, str]:
        return {target: text for target, text in _TARGETS.items() if task_of(target) == task}

    def choose_target(self, settings: Settings) -> Target:
        self._target.offer(self.targets(settings.task))
        return str(self._target.value)

    def choose_rival(self, document: Document) -> Settings | None:
        return None

    def add_own_controls(self) -> None:
        """Rows that come straight after the target's."""

    def tabulate(self, outcome: Outcome, names: Sequence[str], *more: Sequence[Cell]) -> None:
        contest = outcome.contest()
        rows: list[Sequence[Cell]] = [(name, *contest[name]) for name in list(contest)[:3]]
        rows += [
            (CAPTIONS.get(name, name), *outcome.figures[name])
            for name in names
            if name in outcome.figures
        ]
        rows += more
        if outcome.redrawn:
            rows.append(("drawn again", f"{outcome.redrawn:,}", ""))
        if outcome.against and outcome.against.caveat:
            rows.append(("pin unconverged", f"{outcome.against.unconverged:,}", ""))
        if outcome.caveat:
            rows.append(("unconverged", f"{outcome.unconverged:,}", ""))
        self.table.show_rows(("", "estimate", "std. error"), rows, ("text", "muted"))

    def _reseed(self, seed: float) -> None:
        """The seed belongs to the document, so that it is saved with it."""
        self.store.set(seed=seed)
        self.changed.emit()
