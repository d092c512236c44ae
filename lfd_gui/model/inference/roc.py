"""How well a signal ranks two classes, at every threshold at once and at one."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.support.arrays import Array


class Roc(NamedTuple):
    """The shares of −1 and of +1 points that are called +1, as the threshold comes down."""

    false_positive_rate: Array
    true_positive_rate: Array

    @property
    def auc(self) -> float:
        """The area under the curve: the chance that a +1 point outranks a −1 point."""
        return float(np.trapezoid(self.true_positive_rate, self.false_positive_rate))


class Rates(NamedTuple):
    """Shares of a confusion table. Each is None where there is no point to take a share of."""

    precision: float | None  # of the points called +1, the share that are
    recall: float | None  # of the +1 points, the share called so
    false_positive_rate: float | None


def roc_curve(signal: Array, y: Array) -> Roc | None:
    """The ROC curve of signals against labels ±1, both (m,). None unless both classes occur."""
    if y.min() == y.max() or np.isnan(signal).any():
        return None
    order = np.argsort(-signal)
    ranked = signal[order]
    last_of_ties = np.append(ranked[1:] != ranked[:-1], True)
    hits = np.append(0, np.cumsum(y[order] > 0)[last_of_ties])
    false_alarms = np.append(0, np.cumsum(y[order] < 0)[last_of_ties])
    return Roc(false_alarms / false_alarms[-1], hits / hits[-1])


def rates(hits: int, misses: int, false_alarms: int, rejections: int) -> Rates:
    """The rates that follow from the four counts of a confusion table."""
    return Rates(_share(hits, false_alarms), _share(hits, misses), _share(false_alarms, rejections))


def _share(part: int, rest: int) -> float | None:
    return part / (part + rest) if part + rest else None
