"""Standard output and error, whatever their encoding and whoever is reading."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path

_PLAIN = dict(zip("“”’−·×‖", ('"', '"', "'", "-", "*", "x", "||"), strict=True))


def prepare() -> None:
    codecs.register_error("lfd-gui", _spell_out)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="lfd-gui")


def warn(*sentences: str) -> None:
    for sentence in sentences:
        print(f"lfd-gui: {printable(sentence)}", file=sys.stderr)


def printable(text: str) -> str:
    """A column's name must not move the cursor."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def write_csv(blocks: Iterable[str]) -> None:
    """CSV is UTF-8 even where the console is not, so that it keeps every name."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.writelines(blocks)


def abandon_output() -> None:
    """Python flushes both streams again as it exits, and would report the same failure."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_in_ascii, error.object[error.start : error.end])), error.end


def _in_ascii(letter: str) -> str:
    name = unicodedata.name(letter, "")
    if name.startswith("GREEK"):
        return name.split()[-1].lower().replace("lamda", "lambda")
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    caret = "^" if name.startswith("SUPERSCRIPT") else ""
    return _PLAIN.get(letter) or caret + (bare or "?")
