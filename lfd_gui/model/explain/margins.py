"""The losses for two classes, as functions of the margin y·z. It is positive for a right answer."""

from collections.abc import Callable

import numpy as np

from lfd_gui.model.losses import Logistic, Squared
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array

# With y = ±1 each depends only on y·z, so take y as +1 and the margin as z.
MARGIN_LOSSES: dict[str, Callable[[Array], Array]] = {
    "0/1": lambda margin: np.where(margin > 0, 0.0, 1.0),
    "squared": lambda margin: Squared().value(margin, np.ones(1)),
    "perceptron": lambda margin: np.maximum(-margin, 0.0),
    "logistic": lambda margin: Logistic().value(margin, np.ones(1)),
}


def loss_in_use(settings: Settings) -> str:
    """Which of them a model for classes goes by."""
    return "perceptron" if settings.solver.counts_mistakes else settings.loss.name()
