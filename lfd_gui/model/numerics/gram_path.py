"""A whole lasso path from XᵀX, which takes a fraction of the time of a triangle.

While the signs of the weights stay as they are, the optimum is a straight line in λ₁. So the active
set is only asked at the bends. XᵀX squares the condition number, so nearly dependent terms decline.
"""

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.features import Linear
from lfd_gui.model.features.features import Features
from lfd_gui.model.losses import lasso
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array
from lfd_gui.model.support.progress import chunks

_WORST_CONDITION = 1e4  # of XᵀX with a unit diagonal: the weights then keep about 12 digits


def scaled_weights(sample: Sample, settings: Settings, lassos: Array) -> Array | None:
    """The optimum (n, p, k) at each of the ascending `lassos`, or None if this way is unsure."""
    # Centring stands in for a free intercept.
    centred = not settings.penalize_intercept and settings.scale in ("none", "standard")
    if not (centred if settings.intercept else settings.scale == "none"):
        return None
    means, products = _moments(sample, settings)
    p = len(means) - sample.outputs
    sizes = np.sqrt(products.diagonal()[:p].clip(0))
    if not (p and np.isfinite(products).all() and sizes.min() > 1e-100):
        return None
    eigenvalues = np.linalg.eigvalsh(products[:p, :p] / sizes / sizes[:, None])
    if not eigenvalues[0] * _WORST_CONDITION > eigenvalues[-1]:
        return None
    spread = sizes / sample.rows**0.5 if settings.scale == "standard" else np.ones(p)
    gram = products[:p, :p] / spread / spread[:, None] + settings.ridge * np.eye(p)
    moments = products[:p, p:] / spread[:, None]
    path = np.stack([_follow(gram, moment, lassos) for moment in moments.T], axis=2)
    if not settings.intercept:
        return path
    centres = np.zeros(p) if settings.scale == "standard" else means[:p]
    intercepts = means[p:] - centres @ path
    return np.concatenate([intercepts[:, None], path], axis=1)


@np.errstate(over="ignore", invalid="ignore")
def _moments(sample: Sample, settings: Settings) -> tuple[Array, Array]:
    """The means of the terms and outputs, and their products: about the means with an intercept."""
    encoding = settings.encoding(sample.columns, sample.inputs)
    features = Features.placed_on(sample.x, encoding)
    # The terms of the linear basis are the inputs as they lie, which saves a copy.
    linear = type(settings.basis) is Linear and not sample.columns.categories

    def columns(rows: slice) -> Array:
        terms = sample.x[rows] if linear else features(sample.x[rows])[:, settings.intercept :]
        return np.hstack([terms, sample.y[rows]])

    # Products about a point near the means have nothing large to cancel.
    near = columns(slice(None, None, 1 + sample.rows // 100)).mean(axis=0)
    sums = np.zeros(len(near))
    products = np.zeros((len(near), len(near)))
    for rows in chunks(sample.rows, 1 + BLOCK_CELLS // len(near)):
        block = columns(rows)
        if settings.intercept:
            block -= near
            sums += np.ones(len(block)) @ block
        products += block.T @ block
    return near + sums / sample.rows, products - np.outer(sums, sums) / sample.rows


def _follow(gram: Array, moment: Array, lassos: Array) -> Array:
    """The θ (n, p) that minimise ½θᵀ·gram·θ − momentᵀθ + λ₁‖θ‖₁, from the largest λ₁ down."""
    R = np.asarray(np.linalg.cholesky(gram), float).T
    y = np.asarray(np.linalg.solve(R.T, moment), float)
    path = np.zeros((len(lassos), len(gram)))
    theta = np.zeros(len(gram))
    left = len(lassos)
    while left:
        left -= 1
        path[left] = theta = lasso.solve(R, y, np.full(len(gram), lassos[left]), theta)
        signs = np.sign(theta)
        active = theta != 0
        line = np.zeros((left, len(gram)))
        targets = moment[active, None] - np.outer(signs[active], lassos[:left])
        line[:, active] = np.linalg.solve(gram[active][:, active], targets).T
        slopes = (line @ gram - moment)[:, ~active]
        holds = (np.sign(line) == signs).all(axis=1)
        holds &= (np.abs(slopes) <= lassos[:left, None]).all(axis=1)
        while left and holds[left - 1]:
            left -= 1
            path[left] = theta = line[left]
    return path
