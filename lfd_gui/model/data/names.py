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
