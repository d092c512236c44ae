"""Documents that hold a typed surface: the ready-made ones, and the edit that types another."""

from dataclasses import replace

import numpy as np

from lfd_gui.document.document import Data, Document, TypedSurface
from lfd_gui.document.table import Column, Table
from lfd_gui.model.typed_surface import VARIABLES, formula_of

_OWN_TITLE = "Typed surface"

# By name: the title, and the surface.
SURFACES = {
    "bowl": ("Bowl", TypedSurface("u^2 + 2v^2", (-4, 4), (-2, 2), (-3, 1.5))),
    "ravine": ("Ravine", TypedSurface("u^2 + 50v^2", (-4, 4), (-1.5, 1.5), (-3.5, 1))),
    "rosenbrock": (
        "Rosenbrock’s valley",
        TypedSurface("(1 - u)^2 + 100(v - u^2)^2", (-2, 2), (-0.6, 1.8), (-1.2, 1)),
    ),
    "saddle": (
        "Saddle",
        TypedSurface("u^2 - v^2 + v^4/4", (-4, 4), (-2, 2), (-3, 0.01)),
    ),
    "plateau": (
        "Plateau",
        TypedSurface("1 - exp(-u^2 - 2v^2)", (-4, 4), (-2, 2), (-2, 0.7)),
    ),
    "minima": (
        "Several minima",
        TypedSurface("(u^2 + v^2)/10 - cos(2u) - cos(2v)", (-7, 7), (-4, 4), (-4.5, 1.7)),
    ),
}


def surface_data(name_or_formula: str) -> Data:
    """A ready-made surface, or a typed one. Its table is empty."""
    typed = _OWN_TITLE, TypedSurface(name_or_formula, (-4, 4), (-2, 2), (1, 1))
    title, surface = SURFACES.get(name_or_formula, typed)
    formula_of(surface.formula)
    table = Table(tuple(Column(name, np.empty(0)) for name in (*VARIABLES, "J")))
    return replace(Data.of(table, VARIABLES, ("J",), title=title), surface=surface)


def surface_example(name: str = "ravine") -> Document:
    return Document.of(surface_data(name))


def with_formula(document: Document, text: str) -> Document:
    """Descend another function. The kept runs follow, as they follow a point that moves."""
    surface = document.data.surface
    if not surface or text == surface.formula:
        return document
    formula_of(text)
    data = replace(document.data, surface=replace(surface, formula=text), title=_OWN_TITLE)
    return replace(document, data=data)
