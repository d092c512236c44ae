"""The losses, one to a file. `loss.py` says what each must answer."""

from lfd_gui.model.losses.absolute import Absolute
from lfd_gui.model.losses.hinge import Hinge
from lfd_gui.model.losses.huber import Huber
from lfd_gui.model.losses.logistic import Logistic
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.losses.poisson import Poisson
from lfd_gui.model.losses.squared import Squared

LOSSES: tuple[type[Loss], ...] = (Squared, Huber, Absolute, Logistic, Hinge, Poisson)

__all__ = ["LOSSES", "Absolute", "Hinge", "Huber", "Logistic", "Poisson", "Squared"]
