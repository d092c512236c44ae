"""A desktop laboratory for linear models. Public: `load`, `show`, `lfd_gui.model.__all__`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lfd_gui.notebook import load, show

__all__ = ["load", "show"]


def __getattr__(name: str) -> object:
    """Import them on first use, so that `import lfd_gui` costs nothing."""
    if name not in __all__:
        raise AttributeError(f"module 'lfd_gui' has no attribute {name!r}")
    from lfd_gui import notebook

    return getattr(notebook, name)
