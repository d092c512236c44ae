"""Starting on a machine that is set up for something else."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from lfd_gui.cli import desktop

ROOT = Path(__file__).parents[2]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="this is about Linux")

# A Python that can only say whether it is recent, and make a venv of itself.
PYTHON = """#!/bin/sh
[ "$1" = -c ] && exit {too_old}
for venv; do :; done
[ "$3" = --clear ] && rm -rf "$venv"
mkdir -p "$venv/bin"
[ -e "$venv/bin/python" ] || cp "$0" "$venv/bin/python"
printf '#!/bin/sh\\nexec "%s" -c check' "$venv/bin/python" > "$venv/bin/pip"
printf '#!/bin/sh\\necho started' > "$venv/bin/lfd-gui"
chmod +x "$venv/bin/pip" "$venv/bin/lfd-gui"
"""


@pytest.fixture
def checkout(tmp_path):
    """A copy of `run`, and a folder of tools with no Python in it."""
    for name in ("run", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "tools").mkdir()
    for tool in ("dirname", "cmp", "cp", "rm", "mkdir", "chmod"):
        (tmp_path / "tools" / tool).symlink_to(shutil.which(tool))
    return tmp_path


def install_python(checkout, name, too_old):
    path = checkout / "tools" / name
    path.write_text(PYTHON.format(too_old=int(too_old)))
    path.chmod(0o755)
    return path


def run_script(checkout):
    tools = {"PATH": str(checkout / "tools")}
    return subprocess.run([checkout / "run", "fit"], env=tools, capture_output=True, text=True)


@on_linux
def test_run_names_the_python_that_it_needs(checkout):
    install_python(checkout, "python3", too_old=True)
    done = run_script(checkout)
    assert done.returncode == 1
    assert "Python 3.11 or later" in done.stderr
    assert not (checkout / ".venv").exists()


@on_linux
@pytest.mark.parametrize("recent", ["python3", "python3.12"])
def test_run_replaces_the_venv_of_an_old_python(checkout, recent):
    old = install_python(checkout, "python3", too_old=True)
    subprocess.run([old, "-m", "venv", checkout / ".venv"], check=True)
    install_python(checkout, recent, too_old=False)
    assert run_script(checkout).stdout == "started\n"
    assert run_script(checkout).stderr == ""


@pytest.fixture
def compositor(tmp_path, monkeypatch):
    """The listening socket of a Wayland session with no X display."""
    for name in ("DISPLAY", "QT_QPA_PLATFORM", "WAYLAND_SOCKET"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("WAYLAND_DISPLAY", "w")
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(tmp_path / "w"))
        listener.listen()
        yield listener


@on_linux
def test_a_wayland_display_counts_only_while_it_answers(compositor, tmp_path):
    assert desktop.obstacle() is None
    compositor.close()
    assert "no display" in desktop.obstacle()
    (tmp_path / "w").unlink()
    assert "no display" in desktop.obstacle()


@on_linux
def test_x_stands_in_for_wayland_unless_ruled_out(compositor, monkeypatch):
    compositor.close()
    monkeypatch.setattr(desktop, "_display_exists", lambda _: True)
    monkeypatch.setattr(desktop, "missing_packages", list)
    assert desktop.obstacle() is None
    monkeypatch.setenv("QT_QPA_PLATFORM", "wayland;xcb")
    assert desktop.obstacle() is None
    monkeypatch.setenv("QT_QPA_PLATFORM", "wayland")
    assert "QT_QPA_PLATFORM" in desktop.obstacle()


def test_another_programs_choice_of_qt_is_ignored():
    program = "import lfd_gui.ui.app, pyqtgraph; print(pyqtgraph.Qt.QT_LIB)"
    setting = os.environ | {"PYQTGRAPH_QT_LIB": "PyQt5"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=setting)
    assert printed.split() == [b"PySide6"]
