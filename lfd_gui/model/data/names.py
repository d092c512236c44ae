"""Finding a column by its name."""

import re
import unicodedata
from collections.abc import Sequence

from lfd_gui.model.data.cells import unescaped


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def find_name(name: str, names: Sequence[str]) -> str | None:
    """The one of these names that is meant, in another spelling or by its place, as c2."""
    if name in names:
        return name
    wanted = tidy_name(unescaped(name)).casefold()
    alike = [known for known in names if tidy_name(known).casefold() == wanted]
    if alike:
        return alike[0] if len(alike) == 1 else None
    if re.fullmatch(r"c[1-9]\d{0,5}", wanted) and int(wanted[1:]) <= len(names):
        return names[int(wanted[1:]) - 1]
    # The % that opens a header may have been meant as the mark of a comment.
    return names[0] if names[0].lstrip("% ").casefold() == wanted else None


def names_count(
    ours: Sequence[str], theirs: Sequence[str], has_header: bool, is_comment: bool
) -> bool:
    """Whether a later table's header names its columns. A comment may have been only prose."""
    if not is_comment:
        return has_header
    return 2 * sum(find_name(name, theirs) is not None for name in ours) > len(ours)


def counterparts(ours: Sequence[str], theirs: Sequence[str], has_names: bool) -> dict[str, str]:
    """For each of our columns that a later table has, its name there."""
    held = set(theirs)
    if not has_names and len(ours) == len(theirs) and set(ours) != held:
        return dict(zip(ours, theirs, strict=True))
    found = {name: name for name in ours if name in held}
    spare = held - set(found)
    for name in ours:
        if name not in found and (other := find_name(name, theirs)) in spare:
            found[name] = other
            spare.remove(other)
    return found
