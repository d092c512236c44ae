"""Formats that are not read, told apart so that the refusal can name them."""

import re
from collections.abc import Sequence

from lfd_gui.model.errors import InputError

SIGNATURE_SIZE = 256  # bytes
_SIGNATURES = {
    "an Octave binary file": rb"Octave-1-[LB]",
    "an HDF5 file": rb"\x89HDF",
    "a NetCDF file": rb"CDF[\x01\x02\x05]",
    "a Parquet file": rb"PAR1\x15",
    "an Arrow or Feather file": rb"ARROW1\0|FEA1\0",
    "an SQLite database": rb"SQLite format 3\0",
    "a Python pickle": rb"\x80[\x02-\x05]",
    "an R data file": rb"RD[XA][23]\n|X\n\0\0",
    "a Stata file": rb"<stata_dta>|[\x69-\x73][\x01\x02]\x01\0",
    "an SPSS file": rb"\$FL[23]@",
    "a SAS file": rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}",
    "a PDF document": rb"%PDF-\d",
    "an RTF document": rb"\{\\rtf",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*",
    "a web page or XML": rb"(?i)\s*<(?:!doctype|html|\?xml)",
    "a JSON file": rb'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:',
    "a bzip2 archive": rb"BZh\d1AY",
    "an xz archive": rb"\xfd7zXZ",
    "a Zstandard archive": rb"\x28\xb5\x2f\xfd",
    "a 7z archive": rb"7z\xbc\xaf",
    "a RAR archive": rb"Rar!\x1a",
}
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_LIBSVM_LINE = re.compile(r"[-+.,\d]+(?:\s+(?:\d+|qid):[-+.\deE]+)*")
_TIME_OF_DAY = re.compile(r"\d\d?:[0-5]\d")


class Unusable(InputError):
    """No reading option would make a table of the content."""


class ForeignFormat(Unusable):
    def __init__(self, subject: str, kind: str, remedy: str = "save the table as CSV") -> None:
        if kind.endswith("archive"):
            remedy = "unpack it first"
        super().__init__(f"{subject} is {kind}, which lfd-gui does not read; {remedy}.")


def check_signature(start: bytes, file_name: str) -> None:
    """Refuse a file whose first bytes show a format that is not read."""
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, start):
            raise ForeignFormat(f"“{file_name}”", kind)


def check_zip_members(members: Sequence[str], file_name: str) -> None:
    """Refuse a zip file that is not a workbook."""
    if any(member.startswith("xl/") or member == "content.xml" for member in members):
        return
    if "document.json" in members:
        raise Unusable(f"“{file_name}” is a document, not a table; export its data as CSV.")
    kind = "a zip archive"
    if "word/document.xml" in members:
        kind = "a Word document"
    raise ForeignFormat(f"“{file_name}”", kind)


def check_not_binary(text: str) -> None:
    """Refuse what an encoding such as Latin-1, which takes any bytes, made of a binary file."""
    has_controls = len(_CONTROL.findall(text)) > 2 + len(text) // 100
    # Fixed-width exports pad their cells with a few NULs.
    has_nuls = text.count("\0") > 4 + len(text) // 5 or "\0\0\0\0" in text[:20]
    if has_controls or has_nuls:
        raise InputError(
            "This is not text, a workbook or an npy array; "
            "if it is text in an unusual encoding, set the encoding."
        )


def check_not_octave(head: str) -> None:
    """Refuse several variables in Octave's text format, whose rows would run together."""
    if len(re.findall(r"(?m)^# name: .*\n# type: ", head)) > 1:
        raise ForeignFormat("This", "Octave’s text format", "in Octave, save it with -v7")


def check_not_libsvm(head: str) -> None:
    """Refuse lines such as `+1 1:0.5 3:2`, a label and then numbered inputs."""
    if ":" not in head:
        return
    lines = [line.partition("#")[0].strip() for line in head.split("\n")]
    if all(_LIBSVM_LINE.fullmatch(line) for line in lines if line):
        pairs = [pair for line in lines for pair in line.split()[1:]]
        if not all(map(_TIME_OF_DAY.fullmatch, pairs)):
            raise ForeignFormat("This", "in the libsvm format")
