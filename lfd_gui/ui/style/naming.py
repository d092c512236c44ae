"""What the window calls inputs, terms and models."""

import re

from lfd_gui.document.document import Data
from lfd_gui.model.catalogue.models import title_words
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.symbols import subscript
from lfd_gui.ui.style.notation import number

_AXIS_LETTER = re.compile(r"(?<![A-Za-z\\])[uvû](?![A-Za-z])")
_OTHER_LETTERS = {"v": "p", "u": "s", "û": "ŝ"}


def column_title(name: str) -> str:
    found = re.fullmatch(r"x_?(0|[1-9][0-9]{0,2})", name)
    return f"x{subscript(int(found[1]))}" if found else name


def input_titles(data: Data) -> list[str]:
    return [column_title(name) for name in data.inputs]


def model_title(settings: Settings) -> str:
    """A short name of all that decides the fit, such as "degree 3, λ = 0.1"."""
    settings = settings.effective
    parts = title_words(settings)
    for name, param in settings.parameters().items():
        if param.simplest and not settings.basis.has(name) and (value := settings.value_of(name)):
            parts.append(f"{param.label} = {number(value, 3)}")
    return ", ".join(parts)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def off_the_axes(text: str) -> str:
    """A solver's text or LaTeX with p for v and s for u, since u and v are a surface's axes."""
    return _AXIS_LETTER.sub(lambda found: _OTHER_LETTERS[found[0]], text)
