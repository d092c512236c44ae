"""The mathematics of linear models, on numpy. The names in `__all__` are the public interface.

Start reading at `least_squares`, `descent.rules`, `local` and `perceptron`: the textbook forms.
"""

from lfd_gui.model.bases.choices import Gaussian, Linear, Polynomial, Sigmoid, Terms
from lfd_gui.model.errors import InputError
from lfd_gui.model.fitting import Fit, fit
from lfd_gui.model.settings import (
    Batch,
    Direct,
    LocallyWeighted,
    MiniBatch,
    Perceptron,
    Pocket,
    Stochastic,
)

__all__ = [
    "Batch",
    "Direct",
    "Fit",
    "Gaussian",
    "InputError",
    "Linear",
    "LocallyWeighted",
    "MiniBatch",
    "Perceptron",
    "Pocket",
    "Polynomial",
    "Sigmoid",
    "Stochastic",
    "Terms",
    "fit",
]
