"""A numpy array or a Python list, as it is printed or typed."""

import re
from dataclasses import replace

from lfd_gui.files.reading.grid import read_rows
from lfd_gui.files.reading.options import ReadOptions
from lfd_gui.files.reading.result import Reading
from lfd_gui.files.reading.rows import Row
from lfd_gui.files.reading.transposed import read_transposed
from lfd_gui.model.data.cells import is_value
from lfd_gui.model.errors import InputError
from lfd_gui.model.support import progress

_QUOTED = r"""'[^'\n]*'|"[^"\n]*\""""
_OPENING = re.compile(r"(?m)^ *(?:\w+ *[=:]\s*)?(?:[\w.]+\()?\[\s*[-+.\d\[(n]")
# What surrounds the numbers and says nothing of them. Quoted text is matched so as to be kept.
_WRAPPING = re.compile(
    rf"({_QUOTED})|\b(?:np|numpy)\.(?:float|u?int)\d+\(([^()]*)\)"
    r"|#.*|,\s*(?:dtype=[^,()]+|shape=\([\d, ]*\))|\b(?:\w+\.)?(?:array|matrix|tensor)(?=\()"
)
_INNERMOST = re.compile(rf"""[\[(]((?:{_QUOTED}|[^][()'"])*+)[\])]""")
_CELL = re.compile(rf"{_QUOTED}|[^\s,]+")
_NAME = re.compile(r"\b(\w+) *[=:]")
_PROMPT = re.compile(r"(?m)^(?:>>>|In ?\[|Out\[).*")
_PUNCTUATION = re.compile(r"(?:[][(),\s]|\.\.\.)*+")


def array_start(head: str) -> int | None:
    """Where an array seems to open, if no data comes before it."""
    opening = _OPENING.search(head) if "[" in head else None
    if opening is None:
        return None
    above = re.sub("#.*", "", head[: opening.start()])
    return None if any(map(is_value, re.split(r"[\s,;|]+", above))) else opening.start()


def read_array(text: str, start: int, options: ReadOptions) -> Reading | None:
    """The table in the array that opens at `start`, or None if that is no array after all."""
    body = _WRAPPING.sub(lambda found: found[1] or found[2] or "", text[start:])
    between = _INNERMOST.sub(" ", body)
    if not _PUNCTUATION.fullmatch(_NAME.sub("", between)):
        return None
    if "..." in re.sub(_QUOTED, "", body):
        raise InputError(
            "The array was printed with “...” in place of some values; "
            "save all of it with numpy.savetxt."
        )
    if re.search(r"\[\s*\[", between):
        raise InputError("The array has more than two dimensions, not rows and columns.")
    lists = [_cells(inner) for inner in _INNERMOST.findall(body)]
    above = [_cells(line.lstrip("# ")) for line in _PROMPT.sub("", text[:start]).split("\n")]
    is_nested = "[" in between
    table = above + _as_rows(lists, _NAME.findall(between), is_nested)
    rows = [
        Row(number, cells, " ".join(cells)) for number, cells in enumerate(filter(any, table), 1)
    ]
    options = replace(options, decimal=None)
    if options.transpose and is_nested:
        return read_transposed(rows, None, options)
    return read_rows(iter(rows), (len(rows), max(map(len, table)) or 1), options)


def _cells(listed: str) -> list[str]:
    progress.report(0)
    return [cell.strip("'\"") for cell in _CELL.findall(listed)]


def _as_rows(lists: list[list[str]], names: list[str], is_nested: bool) -> list[list[str]]:
    """Inner lists are rows, but a lone list is a column, and so is each of `x = […]`, `y = […]`."""
    are_columns = not is_nested and len(lists) == max(1, len(names))
    if not are_columns and len(names) > 1:
        raise InputError("There are several arrays; give one, or a flat list for each column.")
    lengths = sorted({len(cells) for cells in lists})
    if len(lengths) > 1:
        raise InputError(f"The lists differ in length, from {lengths[0]} to {lengths[-1]} values.")
    if are_columns:
        return [names, *map(list, zip(*lists, strict=True))]
    return lists
