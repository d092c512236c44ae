"""Every registered basis, loss and solver, with data that suits it.

A new member is found here, and so is tested unasked.
"""

import numpy as np
import pytest

from lfd_gui.document.data import Data, Labels
from lfd_gui.document.document import Document
from lfd_gui.document.table import Column, Table
from lfd_gui.model import SVM, Gaussian, InputError
from lfd_gui.model.catalogue.models import new_member
from lfd_gui.model.catalogue.words import PROCEDURES
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import TASKS, TWO_CLASSES
from lfd_gui.model.features import BASES
from lfd_gui.model.features.kernels import KERNELS
from lfd_gui.model.losses import LOSSES
from lfd_gui.model.parameters import changed
from lfd_gui.model.settings import Settings

_random = np.random.default_rng(11)
X = _random.uniform(-1, 2, (24, 2))
AMOUNTS = np.exp(0.4 * X[:, 0] - 0.3 * X[:, 1]) * _random.gamma(9, 0.3, 24)  # fit to be counts too
LABELS = np.sign(X[:, 0] - 0.5 + 2 * _random.normal(size=24))
QUERIES = (X[:-1] + X[1:]) / 2


def usual(kind):
    """A member as the panel would first offer it, with a short run."""
    member = new_member(kind, lambda param: "x1*x2, abs(x2)" if param.kind is str else param.usual)
    if member.has("tau"):
        return changed(member, tau=0.8)
    if member.has("centres"):
        return changed(member, centres=2)
    return changed(member, steps=30) if member.has("steps") else member


def model(*kinds, **options):
    """The settings with these members, for a curve unless one of them needs classes."""
    members = {
        family: usual(kind)
        for kind in kinds
        for family, known in (("basis", BASES), ("loss", LOSSES), ("solver", PROCEDURES))
        if kind in known
    }
    task = next((task for task in TASKS if all(task in kind.tasks for kind in kinds)), TWO_CLASSES)
    return Settings(task=task, **members | options)


def sample(settings, rows=slice(None)):
    return Sample(X[rows], (LABELS if settings.task == TWO_CLASSES else AMOUNTS)[rows, None])


def document(settings):
    y = Column("y", LABELS if settings.task == TWO_CLASSES else AMOUNTS)
    table = Table((Column("a", X[:, 0]), Column("b", X[:, 1]), y))
    labels = Labels(1, -1) if settings.task == TWO_CLASSES else None
    return Document(Data.of(table, ("a", "b"), ("y",), labels), settings)


def _working_pairs():
    for loss in LOSSES:
        for solver in PROCEDURES:
            try:
                yield pytest.param(model(loss, solver), id=f"{loss.name()}-{solver.name()}")
            except InputError:
                continue


def _named(kinds, **options):
    return [pytest.param(model(kind, **options), id=kind.name()) for kind in kinds]


EACH_BASIS = _named(BASES, ridge=0.3)
EACH_LOSS = _named(LOSSES, basis=Gaussian(2), ridge=0.3, scale="standard")
EACH_SOLVER = _named(PROCEDURES)
EACH_KERNEL = [
    pytest.param(model(SVM).with_kernel(usual(kind)), id=f"{kind.name()}-kernel")
    for kind in KERNELS
]
EACH_MEMBER = EACH_BASIS + EACH_LOSS + EACH_SOLVER + EACH_KERNEL
EACH_PAIR = list(_working_pairs())  # of a loss and a solver
