"""Standard output and error, whoever is reading."""

import errno
import io
import os
import sys
from pathlib import Path


def prepare() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller, or there is no console
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def warn(*sentences: str) -> None:
    for sentence in sentences:
        print(f"lfd-gui: {printable(sentence)}", file=sys.stderr)


def printable(text: str) -> str:
    """A column's name must not move the cursor."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to one an invalid argument."""
    return error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL)


def abandon_output() -> None:
    """Python flushes both streams again as it exits, and would report the same failure."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
