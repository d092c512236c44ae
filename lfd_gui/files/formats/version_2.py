"""Version 2 of documents and models, as released. Nothing here may change."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from lfd_gui.files.formats.version_1 import Classes, Column, Labels, Matrix, Names, Vector
from lfd_gui.files.formats.version_1 import Predictor as OldPredictor

Stored = dict[str, Any]  # settings, or one member of them: see `stored_settings.py`
Place = Annotated[float, Meta(ge=-1e100, le=1e100)]


class KeptRun(Struct, frozen=True, forbid_unknown_fields=True):
    settings: Stored
    slot: Annotated[int, Meta(ge=0, le=5)]


class Pin(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    inputs: tuple[str, ...]
    settings: Stored
    slot: Annotated[int, Meta(ge=0, le=5)]
    step: Annotated[int, Meta(ge=0)] | None = None


class Surface(Struct, frozen=True, forbid_unknown_fields=True):
    formula: str
    across: tuple[Place, Place]
    up: tuple[Place, Place]
    start: tuple[Place, Place]


class Header(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`document.json`, in an `.lfd` file."""

    format: str
    version: int
    title: str
    credit: str
    rows: Annotated[int, Meta(ge=0, le=20_000_000)]
    columns: list[Column]
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    labels: Labels | None
    settings: Stored
    validation: bool = False  # whether the file has `validation.bits`
    kept: Annotated[tuple[KeptRun, ...], Meta(max_length=6)] = ()
    race: bool = False
    surface: Surface | None = None  # with it, the table is empty
    pins: Annotated[tuple[Pin, ...], Meta(max_length=6)] = ()


class BasisForm(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag="basis"):
    """Any basis, with the constants that it took from the data. ψⱼ is term j less its offset."""

    working_weights: Matrix
    basis: Stored
    constants: dict[str, Any]
    offsets: Vector


Predictor = OldPredictor | BasisForm
# For each category, what each of its levels adds to the signal of each output.
Levels = dict[str, dict[str, Vector]]


class Model(Struct, frozen=True):
    """The part of a JSON model that predictions need. The settings say how the signal gives h."""

    inputs: Names
    input_kinds: tuple[Literal["number", "date", "text"], ...]
    outputs: Names
    classes: Classes | None
    predictor: Predictor
    settings: Stored = {}
    levels: Levels = {}
