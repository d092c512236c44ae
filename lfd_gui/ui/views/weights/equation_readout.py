"""An equation in a few lines, which is cut short only between its terms."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from lfd_gui.results.equation import Equation
from lfd_gui.ui.style.theme import Role, Theme
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.texts import Readout

_MOST_LINES = 3
_MORE = "+ …"


@guarded
class EquationReadout(Readout):
    """The tooltip has the terms that there is no room for."""

    def __init__(self) -> None:
        super().__init__("equation", _MOST_LINES)
        self._equation = Equation([])
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)

    def show_equation(self, equation: Equation, theme: Theme, role: Role) -> None:
        self._equation = equation
        self.show_text(" ".join(equation.pieces), theme, role, equation.key)

    def take_lines(self, count: int) -> None:
        self._lines = min(max(count, 1), _MOST_LINES)
        self.updateGeometry()

    @property
    def lines(self) -> list[str]:
        """What is painted."""
        pieces = self._equation.pieces
        if " ".join(pieces) != self.text:  # a sentence stands in for the equation
            pieces = self.text.split()
        if lines := self._wrapped(pieces):
            return lines
        more = _MORE if self.text.startswith("h(x)") else "…"
        lines = ["…"]
        for count in range(1, len(pieces)):
            if not (longer := self._wrapped([*pieces[:count], more])):
                break
            lines = longer
        return lines

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().lineSpacing() + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self._colour or self.palette().text().color())
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, "\n".join(self.lines))

    def _wrapped(self, pieces: list[str]) -> list[str] | None:
        """The pieces in lines, or None if they do not fit. One too wide breaks at its spaces."""
        metrics = self.fontMetrics()
        width = self.width()
        room = self.height() // metrics.lineSpacing()

        def fits(text: str) -> bool:
            return metrics.horizontalAdvance(text) <= width

        lines: list[str] = []
        for piece in pieces:
            if lines and fits(f"{lines[-1]} {piece}"):
                lines[-1] += f" {piece}"
                continue
            for word in [piece] if fits(piece) else piece.split():
                if lines and fits(f"{lines[-1]} {word}"):
                    lines[-1] += f" {word}"
                elif fits(word) and len(lines) < room:
                    lines.append(word)
                else:
                    return None
        return lines
