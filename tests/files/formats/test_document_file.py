import errno
import json
import os
import zipfile
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from lfd_gui.document import edits
from lfd_gui.document.data import Data, Labels
from lfd_gui.document.document import Document
from lfd_gui.document.table import Column, Table
from lfd_gui.files.examples import example
from lfd_gui.files.formats.document_file import load, save
from lfd_gui.files.formats.writing import replacing, write_atomically
from lfd_gui.model import (
    Batch,
    Direct,
    Gaussian,
    InputError,
    Linear,
    LocallyWeighted,
    MiniBatch,
    Pocket,
    Polynomial,
    Sigmoid,
    Stochastic,
    Terms,
)
from lfd_gui.model.data.tasks import CURVE, TWO_CLASSES
from lfd_gui.model.settings import Settings

FORMATS = Path(__file__).parent
NUMBERS = st.floats(-1e100, 1e100)
SIZES = st.floats(1e-99, 1e99)
TEXT = st.text('ab \\"\n\0è数😀')
BASES = st.one_of(
    st.sampled_from([Linear(), Polynomial(7), Terms("x^2, abs(x - 1)")]),
    st.builds(Sigmoid, st.integers(1, 9), st.none() | SIZES),
    st.builds(Gaussian, st.integers(1, 9), st.none() | SIZES),
)
SOLVERS = st.one_of(
    st.just(Direct()),
    st.builds(Batch, alpha=SIZES, start=st.tuples(NUMBERS, NUMBERS)),
    st.builds(Stochastic, epsilon=SIZES, shuffle=st.booleans(), decay=st.booleans()),
    st.builds(MiniBatch, size=st.integers(1, 99), steps=st.integers(0, 10**8)),
)


@st.composite
def documents(draw):
    rows, classes = draw(st.integers(0, 20)), draw(st.booleans())
    x, y, day, word = draw(st.lists(TEXT, min_size=4, max_size=4, unique=True))
    numbers = arrays(float, rows, elements=NUMBERS | st.just(np.nan))
    levels = tuple(draw(st.lists(TEXT, min_size=2, max_size=2, unique=True)))
    codes = draw(arrays(float, rows, elements=st.sampled_from([0, 1, np.nan])))
    table = Table(
        (
            Column(x, draw(numbers)),
            Column(y, draw(numbers)),
            Column(day, draw(numbers), "date"),
            Column(word, codes, "text", levels),
        )
    )
    labels = Labels(1.0, draw(st.sampled_from([0.0, None]))) if classes else None
    marks, title, credit = draw(arrays(bool, rows)), draw(TEXT), draw(TEXT)
    data = Data(table, (day, x), (word if classes else y,), marks, labels, title, credit)
    settings = Settings(
        basis=draw(BASES),
        intercept=draw(st.booleans()),
        ridge=draw(SIZES),
        scale=draw(st.sampled_from(["none", "standard", "minmax"])),
        solver=draw(
            SOLVERS | (st.just(Pocket()) if classes else st.builds(LocallyWeighted, SIZES))
        ),
        task=TWO_CLASSES if classes else CURVE,
        seed=draw(st.integers(0, 2**32 - 1)),
    )
    return Document(data, settings)


def contents(document):
    data = document.data
    columns = [(c.name, c.kind, c.levels, c.values.tobytes()) for c in data.table.columns]
    roles = data.inputs, data.outputs, data.labels, data.sets.tolist()
    return columns, roles, data.title, data.credit, document.settings


@pytest.fixture
def saved(tmp_path):
    save(example("sine", size=5), tmp_path / "work.lfd")
    return tmp_path / "work.lfd"


def rewrite(path, values=None, compression=zipfile.ZIP_STORED, **changes):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["document.json"] = json.dumps(json.loads(members["document.json"]) | changes)
    members["values.f64"] = values or members["values.f64"]
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)


@given(documents())
def test_a_document_comes_back_bit_for_bit(tmp_path_factory, document):
    path = tmp_path_factory.getbasetemp() / "round-trip.lfd"
    save(document, path)
    assert contents(load(path)) == contents(document)


