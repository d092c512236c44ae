import configparser
import os
import plistlib
import shlex
import sys
from pathlib import Path

import pytest
from PIL import Image

from lfd_gui.cli import main, shortcut


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE", "APPDATA", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path


def test_the_command_names_what_it_made(home, capsys):
    assert main(["shortcut"]) == 0
    made = Path(capsys.readouterr().out.split("“")[1].split("”")[0])
    assert made.exists() and made.is_relative_to(home)


def test_a_menu_entry_quotes_the_path_of_python(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/my $5 env/100%/python")
    entry = configparser.RawConfigParser()
    entry.read(shortcut.menu_entry(), encoding="utf-8")
    assert entry["Desktop Entry"]["Exec"] == r'"/my \\$5 env/100%%/python" -P -m lfd_gui %f'
    assert Path(entry["Desktop Entry"]["Icon"]).is_file()


def test_a_bundle_holds_the_script_and_the_icon_that_it_names(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/it's here/python")
    contents = shortcut.application_bundle() / "Contents"
    facts = plistlib.loads((contents / "Info.plist").read_bytes())
    script = contents / "MacOS" / facts["CFBundleExecutable"]
    words = shlex.split(script.read_text())[1:]
    assert words == ["cd", "exec", sys.executable, "-P", "-m", "lfd_gui"]
    assert os.access(script, os.X_OK)
    with Image.open(contents / "Resources" / facts["CFBundleIconFile"]) as icon:
        assert icon.format == "ICNS"


def test_a_bundle_owns_our_documents_and_only_offers_to_open_tables():
    facts = plistlib.loads((shortcut.application_bundle() / "Contents/Info.plist").read_bytes())
    ranks = {
        suffix: kind["LSHandlerRank"]
        for kind in facts["CFBundleDocumentTypes"]
        for suffix in kind["CFBundleTypeExtensions"]
    }
    assert (ranks["lfd"], ranks["csv"]) == ("Owner", "Alternate")


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows writes its links")
def test_a_link_opens_no_console_and_starts_at_home(home):
    content = shortcut.start_menu_link().read_bytes()
    assert b"pythonw.exe" in content
    assert all(text.encode("utf-16-le") in content for text in ("-m lfd_gui", "lfd-gui.ico"))
    assert content.count(str(home).encode("utf-16-le")) >= 2  # the icon lies there too
