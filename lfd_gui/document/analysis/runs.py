"""What a run is compared with: other solvers, other starts, and the test data."""

import numpy as np

from lfd_gui.document.data.points import current
from lfd_gui.document.document import RowSet
from lfd_gui.document.result import Result
from lfd_gui.model.fits import LinearFit
from lfd_gui.model.parameters import changed
from lfd_gui.model.solvers import Batch, MiniBatch, Stochastic
from lfd_gui.model.solvers.perceptron import misclassified
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.solvers.solver import Iterative, Solver
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import chunks, stage

_RACERS: dict[str, type[Iterative]] = {"batch": Batch, "SGD": Stochastic, "mini-batch": MiniBatch}


def racing_name(solver: Solver) -> str:
    names = {kind.name(): name for name, kind in _RACERS.items()}
    return names.get(solver.name(), solver.title)


def rivals(fit: LinearFit) -> dict[str, Run]:
    """The runs to race this one against.

    They are the other descents from the same start, each at its own automatic rate; or for the
    perceptron and the pocket, the run from the other start.
    """
    solver = fit.settings.solver
    others: dict[str, Solver] = {}
    if solver.descends:
        start = solver.get("start")
        others = {name: kind(start=start) for name, kind in _RACERS.items()}
        others.pop(racing_name(solver), None)
    elif solver.takes_steps:
        start = "zero" if solver.get("start") == "regression" else "regression"
        others = {f"from {start}": changed(solver, start=start)}
    runs = {}
    for index, (name, other) in enumerate(others.items()):
        with stage(index, len(others)):
            if run := LinearFit(fit.sample, changed(fit.settings, solver=other)).run:
                runs[name] = run
    return runs


def errors_on_test_data(result: Result) -> Array | None:
    """The fraction of test points misclassified at each record of the run."""
    test = current(result.document, RowSet.TEST)
    if not (result.linear and result.run and len(test)):
        return None
    path, wrong = result.run.path[:, :, 0].T, np.zeros(len(result.run))
    for rows in chunks(len(test), 1 + 500_000 // len(result.run)):
        with np.errstate(over="ignore", invalid="ignore"):
            signal = result.linear.objective.scaled_design(test.x[rows]) @ path
            wrong += misclassified(signal, test.y[rows]).sum(axis=0)
    return wrong / len(test)
