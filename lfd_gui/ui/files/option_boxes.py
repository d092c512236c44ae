"""A box for each reading option."""

from dataclasses import asdict
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from lfd_gui.document.reading import Reading, ReadOptions
from lfd_gui.document.reading.dates import ORDERS
from lfd_gui.ui.widgets.controls import Chooser
from lfd_gui.ui.widgets.layouts import reveal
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

    def __init__(self, options: ReadOptions, pasted: bool) -> None:
        super().__init__()
        self._pasted = pasted
        self._boxes: dict[str, Chooser] = {}
        self._captions: dict[str, QWidget] = {}
        grid, given = QGridLayout(self), asdict(options)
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
        self._reveal(sheet=options.sheet is not None, encoding=not pasted)

    @property
    def options(self) -> ReadOptions:
        return ReadOptions(**{name: box.value for name, box in self._boxes.items()})

    def follow(self, reading: Reading) -> None:
        """Show only the boxes that apply."""
        workbook = bool(reading.sheets)
        if workbook:
            self._boxes["sheet"].offer({name: name for name in reading.sheets})
            self._boxes["sheet"].show_value(reading.sheet)
        self._reveal(
            sheet=workbook, delimiter=not workbook, encoding=not (workbook or self._pasted)
        )

    def _reveal(self, **applies: bool) -> None:
        for name, shown in applies.items():
            reveal({self._boxes[name]: shown, self._captions[name]: shown})
