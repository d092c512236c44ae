"""Settings as the plain values that files hold, and back."""

from typing import Any

import msgspec

from lfd_gui.files.formats.version_2 import Stored
from lfd_gui.model.catalogue.words import FAMILIES
from lfd_gui.model.data.tasks import CURVE, TWO_CLASSES
from lfd_gui.model.parameters import Member
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.checks import check_flag


def stored(settings: Settings) -> Stored:
    fields: Stored = msgspec.to_builtins(settings)
    del fields["task"]
    return fields | {"classes": settings.task != CURVE}


def restored(fields: Stored) -> Settings:
    """The settings of any version. What they cannot be raises a ValueError."""
    fields = dict(fields)
    classes = fields.pop("classes", False)
    check_flag("classes", classes)
    if unknown := sorted(set(fields) - (set(Settings.__struct_fields__) - {"task"})):
        raise ValueError(f"it has a setting “{unknown[0]}” that this lfd-gui does not know")
    members: Stored = {
        name: restored_member(name, fields[name]) for name in FAMILIES if name in fields
    }
    return Settings(**fields | members, task=TWO_CLASSES if classes else CURVE)


def restored_member(family: str, fields: Any) -> Member:
    name = fields.get("kind") if isinstance(fields, dict) else None
    for kind in FAMILIES[family]:
        if kind.name() == name:
            return msgspec.convert(fields, kind)
    raise ValueError(f"it has a {family} “{name}” that this lfd-gui does not know")
