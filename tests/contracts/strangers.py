"""Members that no list in the source holds, as a student would write them."""

import numpy as np

from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.features.basis import Basis
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Batch


class SquaredHinge(Loss, frozen=True):
    title = "Squared hinge"
    noun = "the squared hinge loss"
    tasks = (TWO_CLASSES,)
    formula = r"\max(0, 1 - yz)^2"

    def value(self, z, y):
        return np.maximum(0, 1 - y * z) ** 2

    def derivative(self, z, y):
        return -2 * y * np.maximum(0, 1 - y * z)

    def curvature(self, z, y):
        return 2.0 * (y * z < 1)

    def steepest(self, y):
        return 2.0


class Placed(Basis, frozen=True):
    """Bumps about 12 of the training points."""

    title = "Placed"
    noun = "placed bumps"

    def size(self, inputs):
        return 12

    def constants(self, x):
        return {"centres": x[np.linspace(0, len(x) - 1, 12).astype(int)]}

    def values(self, x, constants):
        return np.exp(-np.sum((x[:, None] - constants["centres"]) ** 2, axis=2))

    def labels(self, names, constants):
        return [f"bump {j + 1}" for j in range(len(constants["centres"]))]

    def latex(self, symbols, constants):
        return [f"b_{{{j + 1}}}" for j in range(len(constants["centres"]))]

    def source(self):
        return "return np.exp(-np.sum((x[:, None] - CENTRES) ** 2, axis=2))"


HINGED = Settings(task=TWO_CLASSES, loss=SquaredHinge(), solver=Batch(steps=30))
PLACED = Settings(basis=Placed(), ridge=0.3)
