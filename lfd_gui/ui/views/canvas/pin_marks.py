"""The pinned models on the canvas, refitted to the points as they stand."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from lfd_gui.document.data import RowSet
from lfd_gui.document.document import Document, Pin
from lfd_gui.document.keeping import present_pin
from lfd_gui.model.errors import InputError
from lfd_gui.model.explain.contours import zero_crossings
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.cache import Cache
from lfd_gui.results.pinned_fits import own_document, refit
from lfd_gui.results.result import Result
from lfd_gui.results.wording import pin_letter, pin_title
from lfd_gui.ui.plot import Dots, Line, Mark
from lfd_gui.ui.plot.scatter import dot_size
from lfd_gui.ui.style.pins import pin_colour
from lfd_gui.ui.views.canvas.fit_marks import contour_levels
from lfd_gui.ui.views.canvas.scene import Scene

_MOST_DOTS = 600
_MOST_TITLES = 3  # with more, the legend has room only for their letters


def pin_marks(scene: Scene, cache: Cache) -> list[Mark]:
    """A model that cannot be fitted is left out; the Compare tab says why."""
    marks: list[Mark] = []
    for pin in scene.document.pins:
        with suppress(InputError):
            marks += _marks_of(scene, pin, cache)
    return marks


def _marks_of(scene: Scene, pin: Pin, cache: Cache) -> list[Mark]:
    document = scene.document
    own = own_document(document, pin, cache)
    if pin is present_pin(document) and not own.settings.solver.takes_steps:
        return []  # it would lie exactly under the present fit
    name = pin_title(document, pin) if len(document.pins) <= _MOST_TITLES else pin_letter(pin)
    label = f"pinned {name}"
    if scene.projection.across is None:
        return [_against_predictions(scene, own, refit(own, cache), pin, label)]
    # A place on the canvas says nothing of inputs that the present model lacks.
    if not (scene.projection.editable and set(pin.inputs) <= set(scene.data.inputs)):
        return []
    fit = refit(own, cache)
    h = fit.hypothesis if isinstance(fit, LinearFit) else fit.h
    if not scene.has_outline:
        return _contours(
            scene, scene.over_grid(h, partial(_inputs_of, scene, pin, None)), pin, label
        )
    lines = (
        scene.outline(h, pin_colour(pin), label, 2, partial(_inputs_of, scene, pin, code))
        for code in _codes_drawn(scene, fit)
    )
    # A boundary is made of segments too short to show dashes.
    return [line if line.pairs else replace(line, dash="dashed") for line in lines]


def _codes_drawn(scene: Scene, fit: Fit) -> Sequence[int | None]:
    """A model that reads the category which colours the points has a line for each level."""
    for category in fit.sample.columns.categories:
        if category.name == scene.projection.colour_by:
            return category.codes
    return [None]


def _inputs_of(scene: Scene, pin: Pin, code: int | None, queries: Array) -> Array:
    """The pinned model's columns of the present inputs, at one level of the colouring category."""
    x = queries[:, [scene.data.inputs.index(name) for name in pin.inputs]]
    if code is not None:
        x[:, pin.inputs.index(scene.projection.colour_by)] = code
    return x


def _against_predictions(scene: Scene, own: Document, fit: Fit, pin: Pin, label: str) -> Dots:
    points = replace(scene, result=Result(own)).points(RowSet.TRAIN, _MOST_DOTS)
    x, y = scene.projection.place(own.data, points, fit.h(points.x))
    return Dots(x, y, pin_colour(pin), dot_size(len(points)), hollow=True, label=label)


def _contours(scene: Scene, values: Array, pin: Pin, label: str) -> list[Mark]:
    """A pinned model's contours, at the levels of the present model's own."""
    xs, ys, _ = scene.grid
    return [
        Line(*zero_crossings(values - level, xs, ys), pin_colour(pin), 2, pairs=True, label=label)
        for level, _ in contour_levels(scene)
    ]
