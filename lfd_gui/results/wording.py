"""How the window and the report write numbers, and what they call inputs and models."""

import re
from datetime import datetime, timedelta

from lfd_gui.document.data import Data
from lfd_gui.document.document import Document, Pin
from lfd_gui.model.catalogue.models import title_words
from lfd_gui.model.data.column_type import Kind
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.number_text import number
from lfd_gui.model.support.symbols import subscript

E_IN = "Eᵢₙ"
E_VAL = "Eᵥₐₗ"
E_OUT = "Eₒᵤₜ"
_MOST_NAMED = 4  # inputs


def coordinate(value: float, resolution: float, kind: Kind = "number") -> str:
    """A place on an axis, with as many digits as tell apart values `resolution` apart."""
    if kind == "date" and -719_000 < value < 2_932_000:
        moment = datetime(1970, 1, 1) + timedelta(days=value)
        return moment.date().isoformat() + ("" if resolution >= 1 else f" {moment:%H:%M}")
    if abs(value) < resolution / 2:
        return "0"
    magnitude, step = (int(f"{v:e}".partition("e")[2]) for v in (abs(value), resolution))
    digits = min(16, magnitude - step + 1)
    return number(round(value, -step), max(digits, magnitude + 1 if magnitude < 7 else 1))


def column_title(name: str) -> str:
    found = re.fullmatch(r"x_?(0|[1-9][0-9]{0,2})", name)
    return f"x{subscript(int(found[1]))}" if found else name


def input_titles(data: Data) -> list[str]:
    return [column_title(name) for name in data.inputs]


def model_title(settings: Settings) -> str:
    """A short name of all that decides the fit, such as "degree 3, λ = 0.1"."""
    settings = settings.effective
    parts = title_words(settings)
    in_words = [
        param.name
        for family, member in settings.members.items()
        if family in ("basis", "kernel") and (param := member.leading())
    ]
    for name, param in settings.parameters().items():
        if param.simplest and name not in in_words and (value := settings.value_of(name)):
            parts.append(f"{param.label} = {number(value)}")
    return ", ".join(parts)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def pin_letter(pin: Pin) -> str:
    return chr(ord("A") + pin.slot)


def pin_title(document: Document, pin: Pin) -> str:
    """A pinned model's letter and name, such as "A: degree 3, λ = 0.1"."""
    return f"{pin_letter(pin)}: {compared_title(document, pin.inputs, pin.settings, pin.step)}"


def compared_title(
    document: Document, inputs: tuple[str, ...], settings: Settings, step: int | None = None
) -> str:
    """A model's title, with its inputs unless all the document's models have the same."""
    parts = [model_title(settings)]
    if not settings.effective.intercept:
        parts.append("no intercept")
    if settings.scale != "none" and settings.effective.penalised:
        parts.append("scaled")
    if step is not None:
        parts.append(f"step {step:,}")
    title = ", ".join(parts)
    if all(pin.inputs == document.data.inputs for pin in document.pins):
        return title
    many = len(inputs) > _MOST_NAMED
    named = f"{len(inputs):,} inputs" if many else ", ".join(map(column_title, inputs))
    is_plain = title == model_title(Settings())
    return named if is_plain else f"{title} on {named}"


def contest_caption(name: str) -> str:
    """Words for a share of an experiment's `contest`, such as "E_in fell, E_out rose"."""
    match name.split("_"):
        case ["in", way_in, "out", way_out]:
            return f"E_in {way_in}, E_out {way_out}"
    return name
