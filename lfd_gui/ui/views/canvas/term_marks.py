"""Each weighted basis function θⱼφⱼ(x): they add up to h."""

import numpy as np

from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number
from lfd_gui.results.result import ShownWeights
from lfd_gui.results.wording import input_titles
from lfd_gui.ui.plot import Line, Mark, Rule, Text
from lfd_gui.ui.plot.viewport import Range
from lfd_gui.ui.style.theme import SERIES
from lfd_gui.ui.views.canvas.scene import Scene

_MOST_TERMS = 41
_LONGEST_NAME = 12
_MARGIN = 0.06  # of the canvas at either side, where there are no points and a curve may leave it


def term_marks(scene: Scene) -> list[Mark]:
    """Terms too large for the canvas are all divided alike, about a zero that is in view."""
    fit = scene.result.linear
    h = ShownWeights.of(scene.result, scene.record).meant
    if not (fit and h and fit.settings.loss.predicts_signal()):
        return []
    xs, _, queries = scene.grid
    with np.errstate(all="ignore"):
        parts = (fit.features(queries) * h.theta[:, scene.projection.output])[:, :_MOST_TERMS]
    edge = round(_MARGIN * len(xs))
    zero, divisor = _fitting(parts[edge:-edge], scene.area.y)
    low, high = scene.area.y
    marks: list[Mark] = [Rule("muted", y=zero, dash="dotted", label="their 0")] if zero else []
    names = fit.features.labels(input_titles(scene.data))
    for j, (name, part) in enumerate(zip(names, zero + parts.T / divisor, strict=False)):
        colour = SERIES[j % len(SERIES)]
        marks.append(Line(xs, part, colour, 1.3, alpha=0.85))
        seen = np.flatnonzero((part > low) & (part < high))
        if len(seen) and len(name) <= _LONGEST_NAME:
            marks.append(Text(xs[seen[-1]], part[seen[-1]], name, colour, anchor=(1, 1)))
    which = "each" if len(names) <= _MOST_TERMS else f"the first {_MOST_TERMS}"
    label = scene.notation(f"{which} θⱼφⱼ") + (f" ÷ {number(divisor)}" if divisor > 1 else "")
    return [*marks, Line((), (), SERIES[0], 1.3, label=label)]


def _fitting(parts: Array, view: Range) -> tuple[float, float]:
    """The height at which to draw 0, and the round number to divide by, to stay in view."""
    low, high = view
    finite = parts[np.isfinite(parts)]
    least, most = float(finite.min(initial=0)), float(finite.max(initial=0))
    margin = (high - low) / 20
    zero = 0.0 if low + margin < 0 < high - margin else (low + high) / 2
    excess = max(1, most / (high - zero), least / (low - zero))
    power = 10 ** np.floor(np.log10(excess))
    return zero, next((step * power for step in (1, 2, 5) if step * power >= excess), 10 * power)
