"""The matrices of a sheet on the clipboard, as cells, LaTeX or Markdown."""

import re
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from lfd_gui.files.export.cells import csv_text
from lfd_gui.files.export.markup import markdown_table
from lfd_gui.results.notices import Notice
from lfd_gui.ui.files.output import copy_text
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.notation import Notation
from lfd_gui.ui.views.working.sheet import Matrix, Sheet, Span

MOST_COPIED_CELLS = 1_000_000
_MOST_LATEX_LINES = 10  # amsmath's limit on the columns of a matrix


def copy_menu(parent: QWidget, store: Store, sheet: Sheet, matrix: Matrix) -> QMenu:
    notation = store.notation
    name = store.notation(matrix.name)

    def copy_cells() -> None:
        if matrix.rows.count * matrix.columns.count <= MOST_COPIED_CELLS:
            copy_text(store, lambda: as_cells(matrix), f"{name} at full precision")
        else:
            limit = f"{MOST_COPIED_CELLS:,} numbers"
            store.tell(Notice(f"{name} has over {limit}, too many for the clipboard.", "error"))

    def copy_latex(formulas: Sequence[str], matrices: list[Matrix], what: str) -> None:
        parts = [*map(notation, formulas), *(as_latex(each, notation) for each in matrices)]
        lines = [rf"\[ {part} \]" for part in parts]
        copy_text(store, lambda: "\n".join(lines) + "\n", f"{what} as LaTeX")

    def copy_all() -> None:
        copy_latex(sheet.formulas, sheet.matrices, "all")

    def copy_markdown() -> None:
        copy_text(store, lambda: as_markdown(matrix, name), f"{name} as Markdown")

    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for key, text, act in (
        ("copy-matrix", f"Copy {name}", copy_cells),
        ("copy-matrix-latex", f"Copy {name} as LaTeX", lambda: copy_latex((), [matrix], name)),
        ("copy-matrix-markdown", f"Copy {name} as Markdown", copy_markdown),
        ("copy-working-latex", "Copy all as LaTeX", copy_all),
    ):
        menu.addAction(text, act).setObjectName(f"{key}-action")
    return menu


@np.errstate(all="ignore")
def as_cells(matrix: Matrix) -> str:
    """Tab-separated, with every digit and no header."""
    return csv_text((), matrix.whole().tolist(), "\t").removeprefix("\n")


@np.errstate(all="ignore")
def as_markdown(matrix: Matrix, name: str) -> str:
    """To six digits, with its rows and columns named, and elided as the LaTeX is."""
    rows, columns = (span.shown(_MOST_LATEX_LINES) for span in (matrix.rows, matrix.columns))
    values = matrix.cells(*(np.array([i or 0 for i in places]) for places in (rows, columns)))

    def title(span: Span, index: int | None) -> str:
        if index is None:
            return "…"
        return span.name(index) if span.name else str(index + 1)

    body = [
        [title(matrix.rows, i)]
        + ["…" if None in (i, j) else value for j, value in zip(columns, line, strict=True)]
        for i, line in zip(rows, values.tolist(), strict=True)
    ]
    return markdown_table([name, *(title(matrix.columns, j) for j in columns)], body)


@np.errstate(all="ignore")
def as_latex(matrix: Matrix, notation: Notation) -> str:
    """To six digits, and elided if it would not fit on a page."""
    rows, columns = (span.shown(_MOST_LATEX_LINES) for span in (matrix.rows, matrix.columns))
    values = matrix.cells(*(np.array([i or 0 for i in places]) for places in (rows, columns)))

    def cell(i: int | None, j: int | None, value: float) -> str:
        if i is None or j is None:
            return r"\cdots" if i is not None else r"\vdots" if j is not None else r"\ddots"
        text = f"{value + 0.0:.6g}".replace("inf", r"\infty")
        return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", text)

    body = r" \\ ".join(
        " & ".join(cell(i, j, value) for j, value in zip(columns, line, strict=True))
        for i, line in zip(rows, values.tolist(), strict=True)
    )
    body = body if matrix.bare else rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"
    title = notation(matrix.title).removesuffix(" = I").removesuffix(r" \neq I")
    return f"{title} = {body}"
