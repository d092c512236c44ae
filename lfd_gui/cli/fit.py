"""`lfd-gui fit`: from flags to a document, its fit, a report and exports."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

from lfd_gui.cli import console, report
from lfd_gui.cli.model_options import add_model_options, settings_from, words_from
from lfd_gui.cli.reading_options import add_reading_options, reading_options_from
from lfd_gui.document import edits
from lfd_gui.document.document import Document, RowSet
from lfd_gui.document.labels import find_labels, two_classes
from lfd_gui.files.export import FORMATS, ExportedFit
from lfd_gui.files.formats.document_file import is_document, load, save
from lfd_gui.files.formats.writing import write_atomically
from lfd_gui.files.reading import Reading, read_table
from lfd_gui.files.reading.opening import document_from, notes_on, read_held_out, with_categories
from lfd_gui.model.catalogue.words import needs_classes
from lfd_gui.model.errors import InputError
from lfd_gui.results.result import fit_document

_SUFFIXES = (".json", ".csv", ".npz", ".py", ".tex", ".lfd")


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "lfd-gui fit FILE [options]"
    parser.epilog = "example:\n  lfd-gui fit houses.csv -y price --degree 2 --export model.json"
    either = "a table, or an .lfd document, whose settings the flags override"
    parser.add_argument("file", type=Path, metavar="FILE", help=either)

    add = parser.add_argument_group("columns (c1, c2, ... in a file with no header)").add_argument
    add("-x", nargs="+", action="extend", metavar="COL", help="default: the other numeric columns")
    add("-y", nargs="+", action="extend", metavar="COL", help="default: the last numeric column")
    add("--positive", metavar="V", help="classify: y = V against all other rows")
    add("--negative", metavar="V", help="or against only the rows where y = V")
    add_model_options(parser)

    add = parser.add_argument_group("results").add_argument
    add("--validate", type=Path, metavar="FILE", help="a table that gives E_val")
    add("--test", type=Path, metavar="FILE", help="a table that gives E_out")
    add("--folds", type=_folds, metavar="K|loo", help="K-fold or leave-one-out validation")
    each_row = "the residual, leverage and Cook's distance of each row"
    add("--diagnostics", action="store_true", help=each_row)
    suffixes = f"by suffix: {' '.join(_SUFFIXES)}; may be repeated"
    add("--export", type=Path, action="append", default=[], metavar="PATH", help=suffixes)
    add("--json", action="store_true", help="print one JSON object in place of the table")
    add_reading_options(parser)


def run(args: Namespace) -> int:
    if args.negative is not None and args.positive is None:
        raise InputError("--negative needs --positive.")
    for path in args.export:
        _check_export(path, sources=[args.file, args.y_file, args.validate, args.test])
    document, notes = _document(args)
    exported = ExportedFit.answer(document, fit_document(document))
    figures = report.figures(exported, args.folds)
    if args.folds:
        notes += report.fold_warnings(exported, args.folds)
    if args.diagnostics:
        figures |= report.row_figures(exported)
        notes += report.row_warnings(exported)
    for path in args.export:
        if is_document(path):
            save(document, path)
        else:
            write_atomically(path, FORMATS[path.suffix.lower()[1:]].render(exported))
    console.warn(*notes, *report.warnings(exported))
    print(report.as_json(figures) if args.json else report.as_table(exported, figures))
    return 0


def _folds(text: str) -> int | str:
    if text != "loo" and not (text.isdecimal() and int(text) >= 2):
        raise ArgumentTypeError(f"must be loo or a whole number from 2 up, not {text}")
    return text if text == "loo" else int(text)


def _check_export(path: Path, sources: list[Path | None]) -> None:
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"--export “{path}” must end in one of {', '.join(_SUFFIXES)}.")
    for source in filter(None, sources):
        try:
            is_source = path.samefile(source)
        except OSError:
            continue  # reading or writing it will say what is wrong
        if is_source and not is_document(path):
            raise InputError(f"--export “{path}” would overwrite the data.")


def _document(args: Namespace) -> tuple[Document, list[str]]:
    """The document that the flags describe, and what was assumed in reading it."""
    held_out = {RowSet.VALIDATION: args.validate, RowSet.TEST: args.test}
    reads_a_table = not is_document(args.file) or any(held_out.values()) or bool(args.category)
    options = reading_options_from(args, reads_a_table)
    if is_document(args.file):
        if args.y_file:
            raise InputError("--y-file has no effect: a document holds its own outputs.")
        document = _with_roles(with_categories(load(args.file), options.categories), args)
        notes = []
    else:
        reading = read_table(args.file, options, wanted=[*(args.x or ()), *(args.y or ())])
        title = args.file.stem
        document = document_from(
            reading, title, args.x, args.y, args.positive, args.negative, _needs_classes(args)
        )
        notes = notes_on(reading, document.data)
        if args.x is None:
            notes += reading.left_out(document.data.inputs + document.data.outputs)
        options = replace(options, sheet=None)
    document = Document(document.data, settings_from(args, document.settings))
    for part, path in held_out.items():
        if path:
            table, assumed = read_held_out(document, path, options, part)
            document = edits.replace_set(document, table, part)
            notes += [f"In the {part.word} data: {note}" for note in assumed]
    return document, notes


def _needs_classes(args: Namespace) -> bool:
    return needs_classes(words_from(args))


def _with_roles(document: Document, args: Namespace) -> Document:
    """A stored document's classes last as long as its output does."""
    data = document.data
    if args.x is None and args.y is None and args.positive is None and not _needs_classes(args):
        return document
    outputs = args.y or data.outputs
    inputs = args.x or [name for name in data.inputs if name not in outputs]
    xs, ys = Reading(data.table, has_header=True).choose(inputs, outputs, labels=True)
    labels = data.labels if ys == data.outputs else None
    if args.positive is not None:
        labels = find_labels(data.table[ys[0]], args.positive, args.negative)
    elif labels is None and _needs_classes(args):
        labels = two_classes(data.table[ys[0]])
    if (xs, ys, labels) == (data.inputs, data.outputs, data.labels):
        return document
    return edits.with_roles(document, xs, ys, labels)
