"""A table of figures for a report, as LaTeX or as Markdown. The first column names the rows."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from numbers import Integral, Real

from lfd_gui.files.export.latex_names import escaped

Rows = Iterable[Iterable[object]]
_SCRIPTS = {"<sub>": r"\textsubscript", "<super>": r"\textsuperscript"}
_LIGATURES = re.compile(r"(?<=-)(?=-)|(?<=[!?`])(?=`)|(?<=')(?=')")  # TeX joins these pairs
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&~$^@]")


def latex_table(header: Sequence[str], rows: Rows, digits: int = 6) -> str:
    """A `tabular` that needs no package."""
    head, *body = _aligned([header, *rows], lambda cell: _latex_cell(cell, digits))
    lines = [
        rf"\begin{{tabular}}{{l{'r' * (len(header) - 1)}}}",
        r"\hline",
        " & ".join(head) + r" \\",
        r"\hline",
        *(" & ".join(cells) + r" \\" for cells in body),
        r"\hline",
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"


def markdown_table(header: Sequence[str], rows: Rows, digits: int = 6) -> str:
    """A pipe table, as GitHub, Jupyter and Pandoc read it."""
    head, *body = _aligned([header, *rows], lambda cell: _markdown_cell(cell, digits))
    rule = [":".ljust(len(head[0]), "-"), *(":".rjust(len(title), "-") for title in head[1:])]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (head, rule, *body))


def _aligned(rows: Rows, write: Callable[[object], str]) -> list[list[str]]:
    """The cells' texts, padded so that the source reads as a table too."""
    texts = [[write(cell) for cell in cells] for cells in rows]
    first, *others = (max(3, *map(len, column)) for column in zip(*texts, strict=True))
    return [[name.ljust(first), *map(str.rjust, cells, others)] for name, *cells in texts]


def _figure(value: Real, digits: int) -> str:
    if isinstance(value, Integral):
        return str(value)
    return re.sub(r"e\+?(-?)0*(?=\d)", r"e\1", f"{float(value) + 0.0:.{digits}g}")


def _is_missing(cell: object) -> bool:
    return cell is None or cell != cell


def _markdown_cell(cell: object, digits: int) -> str:
    if _is_missing(cell):
        return "–"
    if isinstance(cell, Real):
        return _figure(cell, digits).replace("inf", "∞")
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", " ".join(str(cell).split()))


def _latex_cell(cell: object, digits: int) -> str:
    if _is_missing(cell):
        return "--"
    if isinstance(cell, Real):
        figure = re.sub(r"e(.*)", r" \\times 10^{\1}", _figure(cell, digits))
        return "$" + figure.replace("inf", r"\infty") + "$"
    text = "".join(_latex_run("".join(run), script) for script, run in groupby(str(cell), _script))
    text = _LIGATURES.sub("{}", text).strip()
    # After the \\ that ends the row above, these two would be read as its options.
    return "{}" + text if text.startswith(("[", "*")) else text


def _script(sign: str) -> str:
    """The command that lowers or raises a sign such as ᵢ or ², or nothing."""
    return _SCRIPTS.get(unicodedata.decomposition(sign).partition(" ")[0], "")


def _latex_run(text: str, script: str) -> str:
    if script:
        return f"{script}{{{escaped(unicodedata.normalize('NFKC', text))}}}"
    return escaped(text)
