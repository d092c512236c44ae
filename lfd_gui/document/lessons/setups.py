"""From a step's `data` and `model` to a document."""

from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import numpy as np

from lfd_gui.document import edits
from lfd_gui.document.data.digits import PIXELS
from lfd_gui.document.data.examples import EXAMPLES, Generated, example
from lfd_gui.document.data.labels import find_labels, two_classes
from lfd_gui.document.data.points import split
from lfd_gui.document.data.table import Column, Table
from lfd_gui.document.document import Data, Document, Labels
from lfd_gui.document.lessons.schema import DataWords, ModelWords
from lfd_gui.document.reading import Reading, opening, read_table
from lfd_gui.model.bases.choices import Basis, Gaussian, Linear, Polynomial, Sigmoid, Terms
from lfd_gui.model.errors import InputError
from lfd_gui.model.settings import LocallyWeighted, Solver
from lfd_gui.model.support.checks import check_values

_SOLVERS = {kind.__struct_config__.tag: kind for kind in get_args(Solver)}


def data_from(words: DataWords, model: ModelWords, folder: Path, title: str) -> Data:
    if len(_given(words, "example", "table", "points")) != 1:
        raise InputError("“data” takes one of example, table and points.")
    if words.columns and words.points is None:
        raise InputError("“columns” names typed points; use “inputs” and “outputs” to choose.")
    if words.negative is not None and words.positive is None:
        raise InputError("A negative class needs a positive one.")
    if words.example is None:
        data = _own(words, folder, title, _needs_classes(model))
    else:
        data = _example(words.example, words)
    if _given(words, "size", "noise") and not isinstance(
        EXAMPLES.get(words.example or ""), Generated
    ):
        raise InputError("“size” and “noise” apply only to generated examples.")
    if words.test is None:
        return data
    seeded = edits.with_settings(Document.of(data), seed=words.seed)
    return edits.split_test(seeded, words.test).data


def document_from(data: Data, words: ModelWords) -> Document:
    shared = _given(words, "intercept", "ridge", "penalize_intercept", "scale", "cost", "seed")
    if _needs_classes(words) and data.labels is None:
        data = replace(data, labels=two_classes(data.table[data.outputs[0]]))
    basis = _basis(words)
    if len(train := split(data).train):
        basis.place(train.x)  # typed terms must be defined on this data
    return edits.with_settings(Document.of(data), basis=basis, solver=_solver(words), **shared)


def _needs_classes(words: ModelWords) -> bool:
    return words.solver in ("perceptron", "pocket")


def _given(words: object, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(words, name)) is not None}


def _example(name: str, words: DataWords) -> Data:
    data = example(name, words.size, words.noise, words.seed).data
    outputs = words.outputs or data.outputs
    inputs = words.inputs or tuple(each for each in data.inputs if each not in outputs)
    inputs = PIXELS if (name, inputs) == ("digits", ("pixels",)) else inputs
    labels = _labels(data.table[outputs[0]], words) or data.labels
    return replace(data, inputs=inputs, outputs=outputs, labels=labels)


def _own(words: DataWords, folder: Path, title: str, classes: bool) -> Data:
    if words.table is None:
        reading = Reading(_typed(words.points or (), words.columns), has_header=True)
    else:
        reading = read_table(_beside(folder, words.table))
    classes = classes or words.positive is not None
    inputs, outputs = reading.choose(words.inputs, words.outputs, classes)
    output = reading.table[outputs[0]]
    labels = (_labels(output, words) or two_classes(output)) if classes else None
    return opening.data_from(reading, inputs, outputs, labels, title)


def _labels(column: Column, words: DataWords) -> Labels | None:
    if words.positive is None:
        return None
    negative = None if words.negative is None else str(words.negative)
    return find_labels(column, str(words.positive), negative)


def _beside(folder: Path, name: str) -> Path:
    """A lesson from a stranger must not put the user's other files on the screen."""
    if "\0" in name or not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise InputError(f"The table “{name}” must be in the lesson’s own folder.")
    return folder / name


def _typed(points: tuple[tuple[float, ...], ...], names: tuple[str, ...] | None) -> Table:
    if not points or len({len(point) for point in points}) > 1 or len(points[0]) < 2:
        raise InputError("“points” takes rows of equal length, such as [[0, 1], [2, 3]].")
    values, inputs = np.array(points), len(points[0]) - 1
    check_values("“points”", values)
    names = names or (*(["x"] if inputs == 1 else (f"x{i + 1}" for i in range(inputs))), "y")
    if not len(names) == len(set(names)) == inputs + 1:
        raise InputError(f"“columns” needs {inputs + 1} different names, as each point has.")
    return Table(tuple(map(Column, names, values.T.copy())))


def _basis(words: ModelWords) -> Basis:
    if len(_given(words, "degree", "sigmoid", "gaussian", "terms")) > 1:
        raise InputError("“model” takes only one of degree, sigmoid, gaussian and terms.")
    if words.sigmoid is not None:
        return Sigmoid(words.sigmoid, words.width)
    if words.gaussian is not None:
        return Gaussian(words.gaussian, words.width)
    if words.width is not None:
        raise InputError("“width” needs sigmoid or gaussian.")
    if words.terms is not None:
        return Terms(words.terms)
    return Linear() if words.degree is None else Polynomial(words.degree)


def _solver(words: ModelWords) -> Solver:
    options, name = _given(words, "alpha", "steps", "start"), words.solver or "direct"
    if words.tau is not None:
        if options or words.solver or words.ridge or _basis(words) != Linear():
            raise InputError("“tau” fits plain lines directly: it takes no basis, ridge or solver.")
        return LocallyWeighted(words.tau)
    for option in options:
        if option not in _SOLVERS[name].__struct_fields__:
            raise InputError(f"The {name} solver has no “{option}”.")
    solver: Solver = _SOLVERS[name](**options)
    return solver
