"""Version 1 of models, and the parts of its documents, as released. Nothing here may change.

Its documents name every setting, and are documents of version 2 as they stand.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Vector = list[float]
Matrix = list[list[float]]
Names = Annotated[tuple[str, ...], Meta(min_length=1)]


class _Closed(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class _Kind(_Closed, frozen=True, tag_field="kind", tag=str.lower):
    pass


class Column(_Closed, frozen=True):
    name: str
    kind: Literal["number", "date", "text"]
    levels: tuple[str, ...]


class Labels(Struct, frozen=True):
    positive: float
    negative: float | None = None


class PolynomialForm(_Kind, frozen=True, tag="polynomial"):
    """`working_weights` has a row for each output, with a weight for each of ψ₀ = 1, ψ₁, …"""

    working_weights: Matrix
    nodes: Matrix
    scales: Matrix


class SigmoidForm(_Kind, frozen=True, tag="sigmoid"):
    working_weights: Matrix
    centres: Matrix
    widths: Vector
    offsets: Vector


class GaussianForm(SigmoidForm, frozen=True, tag="gaussian"):
    pass


class TermsForm(_Kind, frozen=True, tag="terms"):
    working_weights: Matrix
    text: str
    offsets: Vector


class LocalForm(_Kind, frozen=True, tag="lwr"):
    """`x` has a row for each input and `y` one for each output."""

    tau: float
    spread: Vector
    x: Matrix
    y: Matrix


Predictor = PolynomialForm | SigmoidForm | GaussianForm | TermsForm | LocalForm


class Classes(Struct, frozen=True):
    positive: str
    negative: str | None


class Model(Struct, frozen=True):
    """The part of a JSON model that predictions need."""

    inputs: Names
    input_kinds: tuple[Literal["number", "date"], ...]
    outputs: Names
    classes: Classes | None
    predictor: Predictor
