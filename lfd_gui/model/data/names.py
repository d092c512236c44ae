"""Finding a column by its name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from lfd_gui.model.data.cells import unescaped


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def find_names(wanted: Iterable[str], names: Sequence[str]) -> dict[str, str]:
    """Which of these names each is, in any spelling or by its place, as c2; if it is one."""
    exact = set(names)
    alike: dict[str, list[str]] = {}
    for name in names:
        alike.setdefault(tidy_name(name).casefold(), []).append(name)

    def find(name: str) -> str | None:
        folded = tidy_name(unescaped(name)).casefold()
        if folded in alike:
            return alike[folded][0] if len(alike[folded]) == 1 else None
        if re.fullmatch(r"c[1-9]\d{0,5}", folded) and int(folded[1:]) <= len(names):
            return names[int(folded[1:]) - 1]
        # The % that opens a header may have been meant as the mark of a comment.
        return names[0] if names[0].lstrip("% ").casefold() == folded else None

    found = {name: name if name in exact else find(name) for name in wanted}
    return {name: own for name, own in found.items() if own is not None}


def names_count(
    ours: Sequence[str], theirs: Sequence[str], has_header: bool, is_comment: bool
) -> bool:
    """Whether a later table's header names its columns. A comment may have been only prose."""
    if not is_comment:
        return has_header
    return 2 * len(find_names(ours, theirs)) > len(ours)


def counterparts(ours: Sequence[str], theirs: Sequence[str], has_names: bool) -> dict[str, str]:
    """For each of our columns that a later table has, its name there."""
    held = set(theirs)
    if not has_names and len(ours) == len(theirs) and set(ours) != held:
        return dict(zip(ours, theirs, strict=True))
    found = {name: name for name in ours if name in held}
    spare = held - set(found)
    for name, other in find_names(ours, theirs).items():
        if name not in found and other in spare:
            found[name] = other
            spare.remove(other)
    return found
