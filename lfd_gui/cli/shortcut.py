"""`lfd-gui shortcut`: an entry with our icon among this user's applications."""

import ctypes
import os
import plistlib
import re
import shlex
import sys
from argparse import ArgumentParser, Namespace
from ctypes import POINTER, byref, c_void_p
from pathlib import Path
from uuid import UUID

from PIL import Image

from lfd_gui.document.resources import resource

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le


def add_arguments(parser: ArgumentParser) -> None:
    """It has none."""


def run(args: Namespace) -> int:
    make = {"win32": start_menu_link, "darwin": application_bundle}.get(sys.platform, menu_entry)
    print(f"Made “{make()}”. Delete it to undo this.")
    return 0


def menu_entry() -> Path:
    """A desktop entry, as freedesktop.org specifies it."""
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", sys.executable)
    python = quoted.replace("\\", "\\\\").replace("%", "%%")
    entry = data / "applications/lfd-gui.desktop"
    entry.parent.mkdir(parents=True, exist_ok=True)
    lines = [
        "[Desktop Entry]",
        "Type=Application",
        "Name=lfd-gui",
        "Comment=A laboratory for linear models",
        f'Exec="{python}" -P -m lfd_gui %f',
        f"Icon={resource('icon.svg')}",
        "Categories=Education;Science;Math;",
    ]
    entry.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return entry


def application_bundle() -> Path:
    bundle = Path.home() / "Applications/lfd-gui.app"
    script = bundle / "Contents/MacOS/lfd-gui"
    icon = bundle / "Contents/Resources/lfd-gui.icns"
    for file in (script, icon):
        file.parent.mkdir(parents=True, exist_ok=True)
    command = f"exec {shlex.quote(sys.executable)} -P -m lfd_gui"
    # The Finder starts it in /, where the first dialog to save would then open.
    script.write_text(f"#!/bin/sh\ncd\n{command}\n", encoding="utf-8")
    script.chmod(0o755)
    Image.open(resource("icon.png")).save(icon)
    facts = {
        "CFBundleName": "lfd-gui",
        "CFBundleIdentifier": "local.lfd-gui",
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": script.name,
        "CFBundleIconFile": icon.name,
        "CFBundleDocumentTypes": [
            _opened_kind("lfd-gui document", ["lfd"], "Editor", "Owner"),
            _opened_kind("Table", ["csv", "tsv", "txt", "dat", "xlsx"], "Viewer", "Alternate"),
        ],
    }
    (bundle / "Contents/Info.plist").write_bytes(plistlib.dumps(facts))
    return bundle


def _opened_kind(name: str, suffixes: list[str], role: str, rank: str) -> dict[str, object]:
    return {
        "CFBundleTypeName": name,
        "CFBundleTypeExtensions": suffixes,
        "CFBundleTypeRole": role,
        "LSHandlerRank": rank,
    }


def start_menu_link() -> Path:
    data = Path(os.environ["APPDATA"])
    link = data / "Microsoft/Windows/Start Menu/Programs/lfd-gui.lnk"
    icon = data / "lfd-gui/lfd-gui.ico"
    for file in (link, icon):
        file.parent.mkdir(parents=True, exist_ok=True)
    Image.open(resource("icon.png")).save(icon)
    _save_link(link, Path(sys.executable).with_name("pythonw.exe"), icon)
    return link


def _save_link(link: Path, python: Path, icon: Path) -> None:
    """Through the shell's COM interfaces, whose methods are known by their places in a table."""
    if sys.platform == "win32":

        def call(interface: c_void_p, method: int, *values: object) -> None:
            table = ctypes.cast(interface, POINTER(POINTER(c_void_p))).contents
            prototype = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[c_void_p] * (1 + len(values)))
            prototype(table[method])(interface, *values)

        shell_link, file = c_void_p(), c_void_p()
        com = ctypes.oledll.ole32
        com.CoInitialize(None)
        com.CoCreateInstance(_SHELL_LINK, None, 1, _I_SHELL_LINK, byref(shell_link))
        call(shell_link, 20, str(python))  # SetPath
        call(shell_link, 9, str(Path.home()))  # SetWorkingDirectory
        call(shell_link, 11, "-P -m lfd_gui")  # SetArguments
        call(shell_link, 17, str(icon), 0)  # SetIconLocation
        call(shell_link, 0, _I_PERSIST_FILE, byref(file))  # QueryInterface
        call(file, 6, str(link), True)  # Save
