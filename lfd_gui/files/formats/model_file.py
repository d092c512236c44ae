"""A JSON model, read back to predict from. `export/model.py` writes it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from warnings import warn

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from lfd_gui.files.formats import version_3
from lfd_gui.files.formats.migrations import MODEL, newest_model
from lfd_gui.files.formats.predictors import Signal, categories_of, sums_of, whole_signal
from lfd_gui.files.formats.stored_columns import restored_formulas, restored_type
from lfd_gui.files.formats.stored_settings import restored
from lfd_gui.files.formats.versions import explaining
from lfd_gui.model.data.column_type import ColumnType, Format
from lfd_gui.model.data.columns import InputColumns
from lfd_gui.model.data.tasks import CURVE, MANY_CLASSES, TWO_CLASSES, ManyClasses, winners
from lfd_gui.model.errors import InputError
from lfd_gui.model.features.computed import RawInputs
from lfd_gui.model.inference.intervals import Intervals
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.checks import check_predictions


@dataclass(frozen=True)
class Classes:
    """The names of the +1 and the −1 class. With no `negative`, it is every other value."""

    positive: str
    negative: str | None

    @property
    def names(self) -> tuple[str, str]:
        return self.positive, f"not {self.positive}" if self.negative is None else self.negative

    @property
    def sentence(self) -> str:
        return "The sign is +1 for {} and -1 for {}.".format(*self.names)

    @property
    def flags(self) -> list[str]:
        """Those of `fit` that choose them."""
        against = [] if self.negative is None else [f"--negative={self.negative}"]
        return [f"--positive={self.positive}", *against]


@dataclass(frozen=True)
class ClassList:
    """The values of many classes, in the order of their signals."""

    values: tuple[str | float, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(each if isinstance(each, str) else f"{each:.15g}" for each in self.values)

    @property
    def sentence(self) -> str:
        return f"The class with the largest signal wins, of {', '.join(self.names)}."

    @property
    def flags(self) -> list[str]:
        return ["--classes"]


@dataclass(frozen=True)
class StoredModel:
    """A JSON model, ready to predict."""

    inputs: InputColumns
    outputs: tuple[str, ...]
    classes: Classes | ClassList | None
    signal: Signal
    settings: Settings
    raw: RawInputs
    intervals: Callable[[Array], Intervals]
    warnings: tuple[str, ...] = ()

    def h(self, x: Array) -> Array:
        """h at each row of x, (m, k), before any sign is taken."""
        with np.errstate(over="ignore"):
            return self.settings.respond(self.signal(x))


def read_model(path: Path) -> StoredModel:
    with explaining(path, MODEL):
        text = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        found = newest_model(text)
        outputs = found.outputs
        classes = found.classes
        lengths = {len(found.inputs), len(found.input_kinds), len(found.input_formats)}
        if len(lengths) > 1 or (classes and len(outputs) > 1):
            raise ValueError("its inputs, outputs and classes do not agree")
        inputs = InputColumns(found.inputs, categories_of(found), _input_types(found))
        signal = whole_signal(found)
        settings = restored(found.settings)
        return StoredModel(
            inputs,
            outputs,
            _classes(found, settings),
            signal,
            settings,
            _raw_inputs(found, inputs),
            _intervals(found, signal, settings),
            found.warnings,
        )


def _classes(model: version_3.Model, settings: Settings) -> Classes | ClassList | None:
    classes = model.classes
    if not isinstance(classes, tuple) and settings.task.kind != MANY_CLASSES:
        return Classes(classes.positive, classes.negative) if classes else None
    if not isinstance(classes, tuple) or settings.task != ManyClasses(len(classes)):
        raise ValueError("its classes and its settings do not agree")
    return ClassList(classes)


def _raw_inputs(model: version_3.Model, inputs: InputColumns) -> RawInputs:
    if not model.computed:
        return RawInputs(inputs.types, {}, inputs)
    types = tuple(map(restored_type, model.raw_inputs))
    raw = RawInputs(types, restored_formulas(model.computed, types), inputs)
    if not set(model.inputs) <= {*raw.names, *raw.formulas}:
        raise ValueError("it does not say how to compute an input")
    return raw


def _input_types(model: version_3.Model) -> tuple[ColumnType, ...]:
    formats = (msgspec.convert(each, Format, from_attributes=True) for each in model.input_formats)
    return tuple(
        ColumnType(name, kind, tuple(model.levels.get(name, ())), written_as)
        for name, kind, written_as in zip(model.inputs, model.input_kinds, formats, strict=True)
    )


class LoadedModel:
    """What `lfd_gui.load` makes of a JSON model. docs/python.md lists the public members."""

    def __init__(self, stored: StoredModel) -> None:
        self._stored = stored
        self.input_names = stored.raw.names
        self.output_names = stored.outputs
        self.warnings = list(stored.warnings)
        self.classes = (
            np.array(stored.classes.values) if isinstance(stored.classes, ClassList) else None
        )

    def predict(self, x: ArrayLike) -> Array:
        """h(x), the sign of two classes, or one of many. A frame is read by name."""
        h = self._stored.h(self._inputs(x))
        if self.classes is not None:
            return self.classes[winners(self._checked(h))]
        return self._checked((TWO_CLASSES if self._stored.classes else CURVE).decide(h))

    def probability(self, x: ArrayLike) -> Array:
        """The probability of the class +1, or a column for each of many."""
        settings = self._stored.settings
        if not settings.gives_probabilities:
            raise InputError("Only the logistic loss and the discriminant give probabilities.")
        z = self._stored.signal(self._inputs(x))
        return self._checked(
            settings.link.probability(z) if settings.link else settings.expected(z)
        )

    def intervals(self, x: ArrayLike) -> Intervals:
        """The 95% intervals at x, as (low, high): `mean` for the mean, and `new` for a new y."""
        return self._stored.intervals(self._inputs(x)).shaped(self._checked)

    def __repr__(self) -> str:
        title = f"Model of {', '.join(self.output_names)} from {', '.join(self.input_names)}"
        return f"{title}. {classes.sentence}" if (classes := self._stored.classes) else title

    def _inputs(self, x: ArrayLike) -> Array:
        return self._stored.raw.inputs_from(x)

    def _checked(self, values: Array) -> Array:
        check_predictions(values)
        for sentence in self.warnings:
            warn(sentence, stacklevel=3)
        return values[:, 0] if values.shape[1] == 1 else values


def _intervals(
    model: version_3.Model, signal: Signal, settings: Settings
) -> Callable[[Array], Intervals]:
    stored = model.intervals
    outputs = len(model.outputs)
    if stored and (len(stored.s) != outputs or len(stored.roots) not in (1, outputs)):
        raise ValueError("its intervals do not suit its outputs")
    roots = [sums_of(model, r, len(r.working_weights)) for r in (stored.roots if stored else ())]

    def intervals(x: Array) -> Intervals:
        if not stored:
            raise InputError(
                "This model holds no intervals. They are exported with the optimum of least "
                "squares, logistic or Poisson regression, where it has standard errors."
            )
        deviations = np.transpose([np.linalg.norm(root(x), axis=1) for root in roots])
        return Intervals.about(signal(x), deviations, stored.t, np.array(stored.s), settings)

    return intervals
