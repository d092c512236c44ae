"""What a robust loss makes of the points: the weight of each, beside least squares’ fit."""

from dataclasses import replace

import numpy as np

from lfd_gui.document.data import RowSet
from lfd_gui.document.points import moving
from lfd_gui.model.errors import InputError
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.fitting import linear_fit
from lfd_gui.model.losses import Squared
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.parameters import changed
from lfd_gui.model.solvers import Direct
from lfd_gui.model.support.number_text import number
from lfd_gui.ui.plot import Dots, Mark, Text
from lfd_gui.ui.views.canvas.scene import Scene

_MOST_WEIGHED = 200
_MOST_NUMBERED = 5
_LIGHT = 0.25  # a weight below this is written beside its point
_BELOW = 0.5, -0.35  # a fixed place: searching for a clear one would double the time of a frame
_HALO = 24  # pixels across, at full weight


def robust_marks(scene: Scene) -> list[Mark]:
    fit = scene.result.linear
    optimum = scene.result.optimum
    if not (fit and optimum and fit.settings.loss.weight_formula):
        return []
    return _weights(scene, fit, optimum) + _least_squares(scene, fit)


def _weights(scene: Scene, fit: LinearFit, optimum: Hypothesis) -> list[Mark]:
    """Among many points halos would be a blur, so only those that are being dragged get one."""
    points = scene.points(RowSet.TRAIN, _MOST_WEIGHED)
    weights = fit.loss.point_weights(optimum.signal(points.x), points.y)
    weights = weights[:, scene.projection.output]
    if fit.sample.rows > _MOST_WEIGHED:
        dragged = np.isin(points.rows, moving(scene.document).rows)
        points = points[dragged]
        weights = weights[dragged]
    if not len(points):
        return []
    x, y = scene.projection.place(scene.data, points)
    marks: list[Mark] = [Dots(x, y, "optimum", _HALO, grow=weights**0.5, alpha=0.2, label="weight")]
    in_view = scene.area.shows(*scene.area.to_pixels(x, y))
    for row in np.argsort(weights)[:_MOST_NUMBERED]:
        if weights[row] < _LIGHT and in_view[row]:
            marks.append(Text(x[row], y[row], number(weights[row], 2), "optimum", _BELOW))
    return marks


def _least_squares(scene: Scene, fit: LinearFit) -> list[Mark]:
    settings = changed(fit.settings, loss=Squared(), solver=Direct())
    try:
        h = linear_fit(fit.sample, settings).hypothesis
    except InputError:  # its weights can be too large where the robust ones are not
        return []
    return [replace(scene.outline(h, "rival", "least squares", 1.5), dash="dashed")]
