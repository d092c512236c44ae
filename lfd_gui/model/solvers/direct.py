"""The solvers that take no steps."""

from typing import TYPE_CHECKING, Annotated

from lfd_gui.model.parameters import Param
from lfd_gui.model.solvers.solver import Solver

if TYPE_CHECKING:
    from lfd_gui.model.settings import Settings

_TAU = Param(
    "τ",
    "The bandwidth τ of locally weighted regression: how far from a query points still count",
    title="Bandwidth τ",
    low=1e-100,
    slider=(0.001, 1),
    unit="x",
    usual=0.1,
    simplest="high",
)


class Direct(Solver, frozen=True):
    """The optimum itself: θ = X†y for least squares, and Newton's method for another loss."""

    title = "Direct"
    noun = "the direct solver"


class LocallyWeighted(Solver, frozen=True, tag="lwr"):
    """Locally weighted regression: a new line for every query.

    It is fitted to the points within a few `tau` of the query; see `model/local.py`.
    """

    title = "LWR"
    noun = "locally weighted regression"
    task = "curve"
    prominent = True
    has_weights = False
    is_model = True

    tau: Annotated[float, _TAU]

    def ignores(self, settings: "Settings") -> dict[str, str]:
        names = "basis", "intercept", "ridge", "lasso", "penalize_intercept", "cost"
        return dict.fromkeys(names, "on locally weighted regression, which fits plain lines")
