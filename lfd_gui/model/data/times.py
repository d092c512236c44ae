"""Times of day and durations, as hours: 9:30, 2:15 pm, 36:00:05, 4:03.5, 9am, 1h 30m.

Exported scripts carry a copy of this file.
"""

import re
from operator import mul

_TIME = re.compile(
    r"""(?:(?P<days>-?\d+)\ days?,?\ \+?)? (?P<minus>-)?
    (?: (?P<hours>\d+):(?P<minutes>\d\d) (?::(?P<seconds>\d\d(?:[.,]\d+)?))?
      | (?P<whole_hours>\d\d?)(?=\s?[ap])
      | (?P<lap_minutes>\d+):(?P<lap_seconds>\d\d[.,]\d+)
    ) (?:\s?(?P<half>[ap])\.?m\.?)?""",
    re.VERBOSE | re.IGNORECASE,
)
_IN_UNITS = re.compile(
    r"""(?=\d) (?:(\d+)\ ?d(?:ays?)?,?\ ?)? (?:(\d+)\ ?h(?:ours?|rs?)?,?\ ?)?
    (?:(\d+)\ ?m(?:in(?:ute)?s?)?,?\ ?)? (?:(\d+(?:\.\d+)?)\ ?s(?:ec(?:ond)?s?)?)?""",
    re.VERBOSE,
)
TWO_FIELDS = re.compile(r"-?\d+:\d\d")
_SECONDS_IN_UNITS = (86_400, 3600, 60, 1)


def looks_like_time(cell: str) -> bool:
    """One unit proves nothing: 45m may be a length, and 24h a column's name."""
    if match := _IN_UNITS.fullmatch(cell):
        return sum(map(bool, match.groups())) > 1
    return _TIME.fullmatch(cell) is not None


def parse_time(cell: str, minutes_first: bool = False) -> float | None:
    """With `minutes_first`, a bare pair of fields is minutes and seconds."""
    if minutes_first and TWO_FIELDS.fullmatch(cell):
        cell += ".0"
    seconds = None
    if match := _IN_UNITS.fullmatch(cell):
        seconds = sum(map(mul, map(float, match.groups("0")), _SECONDS_IN_UNITS))
    elif match := _TIME.fullmatch(cell):
        seconds = _clock_seconds(match)
    return seconds / 3600 if seconds is not None and abs(seconds) < 1e15 else None


def _clock_seconds(match: re.Match[str]) -> float | None:
    """Two fields are hours and minutes, unless a fraction shows that the last is seconds."""
    hours = float(match["hours"] or match["whole_hours"] or 0)
    minutes = float(match["minutes"] or match["lap_minutes"] or 0)
    seconds = float((match["seconds"] or match["lap_seconds"] or "0").replace(",", "."))
    if seconds >= 60 or (match["hours"] and minutes >= 60):
        return None
    if match["half"]:
        is_late = match["half"].lower() == "p"
        if hours > (23 if is_late else 12):  # 0:30 am and 13:00 pm are odd, but plain
            return None
        hours = hours % 12 + 12 * is_late
    total = (3600 * hours + 60 * minutes + seconds) * (-1 if match["minus"] else 1)
    return total + 86_400 * float(match["days"] or 0)


def time_text(hours: float) -> str:
    """To the microsecond, and always with seconds, so that it has one reading."""
    seconds, microseconds = divmod(round(abs(hours) * 3.6e9), 10**6)
    minutes, seconds = divmod(seconds, 60)
    whole_hours, minutes = divmod(minutes, 60)
    fraction = f".{microseconds:06}".rstrip("0").rstrip(".")
    return f"{'-' if hours < 0 else ''}{whole_hours}:{minutes:02}:{seconds:02}{fraction}"
