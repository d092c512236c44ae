"""Settings as the plain values that files hold, and back."""

from math import inf
from typing import Any

import msgspec

from lfd_gui.files.formats.version_2 import Stored
from lfd_gui.model.catalogue.words import FAMILIES
from lfd_gui.model.data.tasks import CURVE, MOST_CLASSES, TWO_CLASSES, ManyClasses, Task
from lfd_gui.model.parameters import Member
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.checks import check_count


def stored(settings: Settings) -> Stored:
    fields: Stored = msgspec.to_builtins(settings)
    del fields["task"]
    fields["solver"] = _respelled(fields["solver"], inf, "inf")  # JSON has no number for it
    if not settings.one_vs_all:
        del fields["one_vs_all"]
    task = settings.task
    return fields | {"classes": task.count if isinstance(task, ManyClasses) else task != CURVE}


def _respelled(fields: Stored, old: object, new: object) -> Stored:
    return {name: new if value == old else value for name, value in fields.items()}


def restored(fields: Stored) -> Settings:
    """The settings of any version. What they cannot be raises a ValueError."""
    fields = dict(fields)
    classes = fields.pop("classes", False)
    if isinstance(classes, bool):
        task: Task = TWO_CLASSES if classes else CURVE
    else:
        check_count("The number of classes", classes, 3, MOST_CLASSES)
        task = ManyClasses(classes)
    if unknown := sorted(set(fields) - (set(Settings.__struct_fields__) - {"task"})):
        raise ValueError(f"it has a setting “{unknown[0]}” that this lfd-gui does not know")
    members: Stored = {
        name: restored_member(name, fields[name]) for name in FAMILIES if name in fields
    }
    return Settings(**fields | members, task=task)


def restored_member(family: str, fields: Any) -> Member:
    name = fields.get("kind") if isinstance(fields, dict) else None
    for kind in FAMILIES[family]:
        if kind.name() == name:
            return msgspec.convert(
                _respelled(fields, "inf", inf) if family == "solver" else fields, kind
            )
    raise ValueError(f"it has a {family} “{name}” that this lfd-gui does not know")
