"""A JSON model, read back to predict from. `export/model.py` writes it."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from lfd_gui.files.formats import version_3
from lfd_gui.files.formats.migrations import MODEL, newest_model
from lfd_gui.files.formats.predictors import Signal, categories_of, whole_signal
from lfd_gui.files.formats.stored_settings import restored
from lfd_gui.files.formats.versions import explaining
from lfd_gui.model.data.column_type import ColumnType, Format
from lfd_gui.model.data.columns import InputColumns
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array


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


@dataclass(frozen=True)
class StoredModel:
    """A JSON model, ready to predict."""

    inputs: InputColumns
    outputs: tuple[str, ...]
    classes: Classes | None
    signal: Signal
    settings: Settings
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
        return StoredModel(
            InputColumns(found.inputs, categories_of(found), _input_types(found)),
            outputs,
            Classes(classes.positive, classes.negative) if classes else None,
            whole_signal(found),
            restored(found.settings),
            found.warnings,
        )


def _input_types(model: version_3.Model) -> tuple[ColumnType, ...]:
    formats = (msgspec.convert(each, Format, from_attributes=True) for each in model.input_formats)
    return tuple(
        ColumnType(name, kind, tuple(model.levels.get(name, ())), written_as)
        for name, kind, written_as in zip(model.inputs, model.input_kinds, formats, strict=True)
    )
