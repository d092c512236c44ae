"""The document of a typed surface: the ready-made ones, and the edit that types another."""

from dataclasses import dataclass, field, replace

import numpy as np

from lfd_gui.document.document import Data, Document, TypedSurface
from lfd_gui.document.table import Column, Table
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Batch
from lfd_gui.model.typed_surface import VARIABLES, objective_for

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


@dataclass(frozen=True, eq=False)
class SurfaceDocument(Document):
    """Runs down a typed surface. It has no rows: its `data` only gives the title and the axes."""

    surface: TypedSurface = field(kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        for settings in (self.settings, *(each.settings for each in self.kept)):
            objective_for(self.surface.formula, settings.solver)


def surface_document(name_or_formula: str = "ravine") -> SurfaceDocument:
    """Plain descent on a ready-made surface, or on a typed one."""
    typed = _OWN_TITLE, TypedSurface(name_or_formula, (-4, 4), (-2, 2), (1, 1))
    title, surface = SURFACES.get(name_or_formula, typed)
    table = Table(tuple(Column(name, np.empty(0)) for name in (*VARIABLES, "J")))
    data = Data.of(table, VARIABLES, ("J",), title=title)
    return SurfaceDocument(data, Settings(solver=Batch(start=surface.start)), surface=surface)


def with_formula(document: Document, text: str) -> Document:
    """Descend another function. The kept runs follow, as they follow a point that moves."""
    if not isinstance(document, SurfaceDocument) or text == document.surface.formula:
        return document
    data = replace(document.data, title=_OWN_TITLE)
    return replace(document, data=data, surface=replace(document.surface, formula=text))
