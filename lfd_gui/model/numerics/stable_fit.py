"""Which form of a problem serves which loss.

Members are matched by their exact class, here and in every fast path, so that no subclass inherits
a shortcut unawares. What nobody foresaw is slow, and never wrong.
"""

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.losses import Logistic, Squared
from lfd_gui.model.losses.logistic import Softmax
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.methods.stepped_fit import DescentFit
from lfd_gui.model.numerics import logistic_blocks
from lfd_gui.model.numerics.blocks import BlockedDescentFit
from lfd_gui.model.numerics.dragging import design_of
from lfd_gui.model.numerics.quadratic import ExactProblem, QuadraticProblem
from lfd_gui.model.numerics.refinement import refined
from lfd_gui.model.numerics.softmax_problem import SoftmaxProblem
from lfd_gui.model.numerics.stable_hypothesis import StableHypothesis
from lfd_gui.model.numerics.stable_problem import StableProblem, check_room
from lfd_gui.model.problem import Problem
from lfd_gui.model.settings import Settings


def stable_fit(fit: LinearFit, exact: bool = False, guess: Hypothesis | None = None) -> LinearFit:
    """The same fit from the stable basis; if `exact`, with least squares to the last digit."""
    sample = fit.sample
    settings = fit.settings
    if exact and type(fit.problem) is Problem and (better := refined(fit.problem)):
        return type(fit)(sample, settings, better)
    kind: type[StableProblem] = ExactProblem if exact else QuadraticProblem
    if type(settings.loss) is not Squared:
        fit.encoding.check()
        check_room(sample.rows, fit.encoding.size)
        blocked = type(settings.loss) is Logistic and sample.rows >= logistic_blocks.FEWEST_ROWS
        kind = SoftmaxProblem if type(settings.loss) is Softmax else StableProblem
        if blocked and sample.outputs == 1:
            kind = logistic_blocks.BlockedLogisticProblem
    problem = kind(sample, settings, design_of(sample, settings), guess)
    return (BlockedDescentFit if type(fit) is DescentFit else type(fit))(sample, settings, problem)


def in_stable_basis(fit: LinearFit, h: Hypothesis) -> Hypothesis:
    """The form of h to export. Weights that a stable fit left in the terms are better off so."""
    if isinstance(h, StableHypothesis) or isinstance(fit.problem, StableProblem):
        return h
    return stable_fit(fit).with_weights(h.scaled)


def quadratic_problem(sample: Sample, settings: Settings) -> QuadraticProblem:
    """For the shortcuts of studies, whose loss is squared."""
    return QuadraticProblem(sample, settings, design_of(sample, settings))
