"""What the window calls inputs, terms and models."""

import re

from lfd_gui.results.wording import column_title as column_title
from lfd_gui.results.wording import counted as counted
from lfd_gui.results.wording import input_titles as input_titles
from lfd_gui.results.wording import model_title as model_title

_AXIS_LETTER = re.compile(r"(?<![A-Za-z\\])[uvû](?![A-Za-z])")
_OTHER_LETTERS = {"v": "p", "u": "s", "û": "ŝ"}


def off_the_axes(text: str) -> str:
    """A solver's text or LaTeX with p for v and s for u, since u and v are a surface's axes."""
    return _AXIS_LETTER.sub(lambda found: _OTHER_LETTERS[found[0]], text)
