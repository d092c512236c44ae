"""The bases, one to a file. `basis.py` says what each must answer."""

from lfd_gui.model.bases.basis import Basis
from lfd_gui.model.bases.bumps import Gaussian, Sigmoid
from lfd_gui.model.bases.legendre import Legendre
from lfd_gui.model.bases.polynomial import Linear, Polynomial
from lfd_gui.model.bases.terms import Terms

BASES: tuple[type[Basis], ...] = (Linear, Polynomial, Legendre, Sigmoid, Gaussian, Terms)

__all__ = ["BASES", "Gaussian", "Legendre", "Linear", "Polynomial", "Sigmoid", "Terms"]
