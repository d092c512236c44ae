"""Refusing a study that would take hours, before it starts.

The estimate counts work and reads no clock, so a study that runs on one machine runs on all.
"""

from lfd_gui.model.errors import InputError
from lfd_gui.model.settings import Batch, Descent, Iterative, LocallyWeighted, Settings
from lfd_gui.model.solvers.perceptron import perceptron_steps
from lfd_gui.model.solvers.schedule import batch_size, step_limit

MOST_MINUTES = 20


def fit_seconds(m: int, inputs: int, settings: Settings, queries: int = 1) -> float:
    """Roughly how long it takes to fit m rows and predict at some `queries`, on one core."""
    solver, p = settings.solver, settings.basis.size(inputs) + 1
    if isinstance(solver, LocallyWeighted):
        return 2e-3 + (1e-7 * m + 5e-6 * queries if inputs == 1 else 1e-8 * m * (queries + 20))
    seconds = 5e-4 + 1e-8 * (m + queries) * p + 2e-10 * (m + 10 * p) * p**2
    if isinstance(solver, Descent):
        rows_a_step = 1 if isinstance(solver, Batch) else 5 * batch_size(solver, m)
        return seconds + 1e-3 + 2e-8 * step_limit(solver, m) * rows_a_step * p
    if isinstance(solver, Iterative):
        return seconds + perceptron_steps(solver) * (5e-6 + 1e-9 * m * p)
    return seconds


def check_effort(seconds: float, work: str, advice: str) -> None:
    if seconds > 60 * MOST_MINUTES:
        hours = seconds / 3600
        time = f"{hours:,.0f} hours" if hours >= 2 else f"{seconds / 60:.0f} minutes"
        raise InputError(f"{work}, about {time}; the limit is {MOST_MINUTES} minutes. {advice}")
