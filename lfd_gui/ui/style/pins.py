"""What pinned models are called and how they are coloured, on the canvas and in the table."""

from lfd_gui.document.document import Pin
from lfd_gui.ui.style.theme import Role

# The colours that classes and levels take first come last.
_COLOURS: tuple[Role, ...] = ("muted", "other", "text", "rival", "negative", "positive")


def pin_colour(pin: Pin) -> Role:
    return _COLOURS[pin.slot]
