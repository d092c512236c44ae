"""docs/python.md is true."""

import doctest
from pathlib import Path

import lfd_gui.model

PAGE = Path(__file__).parents[2] / "docs/python.md"


def test_the_examples_run():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted > 10
    assert not failed


def test_every_public_name_is_described():
    text = PAGE.read_text(encoding="utf-8")
    assert [name for name in lfd_gui.model.__all__ if f"`{name}" not in text] == []
