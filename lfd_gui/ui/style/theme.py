"""Colours and sizes. One colour means one thing everywhere; the hues are Okabe and Ito's."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

Role = Literal[
    "data", "test", "optimum", "step", "positive", "negative", "rival", "other", "selection",
    "text", "muted", "grid", "border", "paper", "window", "warning", "error", "validation",
]  # fmt: skip

# (light, dark)
_COLOURS: dict[Role, tuple[str, str]] = {
    "data": ("#3d4854", "#c5cedb"),
    "validation": ("#0c9aa8", "#62dfe0"),
    "test": ("#c98a00", "#f0c33c"),
    "optimum": ("#0072b2", "#56b4e9"),
    "step": ("#d55e00", "#ff8f45"),
    "positive": ("#00906a", "#2fc79b"),
    "negative": ("#b04a90", "#e28fc4"),
    "rival": ("#6b55c4", "#ab9bf5"),
    "other": ("#7a6a3a", "#c2b280"),
    "selection": ("#11161c", "#ffffff"),
    "text": ("#1c232b", "#e4e8ee"),
    "muted": ("#66717e", "#97a2b0"),
    "grid": ("#eceff3", "#252b34"),
    "border": ("#ccd3db", "#3c4552"),
    "paper": ("#ffffff", "#181c22"),
    "window": ("#f3f5f8", "#21262e"),
    "warning": ("#8a5a00", "#f0c33c"),
    "error": ("#b3261e", "#ff8a80"),
}
WEIGHT_COLOURS: dict[str, Role] = {"optimum": "optimum", "step": "step", "pocket": "rival"}
# For any number of curves that mean nothing but "another one".
SERIES: tuple[Role, ...] = ("rival", "positive", "negative", "other", "test", "muted")
# By a category's level. One with more levels than colours is not coloured.
LEVEL_COLOURS: tuple[Role, ...] = (
    "positive", "negative", "rival", "muted", "test", "validation", "other", "optimum",
)  # fmt: skip
# By the place of a class. Past ten they come round again.
CLASS_COLOURS: tuple[Role, ...] = (
    "positive", "negative", "test", "rival", "validation", "other", "step", "optimum", "data",
    "error",
)  # fmt: skip
# By a kept run's slot. Those that are hardest to tell from the present run's orange come last.
RUN_COLOURS: tuple[Role, ...] = ("positive", "negative", "rival", "validation", "other", "test")


@dataclass(frozen=True)
class Theme:
    dark: bool = False
    presentation: bool = False

    def colour(self, role: Role, alpha: float = 1.0) -> QColor:
        return QColor(_colour(role, self.dark, alpha))

    @property
    def scale(self) -> float:
        """What lines and points are multiplied by."""
        return 1.6 if self.presentation else 1.0

    def apply(self) -> None:
        font = QFont(_system_font())
        font.setPointSizeF(font.pointSizeF() * (1.35 if self.presentation else 1))
        QApplication.setFont(font)
        QApplication.setPalette(palette := self._palette())
        if self.dark:  # Fusion outlines a box in a shade that is lost on a dark window
            palette.setColor(QPalette.ColorRole.Base, self.colour("border").lighter(125))
        QApplication.setPalette(palette, "QCheckBox")  # type: ignore[arg-type]
        # Views measure the type as they redraw, so it must have reached them by then.
        for change in (
            QEvent.Type.ApplicationFontChange,
            QEvent.Type.ApplicationPaletteChange,
        ):
            QApplication.sendPostedEvents(None, change)
        for widget in QApplication.allWidgets():
            if sheet := widget.styleSheet():  # it keeps the colours and type it was set with
                widget.setStyleSheet(sheet)

    def _palette(self) -> QPalette:
        palette = QPalette(self.colour("window"), self.colour("window"))
        part = QPalette.ColorRole
        texts = (part.WindowText, part.Text, part.ButtonText, part.ToolTipText)
        roles: dict[Role, tuple[QPalette.ColorRole, ...]] = {
            "text": texts,
            "paper": (part.Base, part.ToolTipBase, part.HighlightedText),
            "window": (part.AlternateBase,),
            "optimum": (part.Highlight, part.Link, part.Accent),
            "muted": (part.PlaceholderText,),
            "border": (part.Mid,),
        }
        for role, parts in roles.items():
            for each in parts:
                palette.setColor(each, self.colour(role))
        palette.setColor(part.Button, QColor("#323a46" if self.dark else "#fbfcfd"))
        for each in texts:
            palette.setColor(QPalette.ColorGroup.Disabled, each, self.colour("muted", 0.6))
        return palette


@lru_cache(maxsize=256)
def _colour(role: Role, dark: bool, alpha: float) -> QColor:
    colour = QColor(_COLOURS[role][dark])
    colour.setAlphaF(alpha)
    return colour


@cache
def _system_font() -> QFont:
    return QApplication.font()
