"""x → X. `features.py` has the whole: categories are encoded, and a basis transforms the rest.

The bases are one to a file, and `basis.py` says what each must answer.
"""

from lfd_gui.model.features.basis import Basis
from lfd_gui.model.features.bumps import Gaussian, Sigmoid
from lfd_gui.model.features.legendre import Legendre
from lfd_gui.model.features.polynomial import Linear, Polynomial
from lfd_gui.model.features.radial import Radial
from lfd_gui.model.features.spline import Spline
from lfd_gui.model.features.terms import Terms

BASES: tuple[type[Basis], ...] = (
    Linear,
    Polynomial,
    Legendre,
    Spline,
    Sigmoid,
    Gaussian,
    Radial,
    Terms,
)

__all__ = [
    "BASES",
    "Gaussian",
    "Legendre",
    "Linear",
    "Polynomial",
    "Radial",
    "Sigmoid",
    "Spline",
    "Terms",
]
