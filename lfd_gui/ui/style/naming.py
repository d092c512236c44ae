"""What the window calls inputs, terms and models."""

import re

from lfd_gui.document.document import Data
from lfd_gui.model.bases.choices import Gaussian, Polynomial, Sigmoid, Terms
from lfd_gui.model.bases.features import subscript
from lfd_gui.model.settings import LocallyWeighted, Settings
from lfd_gui.ui.style.notation import number


def column_title(name: str) -> str:
    found = re.fullmatch(r"x_?([1-9][0-9]{0,2})", name)
    return f"x{subscript(int(found[1]))}" if found else name


def input_titles(data: Data) -> list[str]:
    return [column_title(name) for name in data.inputs]


def model_title(settings: Settings) -> str:
    if isinstance(settings.solver, LocallyWeighted):
        return f"LWR, τ = {number(settings.solver.tau, 3)}"
    match settings.basis:
        case Polynomial(degree):
            basis = f"degree {degree}"
        case Sigmoid(centres):
            basis = f"{centres} sigmoids"
        case Gaussian(centres):
            basis = f"{centres} Gaussians"
        case Terms(text):
            basis = text
        case _:
            basis = "linear"
    return f"{basis}, λ = {number(settings.ridge, 3)}" if settings.ridge else basis


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
