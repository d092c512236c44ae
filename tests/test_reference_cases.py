"""Every command of the reference `cases.json`, against its published answer."""

import json

import numpy as np
import pytest

from lfd_gui.cli import main
from tests.conftest import REFERENCE

LISTING = REFERENCE / "cases.json"
# With no listing, one empty case remains for the `reference` fixture to skip with its reason.
CASES = json.loads(LISTING.read_text("utf-8")) if LISTING.is_file() else [{"id": "absent"}]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_reference_case(case, reference, monkeypatch, capsys):
    monkeypatch.chdir(reference)
    assert main([*case["args"], "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    for name, expected in case["expect"].items():
        if isinstance(expected, int | str):
            assert printed[name] == expected
            continue
        assert np.shape(printed[name]) == np.shape(expected)
        allowed = case.get("within") or np.abs(expected) * 10.0 ** -case["digits"]
        assert (np.abs(np.subtract(printed[name], expected)) <= allowed).all(), printed[name]
