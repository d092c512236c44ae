"""What runs are called when they stand side by side: by how each differs from the others."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from lfd_gui.model.parameters import Param
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.number_text import number

_SHORT_NAMES = {"batch": "batch", "sgd": "SGD", "minibatch": "mini-batch"}
_MOST_WEIGHTS = 3  # of a start, in a label


def run_labels(runs: Sequence[Settings]) -> list[str]:
    """What tells each run apart: "α = 0.1", or "Momentum, β = 0.5" among several solvers."""
    solvers = [_solver_name(run) for run in runs]
    columns = [solvers, [run.basis.phrase() for run in runs], [run.loss.title for run in runs]]
    phrases = [
        [column[index] for column in columns if len(set(column)) > 1] for index in range(len(runs))
    ]
    values = [_values(run) for run in runs]
    for run, own, words in zip(runs, values, phrases, strict=True):
        for name, value in own.items():
            if all(other.get(name, value) == value for other in values) or run.basis.has(name):
                continue
            param = run.parameters()[name]
            # Beside another's "α = 0.1", a run that has a name already need not say "α auto".
            if not (words and value == param.default):
                words.append(_phrase(param, value))
    return [", ".join(words) or solver for words, solver in zip(phrases, solvers, strict=True)]


def _values(settings: Settings) -> dict[str, Any]:
    """The value of each parameter that has an effect."""
    fields = structs.asdict(settings)
    for member in settings.members.values():
        fields |= structs.asdict(member)
    return {name: fields[name] for name in settings.parameters()}


def _solver_name(settings: Settings) -> str:
    return _SHORT_NAMES.get(settings.solver.name(), settings.solver.title)


def _phrase(param: Param, value: Any) -> str:
    label = param.label if len(param.label) <= 2 else param.label[0].lower() + param.label[1:]
    if param.name == "start":
        return f"from {value if isinstance(value, str) else _place(value)}"
    if param.name == "by":
        return "all together" if value is None else f"by {value}"
    if value is None:
        return f"{label} {param.blank}"
    if param.kind is bool:
        return label if value else f"no {label}"
    if param.choices:
        return f"{label} {param.choices[value].lower()}"
    return f"{label} = {value:,}" if param.kind is int else f"{label} = {number(value, 6)}"


def _place(weights: tuple[float, ...]) -> str:
    shown = [number(weight, 3) for weight in weights[:_MOST_WEIGHTS]]
    if len(weights) > _MOST_WEIGHTS:
        shown.append("…")
    return f"({', '.join(shown)})"
