"""How the document is being looked at. None of this is saved with it, or undone."""

from dataclasses import dataclass
from typing import Literal

from lfd_gui.document.data import Data
from lfd_gui.document.digits import PIXELS
from lfd_gui.results.digit_study import Drawing
from lfd_gui.results.own_line import OwnLine

Tool = Literal["select", "add", "brush", "erase"]
PlotKind = Literal["fit", "plane", "predicted", "residuals"]
WorkingPage = Literal[
    "derivation", "update", "conditioning", "size", "surface", "likelihood", "margins", "signals"
]
Route = Literal["inverse", "elimination", "qr", "operations"]


@dataclass(frozen=True)
class ViewState:
    """Indices may be out of range for the present document; views wrap them with %."""

    tool: Tool = "add"
    plot: PlotKind | None = None  # None picks the natural one for the data
    across: int = 0  # the input on the horizontal axis
    up: int = 1  # the input on the vertical axis of a plane
    output: int = 0  # or the class in hand, which new points get
    fixed: tuple[tuple[str, float], ...] = ()  # inputs off the axes; the rest stand at their means
    colour_by: str | None = None  # a category; None picks the first, and "" none
    judge_by: str | None = None  # a column of true classes, for the ROC curves
    residuals: bool = False
    basis_functions: bool = False
    pinned_lines: bool = True
    hide_answer: bool = False
    table: bool = False
    features: bool = False
    tab: str = "descent"  # "none" folds them away
    log_cost: bool = False
    in_passes: bool | None = None  # how compared runs keep time; None leaves it to their clock
    weight_pair: tuple[int, int] | None = None  # the axes of the cost contours, once chosen
    working_page: WorkingPage = "derivation"
    diagnostics_page: Literal["plots", "tests"] = "plots"  # where there is no room for both
    route: Route = "inverse"  # by which Derivation solves the normal equations
    elimination_step: int = 0
    swept: tuple[float, ...] = ()  # what a validation curve tries for its first setting, if chosen
    noise: bool = False  # bells of Gaussian noise around the fit
    band: bool = False  # the confidence band
    prediction_band: bool = False
    own_line: bool = False
    handles: OwnLine | None = None  # where the user's own line is; None is level, through the mean
    term_pair: tuple[int, int] = (0, 1)  # the axes of feature space, not counting the constant
    drawing: Drawing | None = None  # the digit on the pad, which is no part of the data

    @property
    def paints(self) -> bool:
        """Whether a drag is a stroke, which leaves the points no way to be grabbed or selected."""
        return self.tool in ("brush", "erase")

    def fixing(self, name: str, value: float | None) -> tuple[tuple[str, float], ...]:
        """`fixed`, with one input at another value or level, or with None back at its mean."""
        others = tuple(each for each in self.fixed if each[0] != name)
        return others if value is None else (*others, (name, min(max(value, -1e100), 1e100)))

    def moves_points(self, data: Data) -> bool:
        """Whether the canvas's axes are inputs, so that points can be added and dragged there."""
        against_predictions = self.plot in ("predicted", "residuals") and not data.labels
        return not against_predictions and data.inputs != PIXELS and bool(data.numeric_inputs)
