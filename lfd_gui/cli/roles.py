"""From the flags of `fit` to a document: its columns, the parts they play, and its sets of rows."""

import re
import shlex
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

from lfd_gui.cli.model_options import add_model_options, settings_from, words_from
from lfd_gui.cli.parser import Parser
from lfd_gui.cli.reading_options import reading_options_from
from lfd_gui.document import computing, edits, keeping
from lfd_gui.document.data import RowSet
from lfd_gui.document.document import Document
from lfd_gui.document.labels import all_classes, find_labels
from lfd_gui.files.formats.document_file import is_document, load
from lfd_gui.files.reading import Reading, ReadOptions, read_table
from lfd_gui.files.reading.opening import document_from, notes_on, read_held_out, with_categories
from lfd_gui.files.reading.options import short_name
from lfd_gui.model.catalogue.words import needs_classes
from lfd_gui.model.data.names import tidy_name
from lfd_gui.model.errors import InputError
from lfd_gui.model.expressions.reading import names_in
from lfd_gui.model.expressions.tokens import UnknownName
from lfd_gui.model.settings import Settings

_OPERATOR = re.compile(r"[-+*/^(|<>=≤≥≠²³·×]")


def document_of(args: Namespace) -> tuple[Document, list[str]]:
    """The document that the flags describe, and what was assumed in making it.

    The flags that name a column are given its own spelling.
    """
    files = {RowSet.VALIDATION: args.validate, RowSet.TEST: args.test}
    rules = {RowSet.TEST: args.test_where, RowSet.VALIDATION: args.validate_where}
    reads_a_table = not is_document(args.file) or any(files.values()) or bool(args.category)
    options = reading_options_from(args, reads_a_table)
    reading = None
    if is_document(args.file):
        document = _from_document(args, options)
    else:
        document, reading = _from_table(args, options)
        options = replace(options, sheet=None)
    settings = settings_from(args, document.settings)
    document = Document(document.data, document.settings, pins=document.pins)
    document = edits.with_named_inputs(document, settings)
    notes = _notes(reading, document, args) if reading else []
    for part, rule in rules.items():
        if rule is not None and files[part]:
            flags = computing.FILE_FLAGS[part], computing.RULE_FLAGS[part]
            raise InputError("Give only one of {} and {}.".format(*flags))
        if rule is not None:
            document = computing.hold_out(document, rule, part)
            notes += computing.on_undecided(document.data.table, rule)
    for part, path in files.items():
        if path:
            table, assumed = read_held_out(document, path, options, part)
            document = computing.hold_out_file(document, table, part, short_name(path))
            notes += [f"In the {part.word} data: {note}" for note in assumed]
    for flags in args.compare:
        try:
            document = _with_pin(document, flags)
        except InputError as error:
            raise InputError(f"In --compare “{flags}”: {error}") from error
    return document, notes


class _InnerParser(Parser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}.")


def _with_pin(document: Document, flags: str) -> Document:
    """Pin the model that some flags make of plain least squares, on the same inputs by default."""
    parser = _InnerParser("fit")
    parser.add_argument("-x", nargs="+", action="extend")
    parser.set_defaults(classes=False, y=None, column=[], judge_by=None)
    add_model_options(parser)
    try:
        words = shlex.split(flags)
    except ValueError as error:
        raise InputError(f"{error}.") from None
    args = parser.read(words)
    data = document.data
    reading = _with_columns(Reading(data.table, has_header=True), args)
    inputs = reading.choose(args.x or data.inputs, data.outputs, labels=True)[0]
    data = replace(data, table=reading.table).made_from(data)
    plain = Document(data, Settings(task=document.settings.task), pins=document.pins)
    other = edits.with_roles(plain, inputs, data.outputs, data.labels)
    other = edits.with_named_inputs(other, settings_from(args, other.settings))
    return replace(document, subject=data, pins=keeping.pin(other).pins)


def _from_table(args: Namespace, options: ReadOptions) -> tuple[Document, Reading]:
    wanted = [*(args.x or ()), *(args.y or ())]
    reading = read_table(args.file, options, wanted)
    if (by := _category_wanted(reading, args)) is not None:
        reading = read_table(
            args.file, replace(options, categories=(*options.categories, by)), wanted
        )
    reading = _with_columns(reading, args)
    inputs = _inputs(reading, args)
    classes = args.positive, args.negative, _needs_classes(args)
    return document_from(reading, args.file.stem, inputs, args.y, *classes), reading


