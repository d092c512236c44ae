"""Settings as the plain values that files hold, and back."""

from typing import Any

import msgspec

from lfd_gui.document.formats import version_1
from lfd_gui.document.formats.version_2 import Stored
from lfd_gui.model.catalogue.words import FAMILIES
from lfd_gui.model.parameters import Member, declared
from lfd_gui.model.settings import Settings

_USUAL = Settings()


def stored(settings: Settings) -> Stored:
    """Every field, as version 2 has them."""
    fields: Stored = msgspec.to_builtins(settings)
    return fields


def in_version_1(settings: Settings) -> Stored | None:
    """The same as version 1 has them; None if they use something that it lacks."""
    if settings.basis.needs_names():
        return None
    usual = stored(_USUAL)
    lean = stored(settings)
    for family, member in settings.members.items():
        for name, param in declared(type(member)).items():
            if not param.required and member.get(name) == param.default:
                del lean[family][name]
    lean = {name: value for name, value in lean.items() if value != usual[name]}
    try:
        fields: Stored = msgspec.to_builtins(msgspec.convert(lean, version_1.Settings))
    except msgspec.ValidationError:
        return None
    return fields


def restored(fields: Stored) -> Settings:
    """The settings of either version. What they cannot be raises a ValueError."""
    if unknown := sorted(set(fields) - set(Settings.__struct_fields__)):
        raise ValueError(f"it has a setting “{unknown[0]}” that this lfd-gui does not know")
    members: Stored = {
        name: restored_member(name, fields[name]) for name in FAMILIES if name in fields
    }
    return Settings(**fields | members)


def restored_member(family: str, fields: Any) -> Member:
    name = fields.get("kind") if isinstance(fields, dict) else None
    for kind in FAMILIES[family]:
        if kind.name() == name:
            return msgspec.convert(fields, kind)
    raise ValueError(f"it has a {family} “{name}” that this lfd-gui does not know")
