"""From a step's `data` and `model` to a document."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from lfd_gui.document import edits
from lfd_gui.document.data import Data, Labels, RowSet
from lfd_gui.document.digits import PIXELS
from lfd_gui.document.document import Document
from lfd_gui.document.labels import all_classes, find_labels
from lfd_gui.document.points import encoding_of, split
from lfd_gui.document.surfaces import surface_document
from lfd_gui.document.table import Column, Table
from lfd_gui.files.examples import EXAMPLES, Generated, example
from lfd_gui.files.reading import Reading, opening, read_table
from lfd_gui.lessons.old_tables import read_as_version_2, with_classes_of_version_2
from lfd_gui.lessons.schema import DataWords
from lfd_gui.model.catalogue.words import Words, needs_classes, with_words
from lfd_gui.model.errors import InputError
from lfd_gui.model.features.features import Features
from lfd_gui.model.support.checks import check_values


def plain_document(
    words: DataWords, model: Words, folder: Path, title: str, version: int
) -> Document:
    """A step's data or surface, with no model chosen yet."""
    if words.surface is not None:
        if words != DataWords(surface=words.surface):
            raise InputError("“surface” takes no other word of “data” beside it.")
        return surface_document(words.surface)
    if len(_given(words, "example", "table", "points")) != 1:
        raise InputError("“data” takes one of example, table and points.")
    if words.columns and words.points is None:
        raise InputError("“columns” names typed points; use “inputs” and “outputs” to choose.")
    if words.negative is not None and words.positive is None:
        raise InputError("A negative class needs a positive one.")
    if words.example is None:
        data = _own(words, folder, title, needs_classes(model), version)
    else:
        data = _example(words.example, words)
    if _given(words, "size", "noise") and not isinstance(
        EXAMPLES.get(words.example or ""), Generated
    ):
        raise InputError("“size” and “noise” apply only to generated examples.")
    seeded = edits.with_settings(Document.of(data), seed=words.seed)
    for part, share in ((RowSet.TEST, words.test), (RowSet.VALIDATION, words.validation)):
        if share is not None:
            seeded = edits.split_off(seeded, share, part)
    return Document.of(seeded.data)


def document_from(plain: Document, words: Words) -> Document:
    if plain.surface:
        words = {"start": plain.surface.start, **words}
        return edits.with_model(plain, with_words(plain.settings, words, "“{}”".format))
    data = plain.data
    if needs_classes(words) and data.labels is None:
        data = replace(data, labels=all_classes(data.table[data.outputs[0]]))
        plain = Document.of(data)
    settings = with_words(plain.settings, words, "“{}”".format)
    if not settings.solver.has_weights:
        settings.refuse_ignored_values(("basis", "ridge", "lasso"), "The {}".format)
    if len(train := split(data).train):
        Features.placed_on(train.x, encoding_of(data, settings))
    return edits.with_model(plain, settings)


def _given(words: object, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(words, name)) is not None}


def _example(name: str, words: DataWords) -> Data:
    data = example(name, words.size, words.noise, words.seed).data
    outputs = words.outputs or data.outputs
    inputs = words.inputs or tuple(each for each in data.inputs if each not in outputs)
    inputs = PIXELS if (name, inputs) == ("digits", ("pixels",)) else inputs
    labels = _labels(data.table[outputs[0]], words) or data.labels
    return replace(data, inputs=inputs, outputs=outputs, labels=labels)


def _own(words: DataWords, folder: Path, title: str, classes: bool, version: int) -> Data:
    if words.table is None:
        reading = Reading(_typed(words.points or (), words.columns), has_header=True)
    else:
        read = read_table if version > 2 else read_as_version_2
        reading = read(_beside(folder, words.table))
    classes = classes or words.positive is not None
    inputs, outputs = reading.choose(words.inputs, words.outputs, classes)
    output = reading.table[outputs[0]]
    labels = (_labels(output, words) or all_classes(output)) if classes else None
    data = opening.data_from(reading, inputs, outputs, labels, title)
    is_default = classes and words.positive is None
    return with_classes_of_version_2(data) if is_default and version <= 2 else data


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
    values = np.array(points)
    inputs = len(points[0]) - 1
    check_values("“points”", values)
    names = names or (*(["x"] if inputs == 1 else (f"x{i + 1}" for i in range(inputs))), "y")
    if not len(names) == len(set(names)) == inputs + 1:
        raise InputError(f"“columns” needs {inputs + 1} different names, as each point has.")
    return Table(tuple(map(Column, names, values.T.copy())))
