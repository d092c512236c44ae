"""The whole model as JSON or as numpy arrays, and the JSON read back to predict from."""

import io
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from lfd_gui.document.export.exported_fit import Classes, ExportedFit, by_output
from lfd_gui.document.formats.predictors import Predictor, predictor_of
from lfd_gui.document.formats.versions import Stamp, decode, encode, explaining

_NEWEST = Stamp("lfd-gui model", 1)
Names = Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]


class Model(msgspec.Struct):
    """The part of the JSON that predictions need."""

    inputs: Names
    input_kinds: tuple[Literal["number", "date"], ...]
    outputs: Names
    classes: Classes | None
    predictor: Predictor

    def __post_init__(self) -> None:
        if len(self.input_kinds) != len(self.inputs) or (self.classes and len(self.outputs) > 1):
            raise ValueError("its inputs, outputs and classes do not agree")
        self.predictor.check(len(self.inputs), len(self.outputs))


def read_model(path: Path) -> Model:
    with explaining(path, _NEWEST):
        return decode(path.read_bytes().removeprefix(b"\xef\xbb\xbf"), _NEWEST, Model)


def as_json(exported: ExportedFit) -> bytes:
    contents = _contents(exported) | {"predictor": predictor_of(exported)}
    return msgspec.json.format(encode(contents)) + b"\n"


def as_npz(exported: ExportedFit) -> bytes:
    """The same fields side by side, each as an array that loads without pickle."""
    predictor, classes = predictor_of(exported), exported.classes
    contents = _contents(exported) | msgspec.structs.asdict(predictor)
    contents |= {
        "kind": predictor.kind,
        "settings": encode(exported.fit.settings).decode(),
        "classes": classes and classes.names,
        "notes": np.array(exported.notes, dtype=str),
    }
    stream = io.BytesIO()
    arrays = {name: value for name, value in contents.items() if value is not None}
    np.savez(stream, allow_pickle=False, **arrays)
    return stream.getvalue()


def _contents(exported: ExportedFit) -> dict[str, Any]:
    data = exported.document.data
    contents: dict[str, Any] = msgspec.structs.asdict(_NEWEST) | {
        "title": data.title,
        "credit": data.credit,
        "which": exported.which,
        "step": exported.step,
        "inputs": data.inputs,
        "input_kinds": [data.table[name].kind for name in data.inputs],
        "outputs": data.outputs,
        "classes": exported.classes,
        "rows": exported.fit.sample.rows,
        "settings": exported.fit.settings,
        "notes": exported.notes,
    }
    if exported.local:
        return contents | {"terms": None, "weights": None}
    h, scaling = exported.hypothesis, exported.linear.objective.scaling
    return contents | {
        "terms": exported.terms,
        "weights": by_output(h.theta),
        "scaled_weights": by_output(h.scaled),
        "term_shifts": scaling.shift,
        "term_spreads": scaling.spread,
    }
