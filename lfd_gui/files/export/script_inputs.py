"""The part of an exported script that reads x, by the types of the training data's columns."""

import inspect
import re
from collections.abc import Mapping, Sequence
from itertools import starmap

from lfd_gui.model.data import dates, spellings, times
from lfd_gui.model.data.column_type import ColumnType
from lfd_gui.model.features.computed import Formula, Operand

_STANDARD_IMPORT = re.compile(r"(?m)^(?:import|from) (?!lfd_gui).*")
_OPENING = re.compile(r'\A"""[^"]*"""\s+(?:(?:import|from) .*\s+)*')  # of a module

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

_NUMBERS = '''\
def numbers(column):
    """Plain numbers, with a decimal point and no other marks: 1234.5, and 0.1 for 10%."""
    if column.dtype.kind in "Mm":
        raise ValueError("x has dates or times where the model takes numbers")
    try:
        return column.astype(float)
    except ValueError as error:
        raise ValueError(f"{error}; write plain numbers, as 1234.5, and 0.1 for 10%") from None
'''

_DAYS = '''\
def days(value, order, first_year):
    """Days since 1970-01-01, from a date, from that count, or from text."""
    if value is None or value != value:
        return np.nan
    if isinstance(value, np.datetime64):
        return (value.astype("M8[us]") - np.datetime64(0, "D")) / np.timedelta64(1, "D")
    text = " ".join(str(value).removesuffix(".0").split())
    if re.fullmatch(r"-?\\d{1,6}(\\.\\d+)?", text):
        return float(text)
    readings = {parse_date(text, each, first_year) for each in ([order] if order else ORDERS)}
    if len(readings := readings - {None}) != 1:
        raise ValueError(f"{text!r} is not a date, or not just one; write it as 2024-01-31")
    return readings.pop()
'''

_HOURS = '''\
def hours(value, minutes_first):
    """Hours, from a time of day, a duration, that count, or text such as 2:15 pm or 1h 30m."""
    if value is None or value != value:
        return np.nan
    if isinstance(value, np.timedelta64) or hasattr(value, "total_seconds"):
        return np.timedelta64(value, "us") / np.timedelta64(1, "h")
    text = " ".join(str(value).split())
    if re.fullmatch(r"[-+.\\de]+", text):
        return float(text)
    if (found := parse_time(text, minutes_first)) is None:
        raise ValueError(f"{text!r} is not a time such as 9:30 or 1:02:03")
    return found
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
    helpers = {"number": _NUMBERS, "date": _DAYS, "time": _HOURS, "text": _LEVELS}
    if kinds == {"number"}:
        readers = "        numbers(column) for column in columns\n"
    else:
        calls = (_reader(each, f"columns[{place}]") for place, each in enumerate(inputs))
        readers = "".join(f"        {call},\n" for call in calls)
    functions = [_OPENING.sub("", source) for source in _copied(inputs)]
    functions += [source for kind, source in helpers.items() if kind in kinds]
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
    gathering = f"    x = np.array([{operands}], float).T\n"
    return gathering + f"    column[{name!r}] = {formula.term.python()}\n"


def _operand(operand: Operand) -> str:
    sign = "!=" if operand.is_negated else "=="
    test = "" if operand.level is None else f" {sign} {operand.level!r}"
    return f"column[{operand.column!r}]{test}"


def imports(inputs: Sequence[ColumnType]) -> str:
    """The lines that bring what those functions use of the standard library, and `sys`."""
    lines = {"import sys", *_STANDARD_IMPORT.findall("".join(_copied(inputs)))}
    return "\n".join(sorted(lines, key=lambda line: (line.startswith("from"), line)))


def _copied(inputs: Sequence[ColumnType]) -> list[str]:
    """Our own code for reading such cells, so that a script cannot disagree with its model."""
    kinds = {each.kind for each in inputs}
    serves = {times: {"date", "time"}, dates: {"date"}, spellings: {"text"}}
    return [inspect.getsource(module) for module in serves if kinds & serves[module]]


def _reader(column: ColumnType, cells: str) -> str:
    written_as = column.format
    first_year = written_as.first_year or dates.POSIX_FIRST_YEAR
    return {
        "number": f"numbers({cells})",
        "date": f"[days(value, {written_as.order!r}, {first_year}) for value in {cells}]",
        "time": f"[hours(value, {written_as.two_fields == 'minutes'}) for value in {cells}]",
        "text": f"levels({cells}, {column.levels!r}, verbatim={written_as.verbatim})",
    }[column.kind]
