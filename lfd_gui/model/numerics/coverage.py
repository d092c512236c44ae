"""What each fast path covers. Everything else takes the plain path, which is slow but never wrong.

Members are matched by their exact class, so that no subclass inherits a shortcut unawares.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

from lfd_gui.model.bases.basis import Basis
from lfd_gui.model.losses import Logistic, Squared
from lfd_gui.model.solvers import (
    Adam,
    Batch,
    Direct,
    LocallyWeighted,
    MiniBatch,
    Momentum,
    Nesterov,
    Perceptron,
    Pocket,
    Stochastic,
)
from lfd_gui.model.solvers.solver import Solver

if TYPE_CHECKING:
    from lfd_gui.model.settings import Settings

_allowed = ContextVar("fast paths allowed", default=True)

_MOST_TEXTBOOK_CELLS = 5_000
_MOST_UNARRAYED_TERMS = 10
_FEWEST_BLOCKED_ROWS = 2_000
# Past these sizes, composing maps costs more than a Python loop.
_MOST_COMPOSED_TERMS = 24
_MOST_COMPOSED_CELLS = 8_000
# Past these, fitting trials side by side gains nothing.
_MOST_STACKED_POINTS = 1000
_MOST_STACKED_LOCAL_POINTS = 30
_MOST_STACKED_TERMS = 64


@contextmanager
def plain_paths_only() -> Iterator[None]:
    """Turn every fast path off, to check it against the plain one."""
    token = _allowed.set(False)
    try:
        yield
    finally:
        _allowed.reset(token)


def triangle_serves(settings: "Settings") -> bool:
    """`quadratic.py`: with the squared loss, a triangle can stand in for the rows.

    That holds under a lasso too, whose active set then never reads them.
    """
    return _allowed.get() and type(settings.loss) is Squared


def _quadratic(settings: "Settings") -> bool:
    """Whether the whole of J is a quadratic, as the shortcuts below need: a lasso has corners."""
    return triangle_serves(settings) and not settings.lasso


def logistic_blocks_serve(settings: "Settings", m: int) -> bool:
    """`logistic_blocks.py`: the optimum of the logistic loss on many rows, without a lasso."""
    logistic = type(settings.loss) is Logistic and not settings.solver.generative
    return _allowed.get() and logistic and not settings.lasso and m >= _FEWEST_BLOCKED_ROWS


def blocks_serve(settings: "Settings", m: int, terms: int) -> bool:
    """`blocks.py`: on a quadratic, these solvers' steps are affine maps that can be composed."""
    solver = settings.solver
    if type(solver) in (Stochastic, MiniBatch):
        cells = terms**2 * solver.batch_size(m)
        small = terms <= _MOST_COMPOSED_TERMS and cells <= _MOST_COMPOSED_CELLS
        return _quadratic(settings) and small
    return _quadratic(settings) and type(solver) is Batch


def momentum_blocks_serve(settings: "Settings") -> bool:
    """`momentum_blocks.py`: at a constant rate on a quadratic, every step is the same map."""
    solver = settings.solver
    return _quadratic(settings) and type(solver) in (Momentum, Nesterov) and not solver.get("decay")


def adam_blocks_serve(settings: "Settings", terms: int, outputs: int) -> bool:
    """`adam_blocks.py`: a few weights are quicker in Python's floats than in arrays."""
    few = outputs == 1 and terms <= _MOST_UNARRAYED_TERMS
    return _quadratic(settings) and type(settings.solver) is Adam and few


def pair_steps_serve(solver: Solver) -> bool:
    """`pair_steps.py`: on a typed surface, these solvers at a constant rate."""
    return _allowed.get() and type(solver) in (Batch, Momentum, Adam) and not solver.get("decay")


def appending_serves(basis: Basis, inside_range: bool) -> bool:
    """`Triangle.with_rows`: new rows can join a factor if they leave the terms as they are."""
    unmoved = basis.depends_on == "nothing" or (basis.depends_on == "range" and inside_range)
    return _allowed.get() and unmoved


def leverage_serves(settings: "Settings") -> bool:
    """`leverage.py`: leave-one-out from one fit, where ŷ is linear in y."""
    direct = type(settings.solver) is Direct
    return _quadratic(settings) and direct and settings.basis.depends_on != "data"


def local_leverage_serves(settings: "Settings") -> bool:
    """The same for local regression, unless every row has a say in the scaling."""
    local = type(settings.solver) is LocallyWeighted
    return _allowed.get() and local and settings.scale in ("none", "minmax")


def spectrum_serves(settings: "Settings") -> bool:
    """`ridge_spectrum.py`: leave-one-out for many λ at once."""
    return leverage_serves(settings) and settings.scale in ("none", "minmax")


def gram_path_serves(settings: "Settings") -> bool:
    """`gram_path.py`: the lasso at many λ₁, where centring can stand in for a free intercept."""
    if settings.intercept:
        centred = not settings.penalize_intercept and settings.scale in ("none", "standard")
        return triangle_serves(settings) and centred
    return triangle_serves(settings) and settings.scale == "none"


def stacking_serves(settings: "Settings", points: int, inputs: int) -> bool:
    """`stacked.py`: the trials of an experiment side by side."""
    kind = type(settings.solver)
    if kind is LocallyWeighted:
        return _allowed.get() and points <= _MOST_STACKED_LOCAL_POINTS
    perceptron = kind in (Perceptron, Pocket) and isinstance(settings.solver.get("start"), str)
    small = points <= _MOST_STACKED_POINTS and settings.basis.size(inputs) < _MOST_STACKED_TERMS
    least_squares = _quadratic(settings) and (kind is Direct or perceptron)
    return small and (least_squares or _stacked_descent_serves(settings))


def _stacked_descent_serves(settings: "Settings") -> bool:
    """`stacked_descent.py`: logistic regression from zero, at a constant rate."""
    solver = settings.solver
    rate_given = type(solver) in (Stochastic, MiniBatch) and solver.get("alpha")
    plain = solver.get("start") == "zero" and not (solver.get("decay") or solver.get("epsilon"))
    model = type(settings.loss) is Logistic and not settings.lasso
    return _allowed.get() and model and plain and bool(rate_given or type(solver) is Batch)


def neighbourhood_serves(queries: int, cells: int) -> bool:
    """`local/`: many queries, or many points. One query on a few points takes the textbook form."""
    return _allowed.get() and (queries != 1 or cells > _MOST_TEXTBOOK_CELLS)
