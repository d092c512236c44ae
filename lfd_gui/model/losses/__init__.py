"""The losses, one to a file. `loss.py` says what each must answer."""

from lfd_gui.model.losses.huber import Huber
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.losses.squared import Squared

LOSSES: tuple[type[Loss], ...] = (Squared, Huber)

__all__ = ["LOSSES", "Huber", "Squared"]
