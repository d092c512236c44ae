"""The part of an exported script that reads x, by the types of the training data's columns."""

import inspect
from collections.abc import Mapping, Sequence
from itertools import starmap

from lfd_gui.model.data import spellings
from lfd_gui.model.data.column_type import ColumnType
from lfd_gui.model.data.dates import POSIX_FIRST_YEAR
from lfd_gui.model.features.computed import Formula, Operand

_ROWS = '''\
def as_rows(x):
    """x has a row for each point and a column for each of INPUTS, which a frame finds by name."""
    held = list(getattr(x, "columns", getattr(x, "keys", list)()))
    alike = {{str(name).strip().casefold(): name for name in held}}
    names = [name if name in held else alike.get(name.casefold()) for name in INPUTS]
    if None not in names:
        columns = [np.asarray(x[name]).reshape(-1) for name in names]
    elif any(name is not None for name in names):
        raise ValueError(f"x has some of {{INPUTS}}, but not {{INPUTS[names.index(None)]!r}}")
    else:
        x = np.asarray(x, dtype=object if isinstance(x, (list, tuple)) else None)
        if x.ndim < 2:
            x = x.reshape(-1, len(INPUTS))
        if x.shape[1:] != (len(INPUTS),):
            raise ValueError(f"x needs a column for each of {{INPUTS}}")
        columns = x.T
    read = [
{readers}    ]
    return np.array({read}, dtype={dtype}).T
'''

_NUMBERS = """\
def numbers(column):
    if column.dtype.kind in "Mm":
        raise ValueError("x has dates or times where the model takes numbers")
    return column.astype(float)
"""

_DAYS = '''\
def days(value, order, first_year):
    """Days since 1970-01-01, from a date, from that count, or from text."""
    if isinstance(value, str) and order and re.fullmatch(r"\\d\\d?[-/.]\\d\\d?[-/.]\\d+", value):
        part = dict(zip(order, map(int, re.split(r"\\D", value))))
        year = part["y"] if part["y"] > 99 else first_year + (part["y"] - first_year) % 100
        value = f"{year:04}-{part['m']:02}-{part['d']:02}"
    if compact := re.fullmatch(r"(\\d{4})(\\d\\d)(\\d\\d)(?:\\.0)?", str(value)):
        value = "-".join(compact.groups())
    if value != value:  # NaT
        return np.nan
    if getattr(value, "tzinfo", None):
        return value.timestamp() / 86400
    if isinstance(value, (int, float, np.number)) or re.fullmatch(r"-?[\\d.]+", str(value)):
        return float(value)
    return (np.datetime64(value, "us") - np.datetime64(0, "us")) / np.timedelta64(1, "D")
'''

_HOURS = '''\
def hours(value):
    """Hours, from a time of day, a duration, that count, or text such as 9:30 or 1:02:03."""
    if value is None or value != value:
        return np.nan
    if isinstance(value, np.timedelta64) or hasattr(value, "total_seconds"):
        return np.timedelta64(value, "us") / np.timedelta64(1, "h")
    text = str(value)
    if ":" not in text:
        return float(text)
    is_lap = text.count(":") == 1 and "." in text  # minutes and seconds
    parts = enumerate(text.removeprefix("-").split(":"), is_lap)
    return sum(float(part) / 60**place for place, part in parts) * (-1 if "-" in text else 1)
'''

_LEVELS = """\
def levels(column, known, verbatim):
    return levels_meant([str(value) for value in column], list(known), verbatim)
"""

_COMPUTED = '''\
@np.errstate(all="ignore")
def computed(read):
    """The columns of MODEL_INPUTS, from those of INPUTS."""
    column = dict(zip(INPUTS, map(np.array, read)))
{steps}    for name in list(column)[len(INPUTS) :]:
        if not (is_defined := np.isfinite(column[name])).all():
            raise ValueError(f"{{name}} is undefined in row {{is_defined.argmin() + 1}}")
    return [column[name] for name in MODEL_INPUTS]
'''


def reading_functions(inputs: Sequence[ColumnType], formulas: Mapping[str, Formula]) -> list[str]:
    """`as_rows`, and the functions that it needs."""
    kinds = {each.kind for each in inputs}
    copied = inspect.getsource(spellings).partition("\n\n\n")[2]
    helpers = {"number": _NUMBERS, "date": _DAYS, "time": _HOURS, "text": f"{copied}\n\n{_LEVELS}"}
    if kinds == {"number"}:
        readers = "        numbers(column) for column in columns\n"
    else:
        calls = (_reader(each, f"columns[{place}]") for place, each in enumerate(inputs))
        readers = "".join(f"        {call},\n" for call in calls)
    functions = [source for kind, source in helpers.items() if kind in kinds]
    if formulas:
        functions.append(_COMPUTED.format(steps="".join(starmap(_step, formulas.items()))))
    rows = _ROWS.format(
        readers=readers,
        read="computed(read)" if formulas else "read",
        dtype="object" if "text" in kinds else "float",
    )
    return [*functions, rows]


def _step(name: str, formula: Formula) -> str:
    operands = ", ".join(map(_operand, formula.operands))
    return (
        f"    x = np.array(np.broadcast_arrays({operands}), float).T\n"
        f"    column[{name!r}] = {formula.term.python()}\n"
    )


def _operand(operand: Operand) -> str:
    if operand.column is None:
        return repr(operand.days)
    sign = "!=" if operand.is_negated else "=="
    test = "" if operand.level is None else f" {sign} {operand.level!r}"
    return f"column[{operand.column!r}]{test}"


def imports(inputs: Sequence[ColumnType]) -> str:
    """The lines that bring what those functions use of the standard library, and `sys`."""
    kinds = {each.kind for each in inputs}
    if "text" in kinds:
        return "import re\nimport sys\nimport unicodedata\nfrom collections.abc import Sequence"
    return "import re\nimport sys" if "date" in kinds else "import sys"


def _reader(column: ColumnType, cells: str) -> str:
    written_as = column.format
    first_year = written_as.first_year or POSIX_FIRST_YEAR
    return {
        "number": f"numbers({cells})",
        "date": f"[days(value, {written_as.order!r}, {first_year}) for value in {cells}]",
        "time": f"[hours(value) for value in {cells}]",
        "text": f"levels({cells}, {column.levels!r}, verbatim={written_as.verbatim})",
    }[column.kind]
