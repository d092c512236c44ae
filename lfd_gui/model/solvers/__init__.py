"""The rules for one step down J, one to a file. `solver.py` says what each must answer.

`recording.py` runs any of them, by its `schedule`, until one of its `stopping` rules fires.
"""

from lfd_gui.model.solvers.adam import Adam
from lfd_gui.model.solvers.batch import Batch
from lfd_gui.model.solvers.coordinate import Coordinate
from lfd_gui.model.solvers.momentum import Momentum
from lfd_gui.model.solvers.nesterov import Nesterov
from lfd_gui.model.solvers.newton import Newton
from lfd_gui.model.solvers.procedure import Direct
from lfd_gui.model.solvers.solver import Solver
from lfd_gui.model.solvers.stochastic import MiniBatch, Stochastic

SOLVERS: tuple[type[Solver], ...] = (
    Batch,
    Stochastic,
    MiniBatch,
    Momentum,
    Nesterov,
    Adam,
    Newton,
    Coordinate,
)

__all__ = [
    "SOLVERS",
    "Adam",
    "Batch",
    "Coordinate",
    "Direct",
    "MiniBatch",
    "Momentum",
    "Nesterov",
    "Newton",
    "Stochastic",
]
