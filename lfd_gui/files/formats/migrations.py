"""Documents and models of any version, in the shape of the newest.

Version 2 has all of version 1 under the same names.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from lfd_gui.files.formats import version_1, version_2, version_3
from lfd_gui.files.formats.versions import Stamp, version_of
from lfd_gui.model.data.dates import POSIX_FIRST_YEAR
from lfd_gui.model.data.levels import clashing
from lfd_gui.model.expressions.respelling import from_version_2
from lfd_gui.model.typed_surface import VARIABLES

DOCUMENT = Stamp("lfd-gui document", version_3.VERSION)
MODEL = Stamp("lfd-gui model", version_3.VERSION)


def newest_header(text: bytes) -> version_3.Header:
    if version_of(text, DOCUMENT) <= 2:
        return _header_from_2(msgspec.json.decode(text, type=version_2.Header))
    return msgspec.json.decode(text, type=version_3.Header)


def newest_model(text: bytes) -> version_3.Model:
    version = version_of(text, MODEL)
    if version == 1:
        text = msgspec.json.encode(msgspec.json.decode(text, type=version_1.Model))
    if version <= 2:
        return _model_from_2(msgspec.json.decode(text, type=version_2.Model))
    return msgspec.json.decode(text, type=version_3.Model)


def _header_from_2(old: version_2.Header) -> version_3.Header:
    fields = msgspec.to_builtins(old)
    kinds = {column.name: column.kind for column in old.columns}
    for owner in (fields, *fields.get("kept", ()), *fields.get("pins", ())):
        inputs = owner.get("inputs", old.inputs)
        _keep_meaning(owner["settings"].get("basis"), {name: kinds.get(name) for name in inputs})
    for column in fields["columns"]:
        column["format"] = format_of_version_2(column["kind"], column["levels"])
    if old.surface:
        fields["surface"]["formula"] = from_version_2(old.surface.formula, VARIABLES)
    return msgspec.convert(fields, version_3.Header)


def _model_from_2(old: version_2.Model) -> version_3.Model:
    fields = msgspec.to_builtins(old)
    kinds = dict(zip(old.inputs, old.input_kinds, strict=False))
    fields["input_formats"] = [
        format_of_version_2(kind, list(old.levels.get(name, ()))) for name, kind in kinds.items()
    ]
    _keep_meaning(fields["settings"].get("basis"), kinds)
    _keep_meaning(fields["predictor"], {})  # its inputs go by place
    return msgspec.convert(fields, version_3.Model)


def format_of_version_2(kind: str, levels: Sequence[str]) -> dict[str, Any]:
    """Then 5% was 5, two-digit years began in 1969, and each spelling was a level."""
    if kind == "text":
        return {"verbatim": bool(clashing(levels))}
    return {"first_year": POSIX_FIRST_YEAR} if kind == "date" else {"percent": "points"}


def _keep_meaning(basis: Any, kinds: Mapping[str, str | None]) -> None:
    """Respell a basis, if it is typed terms, for inputs of these names and kinds."""
    match basis:
        case {"kind": "terms", "text": str(text)}:
            numeric = [name for name, kind in kinds.items() if kind != "text"]
            categories = [name for name, kind in kinds.items() if kind == "text"]
            basis["text"] = from_version_2(text, numeric, categories)
