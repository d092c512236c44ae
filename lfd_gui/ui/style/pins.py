"""What pinned models are called and how they are coloured, on the canvas and in the table."""

from lfd_gui.document.document import Document, Pin
from lfd_gui.model.settings import Settings
from lfd_gui.ui.style.naming import column_title, model_title
from lfd_gui.ui.style.theme import Role

# The colours that classes and levels take first come last.
_COLOURS: tuple[Role, ...] = ("muted", "other", "text", "rival", "negative", "positive")
_MOST_NAMED = 4  # inputs


def pin_letter(pin: Pin) -> str:
    return chr(ord("A") + pin.slot)


def pin_colour(pin: Pin) -> Role:
    return _COLOURS[pin.slot]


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
