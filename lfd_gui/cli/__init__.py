"""The commands. Each is a module with `add_arguments(parser)` and `run(args)`, imported only
when it is the one asked for."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from importlib import import_module

from lfd_gui.cli import console
from lfd_gui.cli.parser import COMMANDS, Parser

BAD_INPUT = 2
INTERRUPTED = 130
CLOSED_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads only slow our small products
    console.prepare()
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if console.is_closed_pipe(error):
            console.abandon_output()
            return CLOSED_PIPE
        console.warn(f"{error.strerror or error}.")
        console.abandon_output()
        return BAD_INPUT
    return status


def _dispatch(words: list[str]) -> int:
    name = words.pop(0) if words and words[0] in COMMANDS else None
    command = import_module(f"lfd_gui.cli.{name or 'window'}")
    parser = Parser(name)
    command.add_arguments(parser)
    try:
        args = parser.read(words)
    except SystemExit as stop:
        return int(stop.code or 0)
    if name is None:
        gc.disable()  # imports make no garbage, and the window collects its own
    try:
        return _run(command.run, args)
    finally:
        gc.enable()


def _run(run: Callable[[Namespace], int], args: Namespace) -> int:
    from lfd_gui.model.errors import InputError  # this loads numpy, which --help does without

    try:
        return run(args)
    except InputError as error:
        console.warn(str(error))
    except MemoryError:
        console.warn("This needs more memory than the computer has.")
    return BAD_INPUT
