"""Which two quantities the canvas shows, and the way between them and the table."""

from dataclasses import dataclass, replace

import numpy as np

from lfd_gui.document.data import Data, derived
from lfd_gui.document.digits import PIXELS
from lfd_gui.document.document import Document
from lfd_gui.document.labels import class_names
from lfd_gui.document.points import Points, split
from lfd_gui.model.data.tasks import winners
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.wording import column_title
from lfd_gui.ui.plot import Axis
from lfd_gui.ui.plot.axis import with_units
from lfd_gui.ui.state.view_state import PlotKind, ViewState
from lfd_gui.ui.style.theme import LEVEL_COLOURS

_RUG_HEIGHT = 0.3


def plot_kinds(data: Data) -> list[PlotKind]:
    """The natural one comes first."""
    if not data.numeric_inputs:
        return ["predicted", "residuals"]
    plane: list[PlotKind] = ["plane"] if len(data.numeric_inputs) > 1 else []
    return (plane or ["fit"]) if data.labels else ["fit", *plane, "predicted", "residuals"]


def colourable(data: Data) -> list[str]:
    """The categories with few enough levels for a colour each."""
    categories = split(data).train.columns.categories
    return [each.name for each in categories if 0 < len(each.levels) <= len(LEVEL_COLOURS)]


@dataclass(frozen=True)
class Projection:
    """`across` and `up` name the columns on the axes; None is a quantity worked out from them."""

    kind: PlotKind
    inputs: tuple[str, ...]
    output: int
    across: str | None
    up: str | None
    probability: bool = False  # whether the height is that of a class, so the labels are 0 and 1
    colour_by: str | None = None  # the category whose levels have a colour and a line each

    @classmethod
    def of(cls, document: Document, view_state: ViewState) -> "Projection":
        if view_state.colour_by is None and document.settings.by:
            view_state = replace(view_state, colour_by=document.settings.by)
        return cls._of(document.data, view_state, document.settings.gives_probabilities)

    @staticmethod
    @derived  # it is asked for many times in a frame
    def _of(data: Data, view_state: ViewState, probability: bool) -> "Projection":
        projection = Projection._uncoloured(data, view_state, probability)
        wanted = view_state.colour_by
        shaded = projection.kind == "plane" and not data.labels
        if wanted == "" or shaded or not (names := colourable(data)):
            return projection
        return replace(projection, colour_by=wanted if wanted in names else names[0])

    @classmethod
    def _uncoloured(cls, data: Data, view_state: ViewState, probability: bool) -> "Projection":
        inputs = data.inputs
        kinds = plot_kinds(data)
        output = view_state.output % len(data.outputs)
        kind = view_state.plot if view_state.plot and view_state.plot in kinds else kinds[0]
        across = data.axis_input(view_state.across)
        up = data.axis_input(view_state.up)
        if kind == "fit" and data.labels:
            return cls(kind, inputs, output, across, None, probability)
        if kind == "fit":
            return cls(kind, inputs, output, across, data.outputs[output])
        if kind != "plane":
            return cls(kind, inputs, output, None, None)
        if inputs == PIXELS and {"intensity", "symmetry"} <= set(data.table.names):
            return cls(kind, inputs, output, "intensity", "symmetry")
        if up == across:
            up = next(name for name in data.numeric_inputs if name != across)
        return cls(kind, inputs, output, across, up)

    @property
    def editable(self) -> bool:
        """Whether a place on the canvas says what the inputs are."""
        return self.across in self.inputs

    def axes(self, data: Data) -> tuple[Axis, Axis]:
        name = column_title(data.outputs[self.output])
        if self.across is None:
            actual = f"actual {name}" if self.kind == "predicted" else "residual"
            return Axis(f"predicted {name}"), Axis(actual)
        x, y = (
            Axis(column_title(c), "date" if data.table[c].kind == "date" else "number")
            if c
            else self._label_axis(data)
            for c in (self.across, self.up)
        )
        if self.kind == "plane":
            return with_units(x, y)
        return x, y

    def _label_axis(self, data: Data) -> Axis:
        name = column_title(data.outputs[self.output])
        if data.labels and data.labels.more:
            return Axis(f"{'probability' if self.probability else 'signal'} of each {name}")
        if self.probability:
            return Axis(f"probability that {name} is {class_names(data)[0]}")
        return Axis(f"{name}, as ±1")

    def height(self, y: Array | float) -> Array:
        """Where a value of the output stands on the vertical axis."""
        return np.asarray((y + 1) / 2 if self.probability else y)

    def label_heights(self, y: Array) -> Array:
        """Where rows of y stand. Many classes have a line each, below their curves."""
        if self.up or y.shape[1] == 1:
            return self.height(y[:, self.output])
        return np.asarray(-_RUG_HEIGHT * (1 + winners(y)) / y.shape[1])

    def place(self, data: Data, points: Points, h: Array | None = None) -> tuple[Array, Array]:
        """Where points stand. The predicted and residual plots need h at them, (m, k)."""
        y = points.y[:, self.output]
        if self.across is None:
            assert h is not None
            return h[:, self.output], y if self.kind == "predicted" else y - h[:, self.output]

        def values(name: str) -> Array:
            known = name in self.inputs
            return (
                points.x[:, self.inputs.index(name)]
                if known
                else data.table[name].values[points.rows]
            )

        if self.up and self.kind == "plane":
            return values(self.across), values(self.up)
        return values(self.across), self.label_heights(points.y)

    def cells(self, x: Array, y: Array) -> dict[str, Array]:
        """The values that places on the canvas give to columns of the table."""
        return {name: values for name, values in ((self.across, x), (self.up, y)) if name}

    def queries(self, standing: Array, x: Array, y: Array | None = None) -> Array:
        """Inputs (q, n) at these places, with those off the axes at their `standing` values."""
        queries = np.repeat(standing[:, None], len(x), axis=1)
        for name, values in ((self.across, x), (self.up, y)):
            if name in self.inputs and values is not None:
                queries[self.inputs.index(name)] = values
        return queries.T


def standing_values(data: Data, view_state: ViewState) -> Array:
    """Where each input stands when it is not on an axis: as the user set it, or at its mean.

    A category stands at the level chosen, or at its first.
    """
    train = split(data).train
    fixed = dict(view_state.fixed)
    if len(data.inputs) == 1 or not len(train):
        means = np.zeros(len(data.inputs))
    else:
        means = train.sample.summary.mean
    values = np.array(
        [fixed.get(name, mean) for name, mean in zip(data.inputs, means, strict=True)]
    )
    for category in train.columns.categories:
        if category.codes and fixed.get(category.name) not in category.codes:
            values[category.place] = category.codes[0]
    return values
