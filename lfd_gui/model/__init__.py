"""The mathematics of linear models, on numpy. The names in `__all__` are the public interface.

Start reading at `fitting.py`.
"""

from lfd_gui.model.solvers import Coordinate
from lfd_gui.model.solvers import Newton
from lfd_gui.model.solvers import Adam
from lfd_gui.model.solvers import Nesterov
from lfd_gui.model.losses import Poisson
from lfd_gui.model.losses import Logistic
from lfd_gui.model.losses import Absolute
from lfd_gui.model.bases import Gaussian, Legendre, Linear, Polynomial, Sigmoid, Terms
from lfd_gui.model.errors import InputError
from lfd_gui.model.fits import Fit
from lfd_gui.model.fitting import fit
from lfd_gui.model.losses import Huber, Squared
from lfd_gui.model.solvers import (
    Batch,
    Direct,
    LocallyWeighted,
    MiniBatch,
    Momentum,
    Perceptron,
    Pocket,
    Stochastic,
)

__all__ = ["Batch", "Direct", "Fit", "Gaussian", "Huber", "InputError", "Legendre", "Linear", "LocallyWeighted", "MiniBatch", "Momentum", "Perceptron", "Pocket", "Polynomial", "Sigmoid", "Squared", "Stochastic", "Terms", "fit", "Absolute", "Logistic", "Poisson", "Nesterov", "Adam", "Newton", "Coordinate"]
