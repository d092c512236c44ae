"""How long a fit takes, to keep it out of a frame or to refuse a study that would take hours.

The estimates count work and read no clock, so a study that runs on one machine runs on all.
"""

from lfd_gui.model.errors import LARGE_CELLS, LONG_RUN, InputError
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.numerics.blocks import blocks_serve
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers.run import Run

MOST_MINUTES = 20
_NEWTON_STEPS = 10
_FEWEST_STEPS = 20  # that are worth showing of a run
_USUAL_STEPS = 40  # twice what the cost curve shows at first
_AHEAD = 3  # times the step on show, which covers the axis of the cost curve
_MOST_LATE = 20  # times the usual budget
_FRAME_SECONDS = 0.0015  # for the steps of a run
_FRAME_PERCEPTRON_STEPS = 10_000
_FRAME_PERCEPTRON_CELLS = 5_000  # rows × weights
_FRAME_STOCHASTIC_CELLS = 160_000  # rows read × weights


def fit_seconds(m: int, inputs: int, settings: Settings, queries: int = 1) -> float:
    """Roughly how long it takes to fit m rows and predict at some `queries`, on one core."""
    if settings.solver.get("kernel"):
        return 5e-3 + 5e-5 * m + 1e-9 * m * (m + queries)
    if not settings.solver.has_weights:
        return 2e-3 + (1e-7 * m + 5e-6 * queries if inputs == 1 else 1e-8 * m * (queries + 20))
    p = settings.basis.size(inputs) + 1
    factoring = 2e-10 * (m + 10 * p) * p**2
    seconds = 5e-4 + 1e-8 * (m + queries) * p + factoring
    if not settings.loss.gaussian:
        seconds += _NEWTON_STEPS * (1e-4 + 5e-8 * m + factoring)
    if settings.solver.takes_steps:
        seconds += 1e-3 + settings.solver.step_limit(m) * step_seconds(m, p, settings)
    return seconds


def step_seconds(m: int, weights: int, settings: Settings) -> float:
    """The same for one step of the solver."""
    solver = settings.solver
    if blocks_serve(settings, m, weights):
        return 2e-8 * weights * (5 * solver.batch_size(m) if solver.samples_rows else 1)
    if not solver.descends:
        return 5e-6 + 1e-9 * m * weights
    reads_rows = solver.samples_rows or not settings.loss.gaussian or m * weights <= LARGE_CELLS
    rows = solver.batch_size(m) if reads_rows else weights
    return 1.5e-5 + rows * (3e-8 + 2e-9 * weights)


def run_in_a_frame(fit: LinearFit, on_show: int = 0) -> Run | None:
    """The run if a frame has time for it, or else its first steps, or else nothing.

    A frame may come a little late, rather than fall back from the step that is `on_show`.
    """
    m = fit.sample.rows
    weights = fit.features.size * fit.sample.outputs
    limit = fit.settings.solver.step_limit(m)
    usual = _steps_in_a_frame(m, weights, fit.settings)
    if usual is None:
        return None
    ahead = _AHEAD * on_show
    affordable = usual if on_show < usual else min(ahead, _MOST_LATE * usual)
    if limit <= affordable:
        return fit.run
    wanted = affordable if blocks_serve(fit.settings, m, weights) else max(_USUAL_STEPS, ahead)
    budget = min(wanted, affordable)
    return fit.run_within(budget) if budget >= _FEWEST_STEPS and limit <= LONG_RUN else None


def _steps_in_a_frame(m: int, weights: int, settings: Settings) -> int | None:
    """How many steps of a run one frame has time for. None if it had better not begin."""
    solver = settings.solver
    if not solver.descends:
        limit = solver.step_limit(m)
        is_small = limit <= _FRAME_PERCEPTRON_STEPS and m * weights <= _FRAME_PERCEPTRON_CELLS
        return limit if is_small else None
    # However few the steps, finding the stable rate of a stochastic solver reads every row.
    if solver.samples_rows and m * weights > _FRAME_STOCHASTIC_CELLS:
        return None
    return int(_FRAME_SECONDS / step_seconds(m, weights, settings))


def check_effort(seconds: float, work: str, advice: str) -> None:
    if seconds > 60 * MOST_MINUTES:
        hours = seconds / 3600
        time = f"{hours:,.0f} hours" if hours >= 2 else f"{seconds / 60:.0f} minutes"
        raise InputError(f"{work}, about {time}; the limit is {MOST_MINUTES} minutes. {advice}")
