"""Many fits to fresh samples of one target, and their mean and spread."""

import numpy as np

from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.explain.contours import zero_crossings
from lfd_gui.model.studies.experiments import Outcome, Spread
from lfd_gui.model.studies.targets import GRID_SIDE
from lfd_gui.model.support.arrays import Array
from lfd_gui.ui.plot import Area, Axis, Image, Line, Plot
from lfd_gui.ui.plot.axis import with_units
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.views.generalization.trials import TrialStudy

_SQUARE = (-1.0, 1.0)
_HEIGHT = (-2.2, 2.2)
_BOUNDARIES = 20


class BiasVariance(TrialStudy):
    title = "Bias and variance"
    redraw = False

    def __init__(self, store: Store) -> None:
        self._fits = Plot(store, "bias-fits", "Each fit g has a sample of its own")
        tip = "Bias is the mean of (ḡ − f)², and variance the mean of (g − ḡ)²"
        self._mean = Plot(store, "bias-mean", tip)
        super().__init__(store, "bias", [self._fits, self._mean], points=5)

    def draw(self, answer: Outcome) -> None:
        assert answer.spread is not None
        experiment = answer.experiment
        if experiment.settings.task == TWO_CLASSES:
            self._draw_classes(answer.spread)
            self.tabulate(answer, ("bias", "variance", "e_out", "e_in"))
        else:
            self._draw_curves(answer.spread)
            noise = "noise²", experiment.noise**2, ""
            self.tabulate(answer, ("e_in", "e_out", "bias", "variance"), noise)

    def _draw_curves(self, spread: Spread) -> None:
        x = spread.grid[:, 0]
        axes = (Axis("x"), Axis("y"))
        target = Line(x, spread.target, "text", dash="dashed", label="f")
        fits = [Line(x, g, "optimum", 1, alpha=0.3) for g in spread.fits]
        self._fits.name_parts(f"The first {len(fits)} fits g", *axes)
        self._fits.draw([*fits, target], "still")
        with np.errstate(invalid="ignore"):  # diverged fits may have no finite spread
            edges = np.append(
                spread.mean + spread.deviation, (spread.mean - spread.deviation)[::-1]
            )
        band = Area(np.append(x, x[::-1]), edges, "optimum", alpha=0.2, label="± s.d.")
        self._mean.name_parts("Mean", *axes)
        self._mean.draw([band, Line(x, spread.mean, "optimum", label="ḡ"), target], "still")
        for plot in self.plots:
            plot.frame(_SQUARE, _HEIGHT)

    def _draw_classes(self, spread: Spread) -> None:
        axes = with_units(Axis("x₁"), Axis("x₂"))
        signals = spread.fits[:_BOUNDARIES]
        side = spread.grid[:GRID_SIDE, 1]
        x, y = zero_crossings(_square(spread.target), side, side)
        target = Line(x, y, "text", pairs=True, label="f")
        edges = (zero_crossings(_square(signal), side, side) for signal in signals)
        fits = [Line(x, y, "optimum", 1, pairs=True, alpha=0.55) for x, y in edges]
        self._fits.name_parts(f"The first {len(fits)} boundaries", *axes)
        self._fits.draw([*fits, target], "still")
        self._mean.name_parts("Mean ḡ, faint where fits differ", *axes)
        shading = Image(_square(spread.mean), _SQUARE, _SQUARE, "positive", blended=True, alpha=0.6)
        self._mean.draw([shading, target], "still")
        for plot in self.plots:
            plot.frame(_SQUARE, _SQUARE)


def _square(values: Array) -> Array:
    """Values on the grid, with a row for each x₂."""
    return values.reshape(GRID_SIDE, GRID_SIDE).T
