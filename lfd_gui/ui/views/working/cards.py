"""Figures side by side, each over a sentence on what it means."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from lfd_gui.ui.plot.paper import WRAPPED, PaintedWidget, fitting, resized, wrapped_height
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.theme import Role

_MARGIN = 12


class Card(NamedTuple):
    """One figure with its title and a sentence, in CS229's symbols."""

    title: str
    figure: str
    sentence: str
    colour: Role = "text"


class Cards(PaintedWidget):
    def __init__(self, store: Store, name: str, tip: str) -> None:
        super().__init__(store, name, tip)
        self.cards: list[Card] = []

    def show_cards(self, cards: list[Card]) -> None:
        notation = self.store.notation
        self.cards = [
            Card(notation(c.title), c.figure, notation(c.sentence), c.colour) for c in cards
        ]
        self.setAccessibleDescription(" ".join(f"{t}: {f}. {s}" for t, f, s, _ in self.cards))
        self.update()

    def draw(self, painter: QPainter, vector: bool) -> None:
        theme = self.store.theme
        line = self.fontMetrics().height()
        share = self.width() / max(1, len(self.cards))
        heading = 3.5 * line
        width, height = share - 2 * _MARGIN, self.height() - heading - 8
        prose = fitting(self, [card.sentence for card in self.cards], width, height)
        tallest = max((wrapped_height(prose, c.sentence, width) for c in self.cards), default=0)
        top = 4 + max(0, height - tallest) / 2
        for index, card in enumerate(self.cards):
            left = index * share + _MARGIN
            if index:
                divider = QRectF(round(index * share), _MARGIN, 1, self.height() - 2 * _MARGIN)
                painter.fillRect(divider, theme.colour("border"))
            painter.setFont(resized(self, 1))
            painter.setPen(theme.colour("muted"))
            painter.drawText(QRectF(left, top, width, line), card.title)
            painter.setFont(resized(self, 2))
            painter.setPen(theme.colour(card.colour))
            place = QRectF(left, top + line, width, 2.3 * line)
            painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, card.figure)
            painter.setFont(prose)
            painter.setPen(theme.colour("text"))
            painter.drawText(QRectF(left, top + heading, width, height), WRAPPED, card.sentence)
