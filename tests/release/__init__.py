"""What release 0.1.0 (commit e6a610a) promised to programs and to saved files.

That commit wrote the documents and models in `saved.zip`, read its lessons, and gave every value
in `expected.json`. Neither file is ever recorded again: a later version may add, but not differ.
"""

import csv
import json
from pathlib import Path

import pytest

HERE = Path(__file__).parent
EXPECTED = json.loads((HERE / "expected.json").read_text(encoding="utf-8"))


def assert_holds(found, expected, where="the output"):
    """`found` has all that `expected` has, to within rounding. It may have more fields."""
    if isinstance(expected, dict):
        for field, value in expected.items():
            assert field in found, f"{where} lacks {field}"
            assert_holds(found[field], value, field)
    elif isinstance(expected, list):
        assert len(found) == len(expected), where
        for one, other in zip(found, expected, strict=True):
            assert_holds(one, other, where)
    elif isinstance(expected, float):
        assert found == pytest.approx(expected, rel=1e-9, abs=1e-12), where
    else:
        assert found == expected, where


def cells(lines):
    def value(cell):
        try:
            return float(cell)
        except ValueError:
            return cell

    return [[value(cell) for cell in row] for row in csv.reader(lines)]
