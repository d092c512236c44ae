import os
import subprocess
import sys

import pytest

from lfd_gui.files.examples import example
from lfd_gui.files.formats.document_file import save
from lfd_gui.files.formats.recovery import discard, keep, kept, recover
from lfd_gui.model import InputError

STUCK_IN_ITS_SECOND_WRITE = """
import os, pathlib, sys
from lfd_gui.files.examples import example
from lfd_gui.files.formats.recovery import keep

folder = pathlib.Path(sys.argv[1])
keep(folder, "window", example("sine"), folder / "first.lfd")
os.fsync = lambda _: (print("writing", flush=True), sys.stdin.read())
keep(folder, "window", example("line"), folder / "second.lfd")
"""


def test_copies_are_listed_newest_first_until_discarded(tmp_path):
    folder = tmp_path / "not/yet/made"
    assert kept(folder) == []
    keep(folder, "a.1", example("sine"), None)
    keep(folder, "b", example("line"), tmp_path / "Gabès.lfd")
    os.utime(folder / "a.1.lfd", (0, 0))
    assert kept(folder) == ["b", "a.1"]
    copies = [recover(folder, key) for key in kept(folder)]
    found = [(copy.document.data.title, copy.origin) for copy in copies]
    assert found == [("Line", tmp_path / "Gabès.lfd"), ("Sine", None)]
    discard(folder, "b")
    discard(folder, "b")
    assert kept(folder) == ["a.1"]


def test_a_process_killed_in_mid_write_leaves_its_last_copy(tmp_path):
    command = [sys.executable, "-c", STUCK_IN_ITS_SECOND_WRITE, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"writing"
        process.kill()
        process.wait()
    assert kept(tmp_path) == ["window"]
    document, origin, *_ = recover(tmp_path, "window")
    assert (document.data.title, origin) == ("Sine", tmp_path / "first.lfd")
    discard(tmp_path, "window")
    assert list(tmp_path.iterdir()) == []


def test_failures_are_sentences(tmp_path):
    (tmp_path / "bad.lfd").write_bytes(b"PK")
    with pytest.raises(InputError, match="damaged"):
        recover(tmp_path, "bad")
    with pytest.raises(InputError, match="cannot be written"):
        keep(tmp_path / "bad.lfd", "key", example("line"), None)


def test_the_next_write_in_a_folder_removes_only_abandoned_drafts(tmp_path):
    strangers = {tmp_path / ".mine.lfd.notes.tmp", tmp_path / ".other.0123456789ab.tmp"}
    for stranger in strangers:
        stranger.touch()
    command = [sys.executable, "-c", STUCK_IN_ITS_SECOND_WRITE, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"writing"
        save(example("line"), tmp_path / "mine.lfd")
        in_use = list(tmp_path.glob(".window*"))
        process.kill()
    assert len(in_use) == 1
    save(example("line"), tmp_path / "mine.lfd")
    assert set(tmp_path.glob(".*")) == strangers
