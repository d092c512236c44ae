"""A date or a time in typed text, such as 2021-06-01 or 12:30, which is no piece of arithmetic."""

import re
from datetime import date

# After a product's sign, or before one, 2000-10 is a subtraction.
_DATE = re.compile(
    r"""(?P<quote>["']?)(?P<year>[12]\d{3})-(?P<month>\d\d?(?=-\d)|0\d|1[0-2])(?:-(?P<day>\d\d?))?
    (?P=quote)(?![\w.(]|\s*[*/^])""",
    re.VERBOSE,
)
_DAY_FIRST = re.compile(r"""["']?\d\d?([-/.])\d\d?\1(?:19|20)\d\d(?!\w)["']?""")
_TIME = re.compile(r"""(["']?)(\d+):([0-5]\d)(?::([0-5]\d))?\1(?![\w.:])""")


def moment_at(text: str, start: int) -> tuple[int, float | None] | None:
    """Its end, and its count of days or hours. A date that is written otherwise has no count."""
    if time := _TIME.match(text, start):
        hours, minutes, seconds = map(float, time.groups("0")[1:])
        return time.end(), (3600 * hours + 60 * minutes + seconds) / 3600
    if text[:start].rstrip().endswith(("*", "/", "^")):
        return None
    if other := _DAY_FIRST.match(text, start):
        return other.end(), None
    if not (found := _DATE.match(text, start)):
        return None
    try:
        day = date(int(found["year"]), int(found["month"]), int(found["day"] or 1))
    except ValueError:
        return found.end(), None
    return found.end(), (day - date(1970, 1, 1)).days
