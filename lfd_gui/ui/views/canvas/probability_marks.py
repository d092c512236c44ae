"""What a model with probabilities adds to the canvas: shading, a threshold, and Gaussians."""

import numpy as np

from lfd_gui.model.explain.contours import zero_crossings
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.methods.class_gaussians import ClassGaussians
from lfd_gui.model.support.arrays import Array
from lfd_gui.ui.plot import Area, Dots, Image, Line, Mark, Rule
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.views.canvas.scene import Scene

_DEVIATIONS = 2  # from a mean to its ellipse
_BELL_HEIGHT = 0.4


def shading(scene: Scene, h: Hypothesis) -> list[Mark]:
    """The plane in the colour of the likelier class, the deeper the surer."""
    xs, ys, _ = scene.grid
    link = scene.document.settings.loss.link
    assert link
    z = scene.over_grid(h.signal)
    lean = 2 * link.probability(z) - 1
    ends = np.hstack([zero_crossings(z - link.signal(sure), xs, ys) for sure in (0.1, 0.9)])
    return [
        Image(lean, *scene.grid_box, "positive", alpha=0.3, blended=True),
        Line(ends[0], ends[1], "muted", 1, pairs=True, alpha=0.8, label="90% sure"),
    ]


def threshold_marks(scene: Scene, h: Hypothesis) -> list[Mark]:
    """With one input: the threshold, and the places where the curve crosses it."""
    threshold = scene.document.settings.threshold
    xs = scene.grid[0]
    values = scene.over_grid(h)
    before = np.flatnonzero((values[:-1] > 0) != (values[1:] > 0))
    with np.errstate(all="ignore"):
        share = values[before] / (values[before] - values[before + 1])
    crossings = xs[before] + share * (xs[1] - xs[0])
    heights = np.tile([0.0, 1.0], len(crossings))
    return [
        Rule("muted", y=threshold, label="threshold"),
        Line(crossings.repeat(2), heights, "muted", 1.5, pairs=True, label="boundary"),
    ]


def gaussian_marks(scene: Scene) -> list[Mark]:
    """The discriminant's two Gaussians, where the inputs on the axes are among its terms."""
    fit = scene.result.linear
    projection = scene.projection
    if not (fit and scene.data.labels and fit.has_optimum):
        return []
    columns = [projection.inputs.index(name) for name in (projection.across, projection.up) if name]
    if not (gaussians := fit.class_gaussians(columns)):
        return []
    names = [f"input{column}" for column in range(len(projection.inputs))]
    if not {names[column] for column in columns} <= set(fit.features.labels(names)):
        return []
    means: dict[Role, Array] = {
        "positive": gaussians.positive_mean,
        "negative": gaussians.negative_mean,
    }
    if len(columns) == 1:
        return _bells(scene.grid[0], gaussians, means)
    return _ellipses(gaussians.covariance, means)


def _ellipses(covariance: Array, means: dict[Role, Array]) -> list[Mark]:
    deviations = np.sqrt(np.diag(covariance))
    if not deviations.all():
        return []
    lag = np.arccos(np.clip(covariance[0, 1] / deviations.prod(), -1, 1))
    turn = np.linspace(0, 2 * np.pi, 97)
    across, up = _DEVIATIONS * deviations[:, None] * np.cos([turn, turn + lag])
    marks: list[Mark] = []
    for colour, (x, y) in means.items():
        marks.append(Line(x + across, y + up, colour, 2))
        marks.append(Dots([x], [y], colour, 16, "cross"))
    return [*marks, Line((), (), "positive", 2, label=f"{_DEVIATIONS} deviations from a mean")]


def _bells(xs: Array, gaussians: ClassGaussians, means: dict[Role, Array]) -> list[Mark]:
    """Each density times its class's share of the points, so that they cross where h is ½."""
    counts = gaussians.positives, gaussians.negatives
    marks: list[Mark] = []
    for (colour, mean), count in zip(means.items(), counts, strict=True):
        with np.errstate(all="ignore"):
            bell = np.exp(-((xs - mean[0]) ** 2) / (2 * gaussians.covariance[0, 0]))
        heights = _BELL_HEIGHT * count / max(counts) * bell
        marks.append(Area(np.r_[xs[0], xs, xs[-1]], np.r_[0, heights, 0], colour, alpha=0.22))
    return [*marks, Area((), (), "positive", alpha=0.22, label="each class’s Gaussian")]