def _notes(reading: Reading, document: Document, args: Namespace) -> list[str]:
    data = document.data
    notes = notes_on(reading, data)
    named, by_place = _typed_inputs(reading, args)
    if args.x is None and (by_place or not named):
        notes += reading.left_out((*data.inputs, *data.outputs, *filter(None, [args.judge_by])))
    return notes


def _from_document(args: Namespace, options: ReadOptions) -> Document:
    """A stored document's classes last as long as its output does."""
    if args.y_file:
        raise InputError("--y-file has no effect: a document holds its own outputs.")
    document = load(args.file)
    by = _category_wanted(Reading(document.data.table, has_header=True), args)
    document = with_categories(document, (*options.categories, *filter(None, [by])))
    reading = _with_columns(Reading(document.data.table, has_header=True), args)
    data = document.data
    if reading.table is not data.table:
        data = replace(data, table=reading.table).made_from(data)
        document = replace(document, subject=data)
    if args.x is None and args.y is None and args.positive is None and not _needs_classes(args):
        return document
    outputs = args.y or data.outputs
    taken = (*outputs, *data.table.raw(outputs))
    inputs = args.x or [name for name in data.inputs if name not in taken]
    xs, ys = reading.choose(inputs, outputs, labels=True)
    labels = data.labels if ys == data.outputs else None
    if args.positive is not None:
        labels = find_labels(data.table[ys[0]], args.positive, args.negative)
    elif labels is None and _needs_classes(args):
        labels = all_classes(data.table[ys[0]])
    if (xs, ys, labels) == (data.inputs, data.outputs, data.labels):
        return document
    return edits.with_roles(document, xs, ys, labels)


def _category_wanted(reading: Reading, args: Namespace) -> str | None:
    """The column of --by, if it holds numbers and so has to be made a category."""
    name = reading.find(args.by) if args.by else None
    return name if name and reading.table[name].kind == "number" else None


def _with_columns(reading: Reading, args: Namespace) -> Reading:
    """With the columns of --column, and one for each expression that stands for a column."""
    for name, text in args.column:
        reading = replace(reading, table=computing.with_column(reading.table, text, name))
    for names in filter(None, (args.x, args.y)):
        for place, name in enumerate(names):
            if reading.find(name) or name in reading.groups or not _OPERATOR.search(name):
                continue
            try:
                reading = replace(reading, table=computing.with_column(reading.table, name))
            except UnknownName as error:
                columns = ", ".join(reading.table.names[:20])
                problem = f"There is no column “{name}”, and as an expression, {error}"
                raise InputError(f"{problem} The columns are: {columns}.") from None
            names[place] = tidy_name(name)
    if args.by:
        args.by = reading.table[reading.find(args.by) or args.by].name
    if args.judge_by:
        args.judge_by = reading.table[reading.find(args.judge_by) or args.judge_by].name
    return reading


def _inputs(reading: Reading, args: Namespace) -> list[str] | None:
    """With no -x, the columns that typed terms name; and with none of those, the usual ones."""
    if args.x is not None:
        return list(args.x)
    named, by_place = _typed_inputs(reading, args)
    if named and not by_place:
        declared = reading.spelled(args.category or ())
        wanted = {*named, *declared, args.by} - set(reading.spelled(args.y or ()))
        return [name for name in reading.table.names if name in wanted]
    if args.judge_by is None:
        return None
    labels = _needs_classes(args) or args.positive is not None
    spare = replace(reading, row_names=(*reading.row_names, args.judge_by))
    inputs, args.y = spare.choose(None, args.y, labels)
    return list(inputs)


def _typed_inputs(reading: Reading, args: Namespace) -> tuple[list[str], bool]:
    if args.terms is None:
        return [], False
    outputs = reading.spelled(args.y or ())
    with suppress(InputError):  # there may be no default input
        outputs = outputs or reading.choose(None, None, _needs_classes(args))[1]
    return names_in(args.terms, [name for name in reading.table.names if name not in outputs])


def _needs_classes(args: Namespace) -> bool:
    return args.classes or needs_classes(words_from(args))
