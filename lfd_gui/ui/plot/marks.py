"""What a plot can show. Marks are plain values, so they can be built off the UI thread."""

from dataclasses import dataclass
from typing import Literal

from numpy.typing import ArrayLike

from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.ui.style.theme import Role

Shape = Literal[
    "circle", "triangle", "square", "star", "cross", "diamond", "down", "plus", "left", "right",
    "pentagon",
]  # fmt: skip
Dash = Literal["solid", "dashed", "dotted"]


@dataclass(frozen=True, eq=False, kw_only=True)
class _Styled:
    """A mark with a label gets a place in the legend. Files leave out one that is `screen_only`."""

    label: str = ""
    alpha: float = 1.0
    screen_only: bool = False


@dataclass(frozen=True, eq=False)
class Line(_Styled):
    """NaN leaves a gap. With `pairs`, each two points are a segment of their own."""

    x: ArrayLike
    y: ArrayLike
    colour: Role
    width: float = 2.0
    dash: Dash = "solid"
    pairs: bool = False


@dataclass(frozen=True, eq=False)
class Rule(_Styled):
    """A line right across the plot, at one x or at one y."""

    colour: Role
    x: float | None = None
    y: float | None = None
    width: float = 1.0
    dash: Dash = "dashed"


@dataclass(frozen=True, eq=False)
class Dots(_Styled):
    """A dot at each x, y. `size` is in pixels, and `grow` multiplies it dot by dot."""

    x: ArrayLike
    y: ArrayLike
    colour: Role
    size: float = 8.0
    shape: Shape = "circle"
    hollow: bool = False
    grow: Array | None = None


@dataclass(frozen=True, eq=False)
class Area(_Styled):
    """Filled polygons, with NaN between one and the next."""

    x: ArrayLike
    y: ArrayLike
    colour: Role


@dataclass(frozen=True, eq=False)
class Image(_Styled):
    """`values` (rows, columns) in [−1, 1], bottom row first, fill the box x × y.

    A value's size is the opacity of `colour`, or of `negative` where it is below zero.
    With `classes`, each cell has the colour of the class at that place instead.
    """

    values: Array
    x: tuple[float, float]
    y: tuple[float, float]
    colour: Role
    negative: Role = "negative"
    blended: bool = False
    classes: Indices | None = None


@dataclass(frozen=True, eq=False)
class Text(_Styled):
    """A label in a plot.

    `anchor` is the point of the text, as shares of its width and height, that stands at x, y.

    With a `clearance`, it stands that many pixels away instead, on the side with the fewest marks.
    """

    x: float
    y: float
    text: str
    colour: Role = "text"
    anchor: tuple[float, float] = (0.0, 1.0)
    clearance: float = 0.0


Mark = Line | Rule | Dots | Area | Image | Text
