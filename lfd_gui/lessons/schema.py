"""The words of a lesson file. Lecturers' files depend on them: add words, but never change one."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from lfd_gui.files.formats.versions import Stamp

STAMP = Stamp("lfd-gui lesson", 3)

TabName = Literal["descent", "working", "generalization", "diagnostics", "digits", "none"]
PageName = Literal[
    "derivation", "update", "conditioning", "size", "surface", "likelihood", "margins", "signals"
]
PlotName = Literal["fit", "plane", "predicted", "residuals"]
StudyName = Literal[
    "validation",
    "validation-map",
    "ridge-path",
    "lasso-path",
    "learning",
    "bias-variance",
    "experiment",
]
# Each is the object name of a widget. So is the `control` of each parameter.
Control = Literal[
    "canvas", "plot", "across", "output", "features", "table", "weights", "scores", "tabs",
    "method", "basis", "degree", "centres", "width", "terms", "presets", "lambda", "tau",
    "svm", "kernel", "poly-kernel", "rbf-kernel", "gamma",
    "knots", "by", "scaling", "solver",
    "alpha", "start", "more", "residuals", "basis-functions", "pin",
    "play", "step", "race", "keep-run",
    "log-cost", "cost-curve", "contours",
    "working-page", "show-noise", "show-band", "show-own-line",
    "feature-plot", "feature-animate", "study", "validation-adopt", "bias-points",
    "lasso-path-plot",
    "weight-tests", "residual-plot", "qq-plot", "leverage-plot", "roc-plot",
    "digit-positive", "digit-negative", "digit-inputs", "digit-pad",
    "surface-map", "surface-formula", "surface-start", "surface-look",
]  # fmt: skip
# The plots that can fill the window.
LargePlot = Literal[
    "canvas", "cost-curve", "contours", "feature-plot", "surface-map", "working-margins-plot",
    "validation-plot", "ridge-path-plot", "lasso-path-plot",
    "residual-plot", "qq-plot", "leverage-plot", "roc-plot",
]  # fmt: skip

# The bar shares a small screen with everything it talks about.
Heading = Annotated[str, Meta(min_length=1, max_length=60)]
Caption = Annotated[str, Meta(min_length=1, max_length=40)]
Request = Annotated[str, Meta(max_length=160)]
Remark = Annotated[str, Meta(min_length=1, max_length=300)]
Paragraph = Annotated[str, Meta(max_length=600)]


class _Words(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class DataWords(_Words, frozen=True):
    example: str | None = None
    surface: str | None = None  # the name of a ready-made one, or a function of u and v
    size: int | None = None
    noise: float | None = None
    seed: int = 0
    table: str | None = None
    points: tuple[tuple[float, ...], ...] | None = None
    columns: tuple[str, ...] | None = None
    inputs: tuple[str, ...] | None = None
    outputs: tuple[str, ...] | None = None
    positive: str | int | float | None = None
    negative: str | int | float | None = None
    test: float | None = None
    validation: float | None = None


class ViewWords(_Words, frozen=True):
    tab: TabName = "descent"
    page: PageName = "derivation"
    diagnostics: Literal["plots", "tests"] = "plots"
    study: StudyName = "validation"
    sample: Annotated[int, Meta(ge=1, le=1000)] = 5
    values: Annotated[tuple[float, ...], Meta(max_length=100)] = ()
    plot: PlotName | None = None
    residuals: bool = False
    basis_functions: bool = False
    feature_space: bool = False
    table: bool = False
    race: bool = False
    log_cost: bool = False
    noise: bool = False
    band: bool = False
    own_line: bool = False
    output: Annotated[int, Meta(ge=1)] = 1
    hide_answer: bool = False
    at_end: bool = False
    enlarge: LargePlot | None = None


class Choice(_Words, frozen=True):
    text: Caption
    reply: Remark
    right: bool = False


class HintWords(_Words, frozen=True):
    when: Annotated[tuple[str, ...], Meta(min_length=1)]
    say: Remark


class StepWords(_Words, frozen=True):
    """A step as its file gives it.

    With no `data`, `model` or `view`, a step has that of the step before.
    """

    say: Paragraph
    data: DataWords | None = None
    model: dict[str, Any] | None = None  # the flags of `lfd-gui fit`
    view: ViewWords | None = None
    question: Request = ""
    choices: tuple[Choice, ...] = ()
    ask: Request = ""
    point: str | None = None
    until: tuple[str, ...] = ()
    hints: tuple[HintWords, ...] = ()
    then: Paragraph = ""


class LessonWords(_Words, frozen=True):
    """Steps are checked one by one, so that a mistake can name its step."""

    format: str
    version: int
    title: Heading
    step: Annotated[list[Any], Meta(min_length=1, max_length=100)]
    translate: bool = False
    recap: Paragraph = ""
