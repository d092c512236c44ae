"""Where the θ of a fit comes from, as one of four kinds of value."""

from collections.abc import Callable

from lfd_gui.model.explain.balance import LassoBalance, PointBalance, lasso_balance, point_balance
from lfd_gui.model.explain.normal import NormalEquations
from lfd_gui.model.methods.class_gaussians import ClassGaussians
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array


def derivation_of(
    fit: LinearFit, points: Callable[[], tuple[Array, Array]]
) -> ClassGaussians | LassoBalance | NormalEquations | PointBalance:
    """`points` gives the training x and y in the order to show them, if they are all needed."""
    if gaussians := fit.class_gaussians():
        return gaussians
    if fit.penalty.has_corners:
        return lasso_balance(fit)
    return NormalEquations(fit) if fit.loss.gaussian else point_balance(fit, *points())
