"""The ways to fit a sample. `fit.py` says what a method is, and what it gives.

Most models minimise J: `linear_fit.py` directly, and `stepped_fit.py` by a solver's steps.
"""

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.methods.discriminant import Discriminant
from lfd_gui.model.methods.fit import Fit, Method
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.methods.local import LocallyWeighted
from lfd_gui.model.methods.one_against_all import KernelsAgainstAllFit, WeightsAgainstAllFit
from lfd_gui.model.methods.perceptron import Perceptron, Pocket
from lfd_gui.model.methods.stepped_fit import DescentFit
from lfd_gui.model.methods.svm import SVM
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers.solver import Solver

METHODS: tuple[type[Method], ...] = (Perceptron, Pocket, Discriminant, SVM, LocallyWeighted)

__all__ = ["METHODS", "SVM", "Discriminant", "LocallyWeighted", "Perceptron", "Pocket", "plain_fit"]


def plain_fit(sample: Sample, settings: Settings) -> Fit:
    """The fit as the textbook has it. Nothing is solved until it is asked for."""
    settings = settings.effective
    if settings.one_vs_all:
        rows = sample
        sample = rows.remembered("signed", lambda: rows.like(rows.x, settings.targets(rows.y)))
        if not settings.solver.has_weights:
            return KernelsAgainstAllFit(sample, settings, plain_fit)
        if isinstance(settings.solver, Method):
            return WeightsAgainstAllFit(sample, settings, plain_fit)
    if isinstance(settings.solver, Method):
        return settings.solver.fit(sample, settings)
    if isinstance(settings.solver, Solver):
        return DescentFit(sample, settings)
    return LinearFit(sample, settings)
