"""Version 3 of documents and models, the one that is written. Older files come by `migrations`.

Settings name any basis, loss and solver by `kind`, beside that member's parameters.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lfd_gui.files.formats.version_1 import Classes, Labels, Matrix, Names, Vector
from lfd_gui.files.formats.version_2 import KeptRun, Levels, Pin, Predictor, Stored, Surface

VERSION = 3


class Way(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """The table seen one way: as classes, or as a curve."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    labels: Labels | Annotated[tuple[float, ...], Meta(min_length=3, max_length=100)] | None
    settings: Stored
    kept: Annotated[tuple[KeptRun, ...], Meta(max_length=6)] = ()
    race: bool = False
    pins: Annotated[tuple[Pin, ...], Meta(max_length=6)] = ()


Kind = Literal["number", "date", "time", "text"]


class Format(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How the training data wrote a column, and so how later tables are read."""

    decimal: Literal[".", ","] | None = None
    percent: Literal["signs", "fractions", "absent", "points"] | None = None
    order: Literal["dmy", "mdy", "ymd"] | None = None
    first_year: Annotated[int, Meta(ge=1, le=9900)] | None = None
    two_fields: Literal["hours", "minutes", "absent"] | None = None
    verbatim: bool = False


class Computed(Struct, frozen=True, forbid_unknown_fields=True):
    """A column that a formula makes from `sources`, which are raw or were computed before it."""

    name: str
    formula: str
    sources: Names


class Origin(Struct, frozen=True, forbid_unknown_fields=True):
    file: str
    flags: tuple[str, ...] | None  # that give the table from the file; None if it was edited


class Column(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    kind: Kind
    levels: tuple[str, ...]
    format: Format = Format()


class Header(Way, frozen=True):
    """`document.json`, in an `.lfd` file. It holds the present way itself."""

    format: str
    version: int
    title: str
    credit: str
    rows: Annotated[int, Meta(ge=0, le=20_000_000)]
    columns: list[Column]
    validation: bool = False  # whether the file has `validation.bits`
    surface: Surface | None = None  # with it, there are no columns
    other_way: Way | None = None
    computed: tuple[Computed, ...] = ()
    origin: Origin | None = None


class Product(Struct, frozen=True, forbid_unknown_fields=True):
    """Weights of the predictor's ψ that count only on the rows with all these `levels`."""

    levels: dict[str, str]
    working_weights: Matrix


class Combination(Struct, frozen=True, forbid_unknown_fields=True):
    """Some weighted sums of the model's terms, stored as the signals are."""

    working_weights: Matrix
    levels: Levels
    products: tuple[Product, ...]


class Intervals(Struct, frozen=True, forbid_unknown_fields=True):
    """The signal's 95% interval is ± t·s times the norm of the sums in a root."""

    t: float
    s: Vector  # for each output
    roots: tuple[Combination, ...]  # one for all the outputs, or one for each


class KernelForm(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag="kernel"):
    """z = Σᵢ coefficientsᵢ K(xᵢ, x) + b, with every input taken as (x − shift)/spread."""

    kernel: Stored
    x: Matrix  # the support vectors: a list for each input
    coefficients: Matrix  # a list for each signal
    b: Vector
    shift: Vector
    spread: Vector


class Model(Struct, frozen=True):
    """The part of a JSON model that predictions need. The settings say how the signal gives h."""

    inputs: Names
    input_kinds: tuple[Kind, ...]
    input_formats: tuple[Format, ...]
    outputs: Names
    classes: Classes | Annotated[tuple[str | float, ...], Meta(min_length=3, max_length=100)] | None
    predictor: Predictor | KernelForm
    settings: Stored = {}
    levels: Levels = {}
    warnings: tuple[str, ...] = ()  # to be said again whenever it predicts
    products: tuple[Product, ...] = ()
    computed: tuple[Computed, ...] = ()  # the inputs that are, and what those need
    raw_inputs: tuple[Column, ...] = ()  # what a table must have, if any input is computed
    intervals: Intervals | None = None
