"""What a window needs of the desktop. Qt aborts when any of it is missing, so ask first."""

import ctypes
import os
import socket
import subprocess
import sys
from pathlib import Path

# Each library under the name of the Debian package that holds it.
_LIBRARIES = {
    "libegl1": "libEGL.so.1",
    "libgl1": "libGL.so.1",
    "libglib2.0-0": "libglib-2.0.so.0",
    "libdbus-1-3": "libdbus-1.so.3",
    "libfontconfig1": "libfontconfig.so.1",
    "libx11-xcb1": "libX11-xcb.so.1",
    "libxkbcommon-x11-0": "libxkbcommon-x11.so.0",
    "libxcb-cursor0": "libxcb-cursor.so.0",
    "libxcb-icccm4": "libxcb-icccm.so.4",
    "libxcb-keysyms1": "libxcb-keysyms.so.1",
    "libxcb-randr0": "libxcb-randr.so.0",
    "libxcb-shape0": "libxcb-shape.so.0",
    "libxcb-sync1": "libxcb-sync.so.1",
    "libxcb-xfixes0": "libxcb-xfixes.so.0",
}

_GO_BETWEEN = """
import subprocess as s, sys
s.Popen(
    sys.argv[1:],
    stdin=s.DEVNULL,
    stdout=s.DEVNULL,
    start_new_session=True,
    creationflags=s.CREATE_NO_WINDOW if sys.platform == "win32" else 0,
)
"""


def start_apart(command: list[str]) -> None:
    """Start a program that outlives this one. A Jupyter kernel that restarts ends its process
    group or, on Windows, all its descendants; so the parent is a go-between that exits at once."""
    subprocess.run([sys.executable, "-c", _GO_BETWEEN, *command], check=True)


def missing_packages() -> list[str]:
    """Debian's names for the libraries that Qt's X11 plug-in would fail to load."""
    if sys.platform != "linux":
        return []
    return [package for package, library in _LIBRARIES.items() if not _loads(library)]


def obstacle() -> str | None:
    """Why no window can open here, in one line."""
    platforms = _platforms()
    if sys.platform != "linux" or not platforms <= {"wayland", "xcb"}:
        return None
    if "wayland" in platforms and _wayland_answers():
        return None
    if "xcb" not in platforms:
        return "QT_QPA_PLATFORM asks for Wayland, but no Wayland display answers."
    if not _display_exists(os.environ.get("DISPLAY", "")):
        return "there is no display to open a window on; `lfd-gui fit FILE` works without one."
    if missing := missing_packages():
        return f"Qt needs system libraries. On Debian: sudo apt-get install {' '.join(missing)}"
    return None


def _platforms() -> set[str]:
    """The plug-ins that Qt will try."""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return set(chosen.split(";"))
    return {"wayland", "xcb"} if os.environ.get("WAYLAND_DISPLAY") else {"xcb"}


def _wayland_answers() -> bool:
    """The variable, and the socket that it names, can both outlive their session."""
    if os.environ.get("WAYLAND_SOCKET"):  # a connection that is already open
        return True
    folder = os.environ.get("XDG_RUNTIME_DIR", "")
    name = os.environ.get("WAYLAND_DISPLAY", "wayland-0")
    with socket.socket(socket.AF_UNIX) as probe:
        probe.settimeout(1)
        try:
            probe.connect(str(Path(folder, name)))
        except OSError:
            return False
    return True


def _display_exists(display: str) -> bool:
    if not display.startswith(":"):
        return bool(display)
    address = f"/tmp/.X11-unix/X{display[1:].partition('.')[0]}"
    return Path(address).exists() or f"@{address}\n" in Path("/proc/net/unix").read_text()


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


if __name__ == "__main__":
    print(*missing_packages())
