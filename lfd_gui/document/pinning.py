"""The edits that pin a model, remove it and return to it."""

from dataclasses import replace

from lfd_gui.document.document import MOST_PINS, Document, Pin
from lfd_gui.document.edits import with_model, with_roles
from lfd_gui.model.errors import InputError


def present_pin(document: Document) -> Pin | None:
    """The pin of the present model, if it has one."""
    present = document.data.inputs, document.settings.effective
    return next((p for p in document.pins if (p.inputs, p.settings.effective) == present), None)


def pin(document: Document, step: int | None = None) -> Document:
    """Pin the present model. It takes the first free slot, so no other changes its letter."""
    if present_pin(document):
        return document
    free = set(range(MOST_PINS)) - {each.slot for each in document.pins}
    if not free:
        raise InputError(
            f"At most {MOST_PINS} models can be pinned. Remove one in the Compare tab."
        )
    new = Pin(document.data.inputs, document.settings, min(free), step)
    return replace(document, pins=tuple(sorted([*document.pins, new], key=lambda p: p.slot)))


def unpin(document: Document, slot: int) -> Document:
    others = tuple(each for each in document.pins if each.slot != slot)
    return document if others == document.pins else replace(document, pins=others)


def return_to(document: Document, slot: int) -> Document:
    """Make a pinned model the present one. It stays pinned."""
    chosen = next((each for each in document.pins if each.slot == slot), None)
    if chosen is None:
        return document
    data = document.data
    if chosen.inputs != data.inputs:
        document = with_roles(document, chosen.inputs, data.outputs, data.labels)
    return with_model(document, chosen.settings)
