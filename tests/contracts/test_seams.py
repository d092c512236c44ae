"""Code outside the model asks a member questions, and never asks for its type."""

import ast
import re
from collections import Counter
from pathlib import Path

import lfd_gui
from lfd_gui.model.catalogue.words import FAMILIES
from lfd_gui.model.objective import DataObjective
from lfd_gui.model.parameters import Member

ROOT = Path(lfd_gui.__file__).parent
KINDS = {
    ancestor
    for kinds in FAMILIES.values()
    for kind in kinds
    for ancestor in kind.__mro__
    if issubclass(ancestor, Member)
}
MEMBERS = {kind.__name__ for kind in KINDS}
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in ROOT.rglob("*.py")
    if not path.is_relative_to(ROOT / "model")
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
    found = {path: members_tested(source) for path, source in SOURCES.items()}
    assert {path: members for path, members in found.items() if members} == {}


def flags_of(kind):
    """Its yes-or-no class variables and properties. A parameter that the user sets is neither."""
    for name, value in vars(kind).items():
        answer = value.fget.__annotations__.get("return") if isinstance(value, property) else None
        if not name.startswith("_") and (isinstance(value, bool) or answer is bool):
            yield name


def reads(names, folder=""):
    """Each place outside the model that reads an attribute with one of these names."""
    return [
        f"{path}:{node.lineno} {node.attr}"
        for path, source in SOURCES.items()
        if path.startswith(folder) and any(name in source for name in names)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute)
        and node.attr in names
        and ast.unparse(node.value) != "np"
    ]


def parameters_asked_for():
    """Each place that asks a member whether it has some parameter, by name."""
    return [
        f"{path}: {question}"
        for path, source in SOURCES.items()
        for question in re.findall(r'(?:solver|loss|basis)\.(?:has|get)\("(\w+)"\)', source)
    ]


def test_no_parameter_of_one_member_alone_stands_in_for_its_type():
    holders = Counter(name for kind in set(FAMILIES["solver"]) for name in kind.__struct_fields__)
    asked = parameters_asked_for()
    assert asked and [each for each in asked if holders[each.split()[-1]] < 2] == []


def test_flags_are_few_and_seldom_read():
    flags = {name for kind in KINDS for name in flags_of(kind)}
    assert "takes_steps" in flags and len(flags) <= 6, flags
    found = reads(flags) + [path for path, s in SOURCES.items() for _ in re.findall(r"\.has\(", s)]
    assert len(found) <= 25, found


def test_the_window_never_reads_the_objective():
    doors = {"problem", "objective", "_J"}
    methods = {name for name in vars(DataObjective) if "gradient" in name or name == "hessian"}
    assert reads(doors, "results/")
    # A step's own `loss_gradient` is a plain array.
    assert reads(doors | methods - {"loss_gradient"}, "ui/") == []
    assert [
        p for p, source in SOURCES.items() if p.startswith("ui/") and "Objective" in source
    ] == []
