"""The release's command lines and saved files give the numbers that they gave."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from lfd_gui.files.formats.document_file import save
from lfd_gui.lessons import load_lesson
from tests.release import EXPECTED, assert_holds, cells

ARCHIVE = "saved.zip"


def open_lesson(name):
    """A function for each step, which saves its document. The one use here of internal names."""
    return [lambda path, step=step: save(step.document, path) for step in load_lesson(name).steps]


def read_json(name):
    return json.loads(Path(name).read_bytes())


def members(name):
    with zipfile.ZipFile(name) as archive:
        contents = {member: archive.read(member) for member in archive.namelist()}
    return contents | {"document.json": json.loads(contents["document.json"])}


@pytest.mark.parametrize("command", EXPECTED["flags"])
def test_no_flag_is_lost(run, command):
    listed = re.findall(r"--?[a-z][a-z-]*", run(f"{command} --help"))
    assert set(EXPECTED["flags"][command]) <= set(listed)


@pytest.mark.parametrize("line", EXPECTED["fits"])
def test_flags_give_the_same_fit(run, line):
    assert_holds(json.loads(run(f"{line} --json")), EXPECTED["fits"][line])


@pytest.mark.parametrize("line", EXPECTED["experiments"])
def test_flags_give_the_same_experiment(run, line):
    assert_holds(json.loads(run(f"{line} --json")), EXPECTED["experiments"][line])


def test_digits_prints_the_same_columns(run):
    Path("zip.txt").write_text(f"7{' -1' * 256}\n1{' 1' * 256}\n")
    header, *rows = cells(run("digits zip.txt").splitlines())
    assert header == ["label", "intensity", "symmetry"]
    assert rows == [[7, 0, 0], [1, 1, 0]]


@pytest.mark.parametrize("name", EXPECTED["documents"])
def test_a_document_gives_the_same_fit_and_model(run, name):
    figures = json.loads(run(f"fit {name}.lfd --json --export again.json"))
    assert_holds(figures, EXPECTED["documents"][name])
    assert_holds(read_json("again.json"), read_json(f"{name}.json") | {"version": 3})
    predictions = run("predict again.json test.csv").splitlines()
    assert_holds(cells(predictions), cells(EXPECTED["predictions"][name]))


@pytest.mark.parametrize("name", EXPECTED["documents"])
def test_a_document_saved_again_is_of_the_newest_version_and_holds_the_same(run, name):
    run(f"fit {name}.lfd --export again.lfd")
    old = members(f"{name}.lfd")
    old["document.json"]["version"] = 3
    assert_holds(members("again.lfd"), old)


@pytest.mark.parametrize("name", EXPECTED["predictions"])
def test_a_model_gives_the_same_predictions(run, name):
    predictions = run(f"predict {name}.json test.csv").splitlines()
    assert_holds(cells(predictions), cells(EXPECTED["predictions"][name]))


def test_each_step_of_a_lesson_gives_the_same_fit(run):
    for save_step, expected in zip(open_lesson("models.toml"), EXPECTED["lesson"], strict=True):
        save_step(Path("step.lfd"))
        assert_holds(json.loads(run("fit step.lfd --json")), expected)


@pytest.mark.usefixtures("run")
def test_a_lesson_may_name_every_example_view_control_and_fact():
    assert len(open_lesson("words.toml")) == EXPECTED["lesson lengths"]["words.toml"]


@pytest.mark.parametrize("name", EXPECTED["lesson names"])
def test_a_shipped_lesson_keeps_its_name(name):
    assert open_lesson(name)
