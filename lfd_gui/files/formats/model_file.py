"""The whole model as JSON or as numpy arrays, and the JSON read back to predict from."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from lfd_gui.files.export.exported_fit import Classes, ExportedFit, by_output
from lfd_gui.files.formats import version_3
from lfd_gui.files.formats.migrations import MODEL, newest_model
from lfd_gui.files.formats.predictors import (
    Signal,
    categories_of,
    levels_of,
    predictor_of,
    whole_signal,
)
from lfd_gui.files.formats.stored_settings import restored, stored
from lfd_gui.files.formats.versions import encode, explaining
from lfd_gui.model.data.column_type import ColumnType, Format
from lfd_gui.model.data.columns import InputColumns
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array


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


def as_json(exported: ExportedFit) -> bytes:
    contents = _contents(exported) | {"predictor": predictor_of(exported)}
    return msgspec.json.format(encode(contents)) + b"\n"


def as_npz(exported: ExportedFit) -> bytes:
    """The same fields side by side, each as an array that loads without pickle."""
    contents = _contents(exported)
    classes = exported.classes
    predictor = msgspec.to_builtins(predictor_of(exported))
    contents |= predictor.pop("constants", {}) | predictor
    for name in ("settings", "basis", "levels", "input_formats"):
        if name in contents:
            contents[name] = encode(contents[name]).decode()
    contents["classes"] = classes and classes.names
    contents["notes"] = np.array(exported.notes, dtype=str)
    stream = io.BytesIO()
    arrays = {name: value for name, value in contents.items() if value is not None}
    np.savez(stream, allow_pickle=False, **arrays)
    return stream.getvalue()


def _contents(exported: ExportedFit) -> dict[str, Any]:
    data = exported.document.data
    settings = exported.document.settings
    levels = levels_of(exported)
    contents: dict[str, Any] = {
        "format": MODEL.format,
        "version": MODEL.version,
        "title": data.title,
        "credit": data.credit,
        "which": exported.which,
        "step": exported.step,
        "inputs": data.inputs,
        "input_kinds": [data.table[name].kind for name in data.inputs],
        "input_formats": [
            msgspec.convert(data.table[name].format, version_3.Format, from_attributes=True)
            for name in data.inputs
        ],
        "outputs": data.outputs,
        "classes": exported.classes,
        "rows": exported.fit.sample.rows,
        "settings": stored(settings),
        "notes": exported.notes,
    }
    if exported.warnings:
        contents["warnings"] = exported.warnings
    if levels:
        contents["levels"] = levels
    if exported.local:
        return contents | {"terms": None, "weights": None}
    h = exported.hypothesis
    scaling = exported.linear.scaling
    return contents | {
        "terms": exported.terms,
        "weights": by_output(h.theta),
        "scaled_weights": by_output(h.scaled),
        "term_shifts": scaling.shift,
        "term_spreads": scaling.spread,
    }
