"""The losses for two classes, as functions of the margin y·z. It is positive for a right answer."""

import numpy as np

from lfd_gui.model.losses import Logistic, Squared
from lfd_gui.model.methods.linear_fit import MarginLoss
from lfd_gui.model.methods.perceptron import PERCEPTRON_LOSS

_ZERO_ONE = MarginLoss("0/1", lambda margin: np.where(margin > 0, 0.0, 1.0))
_CLASSIC = _ZERO_ONE, MarginLoss.of(Squared()), PERCEPTRON_LOSS, MarginLoss.of(Logistic())


def margin_losses(in_use: MarginLoss) -> dict[str, MarginLoss]:
    """The classic ones and the one in use, by name."""
    return {loss.name: loss for loss in (*_CLASSIC, in_use)}
