"""`lfd-gui fit`: from flags to a document, its fit, a report and exports."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

from lfd_gui.cli import console, report
from lfd_gui.cli.figures import compared_figures, figures_of, row_figures
from lfd_gui.cli.model_options import add_model_options
from lfd_gui.cli.reading_options import add_reading_options
from lfd_gui.cli.roles import document_of
from lfd_gui.document.computing import with_row_named
from lfd_gui.files.export import FORMATS, ExportedFit
from lfd_gui.files.formats.document_file import is_document, save
from lfd_gui.files.formats.writing import write_atomically
from lfd_gui.model.errors import InputError
from lfd_gui.results.result import fit_document

_SUFFIXES = (".json", ".csv", ".npz", ".py", ".tex", ".html", ".lfd")


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "lfd-gui fit FILE [options]"
    parser.epilog = "example:\n  lfd-gui fit houses.csv -y price --degree 2 --export model.json"
    either = "a table, or an .lfd document, whose settings the flags override"
    parser.add_argument("file", type=Path, metavar="FILE", help=either)

    add = parser.add_argument_group("columns (c1, c2, ... in a file with no header)").add_argument
    add("-x", nargs="+", action="extend", metavar="COL", help="default: the other numeric columns")
    add("-y", nargs="+", action="extend", metavar="COL", help="default: the last numeric column")
    computed = "compute a column; -x and -y also take expressions, such as 'log(wage)'"
    add("--column", nargs=2, action="append", default=[], metavar=("NAME", "EXPR"), help=computed)
    add("--classes", action="store_true", help="classify: each value of y is a class")
    add("--positive", metavar="V", help="classify: y = V against all other rows")
    add("--negative", metavar="V", help="or against only the rows where y = V")
    add_model_options(parser)

    add = parser.add_argument_group("results").add_argument
    add("--validate", type=Path, metavar="FILE", help="a table that gives E_val")
    add("--test", type=Path, metavar="FILE", help="a table that gives E_out")
    add("--validate-where", metavar="RULE", help="or the rows for which a comparison holds")
    add("--test-where", metavar="RULE", help="the same for E_out, such as 'year >= 2005'")
    add("--judge-by", metavar="COL", help="also judge the weights against this column, as y")
    add("--folds", type=_folds, metavar="K|loo", help="K-fold or leave-one-out validation")
    other = "compare with, and test against, the model of these flags and -x; may be repeated"
    add("--compare", action="append", default=[], metavar='"FLAGS"', help=other)
    add("--repeats", type=int, default=1, metavar="N", help="the mean over N shuffles of the folds")
    each_row = "the residual, leverage and Cook's distance of each row, and each term's VIF"
    add("--diagnostics", action="store_true", help=each_row)
    suffixes = f"by suffix: {' '.join(_SUFFIXES)}; may be repeated"
    add("--export", type=Path, action="append", default=[], metavar="PATH", help=suffixes)
    add("--json", action="store_true", help="print one JSON object in place of the table")
    add_reading_options(parser)


def run(args: Namespace) -> int:
    if args.negative is not None and args.positive is None:
        raise InputError("--negative needs --positive.")
    if args.repeats != 1 and args.folds in (None, "loo"):
        raise InputError("--repeats needs --folds K, whose rows it shuffles.")
    for path in args.export:
        _check_export(path, sources=[args.file, args.y_file, args.validate, args.test])
    document, notes = document_of(args)
    try:
        exported = ExportedFit.answer(document, fit_document(document))
    except InputError as error:
        raise with_row_named(error, document) from None
    exported = replace(exported, judge_by=args.judge_by, folds=args.folds, repeats=args.repeats)
    figures = figures_of(exported, args.folds)
    if args.folds:
        notes += report.fold_warnings(exported, args.folds)
    if args.compare:
        figures |= compared_figures(exported)
    if args.diagnostics:
        figures |= row_figures(exported)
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
