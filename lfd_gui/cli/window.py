"""`lfd-gui [FILE]`: check all that can be checked without Qt, then open the window."""

import os
from argparse import Action, ArgumentParser, Namespace
from pathlib import Path

from lfd_gui.cli import desktop
from lfd_gui.cli.reading_options import add_reading_options, reading_options_from


class _ShowVersion(Action):
    """argparse's own would have every launch look the version up."""

    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("lfd-gui", version("lfd-gui"))
        parser.exit()


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="a table or an .lfd document to open")
    add("--lesson", metavar="NAME", help="start a lesson, by name or from a file")
    add("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    add_reading_options(parser)


def run(args: Namespace) -> int:
    from lfd_gui.model.errors import InputError

    lesson = None
    path = args.file
    if args.lesson is not None:
        from lfd_gui.lessons import load_lesson

        lesson = load_lesson(args.lesson)
    if path and not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on overlong names)
        raise InputError(f"There is no file “{path}”.")
    options = reading_options_from(args, bool(path) and path.suffix.lower() != ".lfd")
    if obstacle := desktop.obstacle():
        raise InputError(obstacle)

    from lfd_gui.ui.app import launch

    return launch(path, options, lesson)
