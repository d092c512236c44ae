"""Code outside the model asks a member questions, and never asks for its type."""

import ast
from pathlib import Path

import lfd_gui
from lfd_gui.model.catalogue.words import FAMILIES
from lfd_gui.model.parameters import Member

MEMBERS = {
    ancestor.__name__
    for kinds in FAMILIES.values()
    for kind in kinds
    for ancestor in kind.__mro__
    if issubclass(ancestor, Member)
}


def type_tests(tree):
    """The expressions that name the class in an isinstance, an `is` or a `case`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("isinstance", "issubclass"):
            yield node.args[1]
        elif isinstance(node, ast.Compare) and ast.unparse(node.left).startswith("type("):
            yield from node.comparators
        elif isinstance(node, ast.MatchClass):
            yield node.cls


def members_tested(source):
    names = (node for test in type_tests(ast.parse(source)) for node in ast.walk(test))
    return {node.id for node in names if isinstance(node, ast.Name)} & MEMBERS


def test_no_code_outside_the_model_tests_the_type_of_a_member():
    assert members_tested("isinstance(s, Batch | int) or type(b) is Huber") == {"Batch", "Huber"}
    root = Path(lfd_gui.__file__).parent
    outside = [path for path in root.rglob("*.py") if not path.is_relative_to(root / "model")]
    found = {path.name: members_tested(path.read_text("utf-8")) for path in outside}
    assert {name: members for name, members in found.items() if members} == {}