def test_version_1_opens():
    document = load(FORMATS / "document-1.lfd")
    data = document.data
    assert (data.title, data.credit) == ("Gabès", "Made up")
    assert (data.inputs, data.outputs, data.labels) == (("day", "x"), ("kind",), Labels(1.0, 0.0))
    np.testing.assert_array_equal(data.table["x"].values, [0.1, -2.5, np.nan, 1e-300])
    assert (data.table["day"].kind, data.table["kind"].levels) == ("date", ("cat", "dog"))
    assert data.sets.tolist() == [False, False, False, True]
    solver = MiniBatch(size=2, alpha=0.1, shuffle=True)
    assert document.settings == Settings(
        basis=Sigmoid(3, 0.5), ridge=0.25, scale="minmax", solver=solver, task=TWO_CLASSES, seed=7
    )


def test_a_drag_in_progress_and_numpy_numbers_are_saved(saved):
    document = edits.with_settings(load(saved), ridge=np.float64(0.1), seed=np.int64(3))
    save(edits.drag(document, np.array([2]), {"y": np.array([9.0])}), saved)
    assert load(saved).data.table["y"].values[2] == 9
    assert load(saved).settings == document.settings


def test_no_damaged_byte_is_misread(saved):
    whole, expected, refused = saved.read_bytes(), contents(load(saved)), 0
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x81]) + whole[at + 1 :]):
            saved.write_bytes(damaged)
            try:
                assert contents(load(saved)) == expected
            except InputError:
                refused += 1
    assert refused > 1.5 * len(whole)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 4, "rows": "anything"}, "format version 4.*Update"),
        ({"format": "other"}, "not an lfd-gui document"),
        ({"rows": 10**12}, "<= 20000000"),
        ({"rows": 6}, "wrong size"),
        ({"columns": []}, "columns are missing"),
        ({"inputs": ["z"]}, "no column “z”"),
        ({"settings": {"ridge": -1}}, "λ must be"),
        ({"settings": {"basis": {"kind": "terms", "text": "open('f')"}}}, "damaged"),
        ({"labels": {"positive": 1}}, "positive label"),
        ({"values": np.full(10, np.inf).tobytes()}, "out of range"),
        ({"compression": zipfile.ZIP_DEFLATED}, "compressed"),
    ],
)
def test_a_wrong_file_is_named(saved, changes, message):
    rewrite(saved, **changes)
    with pytest.raises(InputError, match=message):
        load(saved)


def test_what_cannot_be_read_is_named(saved, monkeypatch):
    with pytest.raises(InputError, match="no file"):
        load(saved.with_name("absent.lfd"))
    with pytest.raises(InputError, match="a folder"):
        load(saved.parent)
    monkeypatch.setattr("lfd_gui.files.formats.versions.MAX_FILE_BYTES", 100)
    with pytest.raises(InputError, match="limit of 100 bytes"):
        load(saved)


@pytest.mark.parametrize(("code", "message"), [(errno.ENOSPC, "full"), (errno.EROFS, "read-only")])
def test_a_failing_disk_leaves_the_old_file(saved, monkeypatch, code, message):
    def fail(_):
        raise OSError(code, os.strerror(code))

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match=message):
        save(example("line"), saved)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])


def test_an_interrupted_write_leaves_the_old_file(saved):
    before = saved.read_bytes()
    with pytest.raises(KeyboardInterrupt), replacing(saved) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])


def test_what_cannot_be_written_is_named(saved):
    saved.chmod(0o444)
    folder = saved.parent
    for path, message in (
        (saved, "read-only"),
        (folder / "a/b", "not exist"),
        (folder, "a folder"),
    ):
        with pytest.raises(InputError, match=message):
            write_atomically(path, b"new")
    assert list(folder.iterdir()) == [saved]


@pytest.mark.skipif(os.name == "nt", reason="needs links and permission bits")
def test_links_and_permissions_outlive_a_write(saved):
    saved.chmod(0o600)
    (link := saved.with_name("link")).symlink_to(saved)
    write_atomically(link, b"new")
    assert (link.is_symlink(), saved.read_bytes()) == (True, b"new")
    assert saved.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("refusals", "content"), [(3, b"new"), (99, b"old")])
def test_a_file_that_another_program_holds_is_waited_for(tmp_path, monkeypatch, refusals, content):
    path, pauses, replace = tmp_path / "held.lfd", [], Path.replace
    path.write_bytes(b"old")

    def replace_once_free(draft, target):
        if len(pauses) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace_once_free)
    monkeypatch.setattr("time.sleep", pauses.append)
    with nullcontext() if content == b"new" else pytest.raises(InputError, match="holds the file"):
        write_atomically(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [content]
