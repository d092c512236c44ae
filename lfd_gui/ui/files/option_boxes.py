"""A box for each reading option."""

from dataclasses import asdict
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from lfd_gui.files.reading import Reading, ReadOptions
from lfd_gui.model.data.dates import ORDERS
from lfd_gui.model.data.notes import quoted
from lfd_gui.ui.files.dialogs import file_to_open
from lfd_gui.ui.widgets.controls import Chooser, checkbox
from lfd_gui.ui.widgets.layouts import column, reveal, row
from lfd_gui.ui.widgets.texts import label

_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (1252)",
    "mac_roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Chinese (GB)",
    "big5": "Chinese (Big5)",
}
_DELIMITERS = {",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Bar", ":": "Colon"}
# By field of ReadOptions: the caption, the tip and the choices.
_BOXES: dict[str, tuple[str, str, dict[Any, str]]] = {
    "sheet": ("Sheet", "The sheet of the workbook to read", {}),
    "header": ("First row", "Whether it names the columns", {True: "Names", False: "Data"}),
    "delimiter": ("Separator", "What stands between the cells of a row", _DELIMITERS),
    "decimal": (
        "Decimal mark",
        "Settles numbers that have two readings, such as 1,234",
        {".": "Point: 1.5", ",": "Comma: 1,5"},
    ),
    "dates": ("Dates", "Settles dates that have several readings, such as 03/04/05", ORDERS),
    "encoding": ("Encoding", "Change this if letters look wrong", _ENCODINGS),
}


class OptionBoxes(QWidget):
    changed = Signal()

    def __init__(self, options: ReadOptions, pasted: bool, offer_y: bool) -> None:
        super().__init__()
        self._pasted = pasted
        self._y_file = options.y_file
        self._boxes: dict[str, Chooser] = {}
        self._captions: dict[str, QWidget] = {}
        grid = QGridLayout()
        given = asdict(options)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        for place, (name, (caption, tip, choices)) in enumerate(_BOXES.items()):
            choices = {None: "Automatic"} | choices
            choices.setdefault(given[name], str(given[name]))  # a flag can give any value
            box = self._boxes[name] = Chooser(f"read-{name}", tip, choices)
            box.show_value(given[name])
            box.chosen.connect(self.changed)
            self._captions[name] = label(caption)
            grid.addWidget(self._captions[name], 0, place)
            grid.addWidget(box, 1, place)
        tip = "Read the rows of the file as columns"
        self._transpose = checkbox(
            "Transpose: each row is a variable",
            "read-transpose",
            tip,
            lambda _: self.changed.emit(),
        )
        self._transpose.setChecked(options.transpose)
        tip = "Take y from a second file, row for row"
        self._second_file = checkbox("", "read-y-file", tip, self._choose_y_file)
        self._show_y_file()
        ticks = row(self._transpose, self._second_file, None)
        ticks.setSpacing(24)
        self.setLayout(column(grid, ticks))
        reveal({self._second_file: offer_y and not pasted})
        self._reveal(sheet=options.sheet is not None, encoding=not pasted)

    @property
    def options(self) -> ReadOptions:
        chosen = {name: box.value for name, box in self._boxes.items()}
        return ReadOptions(**chosen, transpose=self._transpose.isChecked(), y_file=self._y_file)

    def follow(self, reading: Reading) -> None:
        """Show only the boxes that apply."""
        workbook = bool(reading.sheets)
        if workbook:
            self._boxes["sheet"].offer({name: name for name in reading.sheets})
            self._boxes["sheet"].show_value(reading.sheet)
        has_cells = not reading.groups or self._y_file is not None  # named arrays have none
        is_text = has_cells and not workbook
        self._reveal(sheet=workbook, delimiter=is_text, encoding=is_text and not self._pasted)
        self._reveal(header=has_cells, decimal=has_cells, dates=has_cells)

    def _choose_y_file(self, wanted: bool) -> None:
        self._y_file = file_to_open(self, "Outputs") if wanted else None
        self._show_y_file()
        self.changed.emit()

    def _show_y_file(self) -> None:
        self._second_file.setChecked(self._y_file is not None)
        name = quoted(self._y_file.name) if self._y_file else "a second file…"
        self._second_file.setText(f"y is in {name}".replace("&", "&&"))

    def _reveal(self, **applies: bool) -> None:
        for name, shown in applies.items():
            reveal({self._boxes[name]: shown, self._captions[name]: shown})
