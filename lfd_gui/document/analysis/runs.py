"""What a run is compared with: other solvers, other starts, and the test data."""

import numpy as np

from lfd_gui.document.data.points import current
from lfd_gui.document.result import Result
from lfd_gui.model.fitting import LinearFit
from lfd_gui.model.settings import Batch, Descent, Iterative, MiniBatch, Solver, Stochastic, changed
from lfd_gui.model.solvers.perceptron import misclassified
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import chunks, stage

DESCENT_NAMES: dict[type, str] = {Batch: "batch", Stochastic: "SGD", MiniBatch: "mini-batch"}


def rivals(fit: LinearFit) -> dict[str, Run]:
    """The other descents from the same start, each at its own automatic rate; or for the
    perceptron and the pocket, the run from the other start."""
    solver = fit.settings.solver
    others: dict[str, Solver] = {}
    if isinstance(solver, Descent):
        kinds = [kind for kind in DESCENT_NAMES if kind is not type(solver)]
        others = {DESCENT_NAMES[kind]: kind(start=solver.start) for kind in kinds}
    elif isinstance(solver, Iterative):
        start = "zero" if solver.start == "regression" else "regression"
        others = {f"from {start}": changed(solver, start=start)}
    runs = {}
    for index, (name, other) in enumerate(others.items()):
        with stage(index, len(others)):
            if run := LinearFit(fit.sample, changed(fit.settings, solver=other), flat=False).run:
                runs[name] = run
    return runs


def errors_on_test_data(result: Result) -> Array | None:
    """The fraction of test points misclassified at each record of the run."""
    test = current(result.document, test=True)
    if not (result.linear and result.run and len(test)):
        return None
    path, wrong = result.run.path[:, :, 0].T, np.zeros(len(result.run))
    for rows in chunks(len(test), 1 + 500_000 // len(result.run)):
        with np.errstate(over="ignore", invalid="ignore"):
            signal = result.linear.objective.design(test.x[rows]) @ path
            wrong += misclassified(signal, test.y[rows]).sum(axis=0)
    return wrong / len(test)
