"""How many numbers a model must keep in order to predict."""

from lfd_gui.model.settings import Settings


def parametric_size(settings: Settings, inputs: int, outputs: int) -> int:
    """The weights, whatever the number of points."""
    return (settings.basis.size(inputs) + settings.intercept) * outputs


def local_size(points: int, inputs: int, outputs: int) -> int:
    """Every training point, and τ."""
    return points * (inputs + outputs) + 1
