"""Typed terms in files of versions 1 and 2 keep the meaning that they were saved with."""

import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest

import lfd_gui
from lfd_gui.document.points import encoding_of
from lfd_gui.document.surfaces import surface_document
from lfd_gui.files.formats import document_file
from lfd_gui.lessons import load_lesson
from lfd_gui.model.expressions.respelling import from_version_2
from lfd_gui.model.expressions.terms import parse_terms

X = np.array([[1.0, 3, 2], [2, 1, 7], [3, 4, 1], [4, 1, 8], [5, 9, 2]])
NAMES = ("x0", "x1", "e")
OLD = "x1^2, e^2x2"
MEANT = np.column_stack([X[:, 0] ** 2, np.e**2 * X[:, 1]])


@pytest.mark.parametrize(
    ("names", "old", "by_place"),
    [
        (("w", "x"), "x, w*x2", "x1, x1*x2"),
        (("2015", "x1", "x_1"), "x1, x_1", "x1, x1"),
        (("pi", "π"), "pi*x2", "3.141592653589793*x2"),
        (("ln", "l", "n"), "ln(l), log(ln)", "x1*x2, log(x1)"),
        (("a", "log(x)", "log2(a)"), "log(x), log2(a)", "log(x1), x3"),
        (("a", "b"), "2^ab", "2^x1*x2"),
    ],
)
def test_old_text_is_respelled(names, old, by_place):
    found = parse_terms(from_version_2(old, names), names)
    assert [term.python() for term in found] == [term.python() for term in parse_terms(by_place)]


def test_what_looks_like_a_date_stays_the_arithmetic_that_it_was():
    (term,) = parse_terms(from_version_2("abs(day - 2021-01-01)", ("day",)), ("day",))
    assert term.evaluate(np.array([[2033.0]])).tolist() == [10]


def test_text_that_means_the_same_is_left_as_typed():
    assert from_version_2("x1^2 ,abs(x1-x2)", ("x1", "x2")) == "x1^2 ,abs(x1-x2)"
    assert from_version_2("e*a, a^2", ("a",), categories=["e"]) == "exp(1)·a, a^2"


def lesson(folder, version, terms):
    path = folder / "lesson.toml"
    path.write_text(
        f'format = "lfd-gui lesson"\nversion = {version}\ntitle = "T"\n[[step]]\nsay = "."\n'
        f"data.points = {np.column_stack([X, MEANT.sum(1)]).tolist()}\n"
        f'data.columns = {[*NAMES, "y"]}\nmodel.terms = "{terms}"\n'
    )
    return load_lesson(path).steps[0].document


def terms_of(document, settings):
    return encoding_of(document.data, settings).basis.values(X, {})


def as_version_2(document, path, change):
    """The document, once it has been through a file whose header has this change."""
    document_file.save(document, path)
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    header = json.loads(members["document.json"]) | {"version": 2}
    header["columns"] = [
        {"name": c["name"], "kind": "number", "levels": []} for c in header["columns"]
    ]
    change(header)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (members | {"document.json": json.dumps(header)}).items():
            archive.writestr(name, content)
    return document_file.load(path)


@pytest.mark.parametrize(("version", "terms"), [(1, OLD), (2, OLD), (3, "x0^2, exp(2)x1")])
def test_a_lesson(tmp_path, version, terms):
    document = lesson(tmp_path, version, terms)
    np.testing.assert_allclose(terms_of(document, document.settings), MEANT)


def test_a_document_with_its_pins_and_kept_runs(tmp_path):
    def change(header):
        settings = {"basis": {"kind": "terms", "text": OLD}, "solver": {"kind": "batch"}}
        header["settings"] = settings
        header["kept"] = [{"settings": settings, "slot": 0}]
        header["pins"] = [{"inputs": NAMES[::-1], "settings": settings, "slot": 0}]

    document = as_version_2(lesson(tmp_path, 3, "e"), tmp_path / "a.lfd", change)
    for settings in (document.settings, document.kept[0].settings):
        np.testing.assert_allclose(terms_of(document, settings), MEANT)
    pinned = replace(document, subject=replace(document.data, inputs=NAMES[::-1]))
    np.testing.assert_allclose(terms_of(pinned, document.pins[0].settings), MEANT)


def test_a_surface(tmp_path):
    def change(header):
        header["surface"]["formula"] = "e^2u + v^2"

    document = as_version_2(surface_document(), tmp_path / "a.lfd", change)
    assert document.surface.formula == "e²·u + v²"


def test_a_model(tmp_path):
    form = {"kind": "terms", "text": OLD, "offsets": [0, 0], "working_weights": [[1, 2, 3]]}
    model = {"format": "lfd-gui model", "version": 2, "classes": None, "predictor": form}
    model |= {"inputs": NAMES, "input_kinds": ["number"] * 3, "outputs": ["y"]}
    model["settings"] = {"basis": {"kind": "terms", "text": OLD}}
    (tmp_path / "a.json").write_text(json.dumps(model))
    np.testing.assert_allclose(lfd_gui.load(tmp_path / "a.json").predict(X), 1 + MEANT @ [2, 3])
