"""What the context menus of plots and tables offer: copy, or save."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import cast

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from lfd_gui.files.export import csv_text
from lfd_gui.files.export.markup import latex_table, markdown_table
from lfd_gui.ui.files import output
from lfd_gui.ui.files.export_dialog import offer_exports
from lfd_gui.ui.files.exports import choose_file, copy_picture, save_picture
from lfd_gui.ui.grid import Grid
from lfd_gui.ui.plot import Dots, Line, Mark, Plot, Rule
from lfd_gui.ui.plot.enlarger import Enlarger
from lfd_gui.ui.plot.pictures import WRITERS, Picture
from lfd_gui.ui.state.store import Store

Rows = Iterable[Iterable[object]]
Offers = dict[str, tuple[str, Callable[[], object]]]  # by name: the text, and what it does


def offer_plot(plot: Picture, global_pos: QPoint) -> None:
    widget = cast(QWidget, plot)
    offers: Offers = {"copy-picture": ("&Copy Picture", partial(copy_picture, plot))}
    for kind in WRITERS:
        offers[f"save-{kind}"] = f"Save as {kind.upper()}…", partial(save_picture, plot, kind)
    export = partial(offer_exports, widget.window(), plot.store, plot)
    offers["export-picture"] = "&Export with Title and Size…", export
    if isinstance(plot, Plot):
        offers["save-numbers"] = "Save &Numbers as CSV…", partial(_save_numbers, plot)
        offers["reframe"] = "&Fit View", plot.reframe
    if enlarger := widget.window().findChild(Enlarger):
        text = "Back to the &Window" if enlarger.picture else "Fill the &Window"
        offers["fill-with-picture"] = f"{text}\tM", partial(enlarger.toggle, widget)
    _pop_up(widget, offers, global_pos)


def offer_table(table: Grid, global_pos: QPoint) -> None:
    """A table for a report has the digits on show. Cells and CSV keep every digit."""
    offers: Offers = {"copy-table": ("&Copy Table", partial(copy_table, table))}
    for name, write in (("LaTeX", latex_table), ("Markdown", markdown_table)):
        text = partial(write, table.header, table.rows, table.digits)
        copy = partial(output.copy_text, table.store, text, f"the table as {name}")
        offers[f"copy-{name.lower()}"] = f"Copy as &{name}", copy
    save = partial(_save_table, table, table.store, table.header, table.rows)
    offers["save-table"] = "&Save as CSV…", save
    _pop_up(table, offers, global_pos)


def copy_table(table: Grid) -> None:
    """Copy a table with tabs, which spreadsheets paste as cells."""
    output.copy_text(table.store, partial(csv_text, table.header, table.rows, "\t"), "the table")


def _save_table(widget: QWidget, store: Store, header: Sequence[str], rows: Rows) -> None:
    if path := choose_file(widget, store, "Table", ".csv"):
        output.write_csv(store, path, lambda: csv_text(header, rows).encode(), "the numbers")


def _save_numbers(plot: Plot) -> None:
    marks = [mark for layer, marks in plot.marks.items() if layer != "over" for mark in marks]
    marks = [mark for mark in marks if not mark.screen_only]
    header = "series", plot.axes[0].title or "x", plot.axes[1].title or "y"
    _save_table(plot, plot.store, header, _numbers(marks))


def _numbers(marks: Sequence[Mark]) -> Iterator[tuple[str, float | None, float | None]]:
    """A row for each point of each line and set of dots; shading has none."""
    for place, mark in enumerate(marks, 1):
        name = mark.label or f"{mark.colour} {type(mark).__name__.lower()} {place}"
        if isinstance(mark, Rule):
            yield name, mark.x, mark.y
        elif isinstance(mark, Line | Dots):
            points = np.column_stack([mark.x, mark.y])
            yield from ((name, x, y) for x, y in points[~np.isnan(points).any(axis=1)].tolist())


def _pop_up(parent: QWidget, offers: Offers, place: QPoint) -> None:
    menu = QMenu(parent)
    menu.setObjectName("context-menu")
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for name, (text, run) in offers.items():
        action = menu.addAction(text)
        action.setObjectName(f"{name}-action")
        action.triggered.connect(lambda _=False, run=run: run())
    menu.popup(place)
