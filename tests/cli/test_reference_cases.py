"""Every command of the reference listings, against its published answer."""

import json
import os
import re

import pytest

from lfd_gui.cli import main
from tests.conftest import REFERENCE

# The files of the reference folder's cases/ to run, beside its cases.json.
TOPICS = [
    "faults",
    "seams",
    "losses",
    "optimisers",
    "analysis",
    "answers",
    "columns",
    "report",
    "many",
    "margins",
]
SLOW = "hw7-wins", "final-kernel-wins"  # thousands of trials each


def listed_cases():
    if not REFERENCE.is_dir():
        return [{"id": "absent"}]  # for the `reference` fixture to skip with its reason
    listings = ["cases.json", *(f"cases/{topic}.json" for topic in TOPICS)]
    return [case for name in listings for case in json.loads((REFERENCE / name).read_bytes())]


def agrees(printed, expected, case):
    """Counts and words match exactly; other numbers `within` a distance, or to some `digits`."""
    if isinstance(expected, list):
        if not isinstance(printed, list) or len(printed) != len(expected):
            return False
        return all(agrees(*pair, case) for pair in zip(printed, expected, strict=True))
    if not isinstance(expected, float) or printed is None:
        return printed == expected
    if "within" in case:
        return abs(printed - expected) <= case["within"]
    return abs(printed - expected) <= abs(expected) * 10.0 ** -case["digits"]


@pytest.mark.parametrize("case", listed_cases(), ids=lambda case: case["id"])
def test_reference_case(case, reference, monkeypatch, capsys):
    if case["id"] in SLOW and not os.environ.get("LFD_SLOW"):
        pytest.skip("set LFD_SLOW=1 to run it")
    monkeypatch.chdir(reference)
    status = main([*case["args"], "--json"])
    out, err = capsys.readouterr()
    if "refused" in case:
        assert status == 2
        assert re.search(case["refused"], err), err
        return
    assert status == 0, err
    assert re.search(case.get("says", ""), err), err
    printed = json.loads(out)
    for name, expected in case["expect"].items():
        found = printed.get(name)
        assert agrees(found, expected, case), f"{name}: {found}, not {expected}"
