"""What is kept of a sample between fits, and while a few of its rows are dragged."""

from collections.abc import Hashable

import numpy as np

from lfd_gui.model.data.sample import Sample, Summary
from lfd_gui.model.features.basis import Basis
from lfd_gui.model.features.features import Features
from lfd_gui.model.numerics.local.neighbourhood import Neighbourhood
from lfd_gui.model.numerics.stable_design import StableDesign
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array, lazy


class ExtendedSample(Sample):
    """A large sample and a few more rows, at a cost that need not grow with the large one.

    A drag factors the resting points once, and appends the moving ones on every frame.
    """

    def __init__(self, rest: Sample, more: Sample) -> None:
        self.rest = rest
        self.more = more
        self.columns = rest.columns
        self.rows = rest.rows + more.rows
        self.inputs = rest.inputs
        self.outputs = rest.outputs
        self._remembered = {}

    @lazy
    def x(self) -> Array:
        return np.vstack([self.rest.x, self.more.x])

    @lazy
    def y(self) -> Array:
        return np.vstack([self.rest.y, self.more.y])

    @lazy
    def summary(self) -> Summary:
        a, b = self.rest.summary, self.more.summary
        share = self.more.rows / self.rows
        gap = b.mean - a.mean
        variance = (1 - share) * (a.variance + share * gap**2) + share * b.variance
        low, high = np.minimum(a.low, b.low), np.maximum(a.high, b.high)
        return Summary(low, high, a.mean + share * gap, variance)

    def moves_terms(self, basis: Basis) -> bool:
        """Whether the added rows change the constants that this basis takes from the rest."""
        low, high = self.rest.summary[:2]
        inside = bool(((self.more.x >= low) & (self.more.x <= high)).all())
        return basis.depends_on == "data" or (basis.depends_on == "range" and not inside)


def design_of(sample: Sample, settings: Settings) -> StableDesign:
    basis = settings.basis
    key = basis, settings.by, settings.intercept

    def placed() -> StableDesign:
        if isinstance(sample, ExtendedSample) and not sample.moves_terms(basis):
            rest = design_of(sample.rest, settings)
            rest.features.basis.check(sample.more.x[:, rest.features.encoding.numeric])
            if design := rest.with_rows(sample.more.x, sample.more.y):
                return design
        features = Features.placed_on(sample.x, settings.encoding(sample.columns, sample.inputs))
        if isinstance(sample, ExtendedSample) and basis.depends_on == "data":
            rest = _resting_design(sample.rest, features, key)
            if design := rest.with_rows(sample.more.x, sample.more.y):
                return design
        return StableDesign(features, sample.x, sample.y)

    return sample.remembered(key, placed)


def _resting_design(rest: Sample, features: Features, key: Hashable) -> StableDesign:
    """That of the last frame, if its terms are these. Knots move only as a point crosses one."""
    last: list[StableDesign] = rest.remembered((key, "last frame"), list)
    for design in last[:1]:
        constants = design.features.constants
        if all(np.array_equal(constants[name], each) for name, each in features.constants.items()):
            return design
    design = StableDesign(features, rest.x, rest.y)
    last[:] = [design]
    return design


def neighbourhood_of(sample: Sample) -> Neighbourhood:
    def arranged() -> Neighbourhood:
        if isinstance(sample, ExtendedSample):
            return neighbourhood_of(sample.rest).with_rows(sample.more.x, sample.more.y)
        return Neighbourhood(sample.x, sample.y)

    return sample.remembered(Neighbourhood, arranged)
