"""The document of a typed surface: the ready-made ones, and the edit that types another."""

from dataclasses import replace

from lfd_gui.document.document import Document, TypedSurface
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Batch

SURFACES = {
    "bowl": TypedSurface("u^2 + 2v^2", (-4, 4), (-2, 2), (-3, 1.5), "Bowl"),
    "ravine": TypedSurface("u^2 + 50v^2", (-4, 4), (-1.5, 1.5), (-3.5, 1), "Ravine"),
    "rosenbrock": TypedSurface(
        "(1 - u)^2 + 100(v - u^2)^2", (-2, 2), (-0.6, 1.8), (-1.2, 1), "Rosenbrock’s valley"
    ),
    "saddle": TypedSurface("u^2 - v^2 + v^4/4", (-4, 4), (-2, 2), (-3, 0.01), "Saddle"),
    "plateau": TypedSurface("1 - exp(-u^2 - 2v^2)", (-4, 4), (-2, 2), (-2, 0.7), "Plateau"),
    "minima": TypedSurface(
        "(u^2 + v^2)/10 - cos(2u) - cos(2v)", (-7, 7), (-4, 4), (-4.5, 1.7), "Several minima"
    ),
}


def surface_document(name_or_formula: str = "ravine") -> Document:
    """Plain descent on a ready-made surface, or on a typed one."""
    surface = SURFACES.get(name_or_formula, TypedSurface(name_or_formula, (-4, 4), (-2, 2), (1, 1)))
    return Document(surface, Settings(solver=Batch(start=surface.start)))


def with_formula(document: Document, text: str) -> Document:
    """Descend another function. The kept runs follow, as they follow a point that moves."""
    old = document.surface
    if not old or text == old.formula:
        return document
    return replace(document, subject=TypedSurface(text, old.across, old.up, old.start))
