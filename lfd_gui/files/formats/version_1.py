"""Version 1 of documents, models and a lesson's model, as released. Nothing here may change.

These classes only describe files. They share nothing with the live settings, which can grow.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Vector = list[float]
Matrix = list[list[float]]
Names = Annotated[tuple[str, ...], Meta(min_length=1)]
Scale = Literal["none", "standard", "minmax"]
Cost = Literal["half-sum", "half-mean", "mean"]
Start = Literal["zero", "regression"]


class _Closed(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class _Kind(_Closed, frozen=True, tag_field="kind", tag=str.lower):
    pass


class Linear(_Kind, frozen=True):
    pass


class Polynomial(_Kind, frozen=True):
    degree: int


class Sigmoid(_Kind, frozen=True):
    centres: int
    width: float | None = None


class Gaussian(Sigmoid, frozen=True):
    pass


class Terms(_Kind, frozen=True):
    text: str


class Direct(_Kind, frozen=True):
    pass


class Lwr(_Kind, frozen=True):
    tau: float


class Perceptron(_Kind, frozen=True):
    steps: int | None = None
    start: Start | tuple[float, ...] = "zero"


class Pocket(Perceptron, frozen=True):
    pass


class Batch(Perceptron, frozen=True):
    alpha: float | None = None
    epsilon: float | None = None
    decay: bool = False


class Sgd(Batch, frozen=True):
    shuffle: bool = False


class MiniBatch(Sgd, frozen=True):
    size: int = 8


class Settings(_Closed, frozen=True):
    basis: Linear | Polynomial | Sigmoid | Gaussian | Terms = Linear()
    intercept: bool = True
    ridge: float = 0.0
    penalize_intercept: bool = False
    scale: Scale = "none"
    cost: Cost = "half-sum"
    solver: Direct | Batch | Sgd | MiniBatch | Perceptron | Pocket | Lwr = Direct()
    classes: bool = False
    seed: int = 0


class Column(_Closed, frozen=True):
    name: str
    kind: Literal["number", "date", "text"]
    levels: tuple[str, ...]


class Labels(Struct, frozen=True):
    positive: float
    negative: float | None = None


class Header(_Closed, frozen=True):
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
    settings: Settings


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


class LessonModel(_Closed, frozen=True):
    """The `model` of a lesson's step."""

    degree: int | None = None
    sigmoid: int | None = None
    gaussian: int | None = None
    width: float | None = None
    terms: str | None = None
    intercept: bool = True
    ridge: float = 0.0
    penalize_intercept: bool = False
    scale: Scale = "none"
    cost: Cost = "half-sum"
    tau: float | None = None
    solver: Literal["direct", "batch", "sgd", "minibatch", "perceptron", "pocket"] | None = None
    alpha: float | None = None
    steps: int | None = None
    start: Start | None = None
    seed: int = 0
