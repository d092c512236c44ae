"""Handwritten digits as 16×16 images, row by row, with pixels from −1 (background) to 1 (ink)."""

import numpy as np

from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array

SIDE = 16
_BOX = 20  # MNIST fits each digit into a square of this side
_MAX_SLANT = 1.0  # 45°; a flatter stroke is a dash, and no shear would stand it up


def intensity(images: Array) -> Array:
    """The share of each image that is ink: (m, 256) to (m,)."""
    share: Array = (images.mean(axis=1) + 1) / 2
    return share


def symmetry(images: Array) -> Array:
    """Minus the difference between each image and its two mirror images: (m, 256) to (m,)."""
    squares = images.reshape(-1, SIDE, SIDE)
    difference = np.abs(squares - squares[:, :, ::-1]) + np.abs(squares - squares[:, ::-1, :])
    total: Array = difference.sum(axis=(1, 2))
    return -total / 64


def normalise(ink: Array) -> Array:
    """A digit anywhere and of any size on a pad, (h, w) in [0, 1], as an image, (256,)."""
    if ink.ndim != 2 or not np.all((ink >= 0) & (ink <= 1)):
        raise InputError("A drawing must be a grid of ink values from 0 to 1.")
    if not ink.any():
        raise InputError("The pad is blank; draw a digit on it first.")
    digit = _crop(ink)
    height, width = (max(1, round(_BOX * side / max(digit.shape))) for side in digit.shape)
    upright = _centre_and_deslant(_resample(digit, height, width))
    return np.clip(2 * _resample(upright, SIDE, SIDE) - 1, -1, 1).ravel()


def _crop(ink: Array) -> Array:
    rows = np.flatnonzero(ink.any(axis=1))
    columns = np.flatnonzero(ink.any(axis=0))
    return ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def _resample(ink: Array, height: int, width: int) -> Array:
    """Each new pixel is the mean of the area it covers, so that thin strokes are never skipped."""
    return _coverage(height, ink.shape[0]) @ ink @ _coverage(width, ink.shape[1]).T


def _coverage(new: int, old: int) -> Array:
    """(new, old): the share of each new pixel that each old pixel covers."""
    edges = np.linspace(0, old, new + 1)
    covered = np.clip(edges[:, None] - np.arange(old), 0, 1)
    return np.diff(covered, axis=0) * (new / old)


def _centre_and_deslant(ink: Array) -> Array:
    """The digit in the middle of the box, sheared so that row and column are uncorrelated."""
    rows, columns = np.indices(ink.shape)
    mass = ink / ink.sum()
    row, column = np.sum(mass * rows), np.sum(mass * columns)
    variance = np.sum(mass * (rows - row) ** 2)
    covariance = np.sum(mass * (rows - row) * (columns - column))
    slant = np.clip(covariance / variance, -_MAX_SLANT, _MAX_SLANT) if variance > 0 else 0.0

    offsets = np.arange(_BOX) - (_BOX - 1) / 2
    # Rows are centred by extent: centring them by mass would cut off the foot of a 7 or a 9.
    source_rows = (len(ink) - 1) / 2 + offsets
    lines = _interpolation(source_rows, len(ink)) @ ink
    sources = column + offsets + slant * (source_rows[:, None] - row)
    sheared: Array = np.einsum("ijk,ik->ij", _interpolation(sources, ink.shape[1]), lines)
    return sheared


def _interpolation(positions: Array, size: int) -> Array:
    """(…, size): weights that read a line of pixels linearly, with background past its ends."""
    weights: Array = np.maximum(0, 1 - np.abs(positions[..., None] - np.arange(size)))
    return weights
