"""Sigmoids and Gaussians: one shape, repeated at evenly spaced centres along each input."""

from collections.abc import Sequence
from dataclasses import replace
from math import floor, log10
from typing import Annotated, ClassVar

import numpy as np

from lfd_gui.model.errors import MAX_TERMS
from lfd_gui.model.features.basis import Basis, Constants
from lfd_gui.model.parameters import Param
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.symbols import every_digit, shifted

_CENTRES = Param(
    "Centres",
    "How many for each input, evenly spaced from its least value to its greatest",
    subject="The number of centres",
    control="centres",
    metavar="K",
    low=1,
    high=MAX_TERMS - 1,
    slider=(1, 25),
    usual=5,
    simplest="low",
)
_WIDTH = Param(
    "Width",
    "The width s of each sigmoid or Gaussian. Left out, it follows the spacing of the centres.",
    subject="The width",
    metavar="S",
    low=1e-100,
    slider=(0.01, 1),
    unit="x",
)
_EVERY_DIGIT = 400  # decimal places


class Bumps(Basis, frozen=True):
    """The constants are `centres` (n, K) and `widths` (n,)."""

    depends_on = "range"
    function: ClassVar[str]  # what labels call the shape
    width_per_spacing: ClassVar[float]
    shape_source: ClassVar[str]

    centres: int
    width: Annotated[float | None, _WIDTH] = None

    def shape(self, t: Array) -> Array:
        """One term, as a function of t = (x − μ)/s."""
        raise NotImplementedError

    def size(self, inputs: int) -> int:
        return inputs * self.centres

    def constants(self, x: Array) -> Constants:
        low, high = x.min(axis=0), x.max(axis=0)
        if self.centres == 1:
            centres = ((low + high) / 2)[:, None]
        else:
            centres = np.linspace(low, high, self.centres, axis=1)
        spacing = (high - low) / max(self.centres - 1, 1)
        widths = np.where(spacing > 1e-150, spacing * self.width_per_spacing, 1.0)
        if self.width is not None:
            widths = np.full_like(widths, self.width)
        return {"centres": centres, "widths": widths}

    def values(self, x: Array, constants: Constants) -> Array:
        centres = constants["centres"]
        widths = constants["widths"]
        t = (x.T[:, None, :] - centres[:, :, None]) / widths[:, None, None]
        # Far from a centre, exp overflows on its way to the right limit.
        with np.errstate(over="ignore"):
            return self.shape(t).reshape(centres.size, len(x)).T

    def labels(self, names: Sequence[str], constants: Constants) -> list[str]:
        arguments = _arguments(names, constants, rounded=True)
        return [f"{self.function}(({shift})/{s})" for shift, s in arguments]

    def rounded(self, constants: Constants, digits: int) -> Constants:
        widths = constants["widths"].tolist()
        centres = [
            [round(centre, digits - 1 - floor(log10(width))) for centre in row]
            for row, width in zip(constants["centres"].tolist(), widths, strict=True)
        ]
        short_widths = [float(f"{width:.{digits}g}") for width in widths]
        return {"centres": np.array(centres), "widths": np.array(short_widths)}

    def factors(self, names: Sequence[str], constants: Constants) -> list[str]:
        places = zip(names, constants["centres"], constants["widths"], strict=True)
        return [
            f"{self.function}({shifted(name, centre)}/{every_digit(width)})"
            for name, centres, width in places
            for centre in centres
        ]

    def source(self) -> str:
        return (
            "t = (x[:, :, None] - CENTRES) / WIDTHS[:, None]\n"
            'with np.errstate(over="ignore"):\n'
            f"    return ({self.shape_source}).reshape(len(x), CENTRES.size)"
        )

    def details(self, constants: Constants) -> dict[str, Array]:
        widths = np.repeat(constants["widths"], self.centres)
        return {"centre": constants["centres"].ravel(), "width": widths}

    def automatic(self, constants: Constants) -> dict[str, float]:
        return {"width": float(constants["widths"][0])}


class Sigmoid(Bumps, frozen=True):
    """1, σ((x − μⱼ)/s). The width s defaults to half the spacing of the centres."""

    title = "Sigmoid"
    function = "σ"
    width_per_spacing = 0.5
    shape_source = "1 / (1 + np.exp(-t))"

    centres: Annotated[int, replace(_CENTRES, word="sigmoid")]

    def shape(self, t: Array) -> Array:
        sigma: Array = 1 / (1 + np.exp(-t))
        return sigma

    def key(self, names: Sequence[str], constants: Constants) -> str:
        return "σ(t) = 1/(1 + exp(−t))"

    def latex_key(self, symbols: Sequence[str], constants: Constants) -> str:
        return r"\sigma(t) = 1/(1 + e^{-t})"

    def latex(self, symbols: Sequence[str], constants: Constants) -> list[str]:
        return [
            rf"\sigma\left(\frac{{{shift}}}{{{s}}}\right)"
            for shift, s in _arguments(symbols, constants, rounded=False)
        ]

    def phrase(self) -> str:
        return f"{self.centres} sigmoids"


class Gaussian(Bumps, frozen=True):
    """1, exp(−(x − μⱼ)²/2s²). The width s defaults to the spacing of the centres."""

    title = "Gaussian"
    function = "gauss"
    width_per_spacing = 1.0
    shape_source = "np.exp(-t * t / 2)"

    centres: Annotated[int, replace(_CENTRES, word="gaussian")]

    def shape(self, t: Array) -> Array:
        return np.exp(-t * t / 2)

    def key(self, names: Sequence[str], constants: Constants) -> str:
        return "gauss(t) = exp(−t²/2)"

    def latex(self, symbols: Sequence[str], constants: Constants) -> list[str]:
        return [
            rf"\exp\left(-\frac{{1}}{{2}}\left(\frac{{{shift}}}{{{s}}}\right)^{{2}}\right)"
            for shift, s in _arguments(symbols, constants, rounded=False)
        ]

    def phrase(self) -> str:
        return f"{self.centres} Gaussians"


def _arguments(names: Sequence[str], constants: Constants, rounded: bool) -> list[tuple[str, str]]:
    """The texts of x − μ and of s for each term.

    If `rounded`, they show three digits of the width, or of the spacing where that is finer.
    """
    texts = []
    for name, centres, width in zip(names, constants["centres"], constants["widths"], strict=True):
        finest = min(width, np.ptp(centres) / len(centres) or width)
        places = 2 - floor(log10(finest)) if rounded else _EVERY_DIGIT
        for centre in centres.tolist():
            centre = round(centre, places)
            shift = f"{name} {'+' if centre < 0 else '-'} {abs(centre):.15g}"
            texts.append((shift, f"{width:.{3 if rounded else 15}g}"))
    return texts
