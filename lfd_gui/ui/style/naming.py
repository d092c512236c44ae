"""What the window calls inputs, terms and models."""

import re

_AXIS_LETTER = re.compile(r"(?<![A-Za-z\\])[uvû](?![A-Za-z])")
_OTHER_LETTERS = {"v": "p", "u": "s", "û": "ŝ"}


def off_the_axes(text: str) -> str:
    """A solver's text or LaTeX with p for v and s for u, since u and v are a surface's axes."""
    return _AXIS_LETTER.sub(lambda found: _OTHER_LETTERS[found[0]], text)
