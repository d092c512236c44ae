"""Many classes on the canvas: the region of each in a plane, or its curve along one input."""

import numpy as np

from lfd_gui.model.data.tasks import winners
from lfd_gui.ui.plot.marks import Image, Line, Mark
from lfd_gui.ui.plot.scatter import class_style
from lfd_gui.ui.views.canvas.scene import Scene, Signal

_PALEST = 0.15
_UNSURE = 0.4  # the depth of a region, under a model that gives no probabilities


def class_regions(scene: Scene, h: Signal) -> Mark:
    """The plane in the colour of the winning class, the deeper the surer."""
    xs, ys, _ = scene.grid
    values = scene.class_curves(h)
    best = values.max(axis=1)
    depth = np.where(np.isfinite(best), _UNSURE, 0.0)
    if scene.document.settings.gives_probabilities:
        chance = 1 / scene.class_count
        depth = _PALEST + (1 - _PALEST) * (best - chance) / (1 - chance)
    shape = len(ys), len(xs)
    classes = winners(values).reshape(shape)
    return Image(
        depth.reshape(shape), *scene.grid_box, "text", blended=True, classes=classes, alpha=0.3
    )


def class_lines(scene: Scene) -> list[Mark]:
    curves = scene.class_curves(scene.signal).T
    return [
        Line(scene.grid[0], curve, class_style(place)[0], 2.5) for place, curve in enumerate(curves)
    ]
