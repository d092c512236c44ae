"""The mathematics of linear models, on numpy. The names in `__all__` are the public interface.

Start reading at `fitting.py`.
"""

from lfd_gui.model.errors import InputError
from lfd_gui.model.features import (
    Gaussian,
    Legendre,
    Linear,
    Polynomial,
    Radial,
    Sigmoid,
    Spline,
    Terms,
)
from lfd_gui.model.features.kernels import PolynomialKernel, RBFKernel
from lfd_gui.model.fitting import fit
from lfd_gui.model.losses import Absolute, Hinge, Huber, Logistic, Poisson, Squared
from lfd_gui.model.methods import SVM, Discriminant, LocallyWeighted, Perceptron, Pocket
from lfd_gui.model.named_fit import NamedFit as Fit
from lfd_gui.model.solvers import (
    Adam,
    Batch,
    Coordinate,
    Direct,
    MiniBatch,
    Momentum,
    Nesterov,
    Newton,
    Stochastic,
)

__all__ = [
    "SVM",
    "Absolute",
    "Adam",
    "Batch",
    "Coordinate",
    "Direct",
    "Discriminant",
    "Fit",
    "Gaussian",
    "Hinge",
    "Huber",
    "InputError",
    "Legendre",
    "Linear",
    "LocallyWeighted",
    "Logistic",
    "MiniBatch",
    "Momentum",
    "Nesterov",
    "Newton",
    "Perceptron",
    "Pocket",
    "Poisson",
    "Polynomial",
    "PolynomialKernel",
    "RBFKernel",
    "Radial",
    "Sigmoid",
    "Spline",
    "Squared",
    "Stochastic",
    "Terms",
    "fit",
]
