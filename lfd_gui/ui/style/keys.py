"""The names of keys, as this computer's keyboard has them."""

import re
import sys

# Qt gives a Mac's ⌘ the work of Ctrl, and its laptops reach four keys only through fn.
ON_A_MAC = {
    "Ctrl+": "⌘",
    "Ctrl-": "⌘-",
    "Home": "fn ←",
    "End": "fn →",
    "Page Up": "fn ↑",
    "Page Down": "fn ↓",
    "Wheel": "Scroll or pinch",
}
NAMES = ON_A_MAC if sys.platform == "darwin" else {}


def key_names(keys: str) -> str:
    """`keys` is a text that names only keys, such as "Home and End"."""
    for name, here in NAMES.items():
        keys = keys.replace(name, here)
    return keys


def with_key_names(prose: str) -> str:
    """Home and End are keys only where they are to be pressed."""
    keys = r"\bCtrl[+-]|\b[Pp]ress (Home|End|Page Up|Page Down)\b"
    return re.sub(keys, lambda found: key_names(found[0]), prose)
