"""The SVM's margin and support vectors, and the centres of radial terms."""

import numpy as np

from lfd_gui.document.points import current
from lfd_gui.model.explain.contours import zero_crossings
from lfd_gui.model.support.arrays import Mask
from lfd_gui.ui.plot import Dots, Line, Mark, Rule
from lfd_gui.ui.plot.scatter import dot_size
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.views.canvas.scene import Scene

_MOST_RINGS = 400
_MOST_REACHES = 60


def margin_marks(scene: Scene) -> list[Mark]:
    fit = scene.result.fit
    if not (fit and (found := fit.margins) and found.squared_length):
        return []
    points = current(scene.document)
    marks = [] if scene.projection.colour_by else _edges(scene)
    size = dot_size(len(points)) + 4
    inside = found.inside[found.support]
    kinds: tuple[tuple[Mask, Role, str], ...] = (
        (~inside, "optimum", "on the margin"),
        (inside, "rival", "inside it"),
    )
    for kind, colour, name in kinds:
        if len(rows := found.support[kind]):
            label = f"{len(rows):,} {name}"
            rows = rows[:: 1 + len(rows) // _MOST_RINGS]
            x, y = scene.projection.place(scene.data, points[rows])
            grow = 1 + 0.8 * np.sqrt(found.alpha[rows] / found.alpha.max())
            marks.append(Dots(x, y, colour, size, hollow=True, grow=grow, label=label))
    return marks


def _edges(scene: Scene) -> list[Mark]:
    """Where the signal is ±1."""
    xs, ys, _ = scene.grid
    if not len(ys):
        return [Rule("optimum", y=1, label="margin"), Rule("optimum", y=-1)]
    signal = scene.over_grid(scene.signal)
    x, y = np.hstack([zero_crossings(signal - side, xs, ys) for side in (1, -1)])
    return [Line(x, y, "optimum", 1, pairs=True, alpha=0.7, label="margin")]


def centre_marks(scene: Scene) -> list[Mark]:
    """Each centre, with a circle or a bar of radius σ."""
    fit = scene.result.linear
    projection = scene.projection
    if not (fit and (reach := fit.features.basis.reach(fit.features.constants))):
        return []
    centres, sigma = reach
    names = [projection.inputs[place] for place in fit.encoding.numeric]
    if projection.across not in names:
        return []
    x = centres[:, names.index(projection.across)]
    if projection.kind == "plane" and projection.up in names:
        y = centres[:, names.index(projection.up)]
        turn = np.append(np.linspace(0, 2 * np.pi, 49), np.nan)
        across, up = sigma * np.cos(turn), sigma * np.sin(turn)
    else:
        low, high = scene.area.y
        y = low + (high - low) * (0.03 + 0.015 * (x.argsort().argsort() % 3))
        across, up = np.array([-sigma, sigma, np.nan]), np.zeros(3)
    few = slice(_MOST_REACHES)
    outlines = (x[few, None] + across).ravel(), (y[few, None] + up).ravel()
    return [
        Line(*outlines, "other", 1, alpha=0.55, label="reach σ"),
        Dots(x, y, "other", 11, "cross", label="centres"),
    ]
