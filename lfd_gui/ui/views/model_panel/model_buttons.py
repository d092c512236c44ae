"""The models by name: a button for each of the best known, and a menu of the rest."""

from typing import cast

from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QMenu, QToolButton, QVBoxLayout

from lfd_gui.model.catalogue.models import WITH_A_BUTTON, named_models
from lfd_gui.model.data.tasks import Task
from lfd_gui.ui.widgets.controls import Segments, give_menu
from lfd_gui.ui.widgets.texts import tooltip

_MORE = "more"
_ROOM = 29  # characters in a line of the panel
_PADDING = 12


class ModelButtons(Segments):
    """`chosen` carries the name of a model, whether from a button or from the menu."""

    def __init__(self, task: Task) -> None:
        self._models = named_models(task)
        options = {
            name: (m.title, m.tip) for name, m in self._models.items() if name in WITH_A_BUTTON
        }
        others = {name: m for name, m in self._models.items() if name not in options}
        if others:
            options[_MORE] = "More ▾", "Other models"
        super().__init__("method", options)
        self.setStyleSheet(self.styleSheet() + _NARROW)
        self._lines: list[list[QAbstractButton]] = []
        self._layouts = [QHBoxLayout() for _ in self.buttons]
        stack = QVBoxLayout()
        for line in self._layouts:
            stack.addLayout(line)
        cast(QHBoxLayout, self.layout()).addLayout(stack, stretch=1)
        if others:
            menu = QMenu(self, toolTipsVisible=True)
            for name, model in others.items():
                action = menu.addAction(model.title)
                action.setObjectName(f"model-{name}")
                action.setToolTip(tooltip(model.tip))
                action.triggered.connect(lambda _=False, name=name: self.chosen.emit(name))
            button = self.buttons[_MORE]
            assert isinstance(button, QToolButton)
            give_menu(button, menu)

    def show_value(self, value: str) -> None:
        """A model from the menu puts its name on the menu's button."""
        if value not in self._models:
            return
        in_menu = value not in self.buttons
        if _MORE in self.buttons:
            self.buttons[_MORE].setText(f"{self._models[value].title if in_menu else 'More'} ▾")
        super().show_value(_MORE if in_menu else value)
        self._wrap()

    def _wrap(self) -> None:
        """Buttons that do not fit beside the others go on a second line."""
        lines: list[list[QAbstractButton]] = [[]]
        used = 0
        for button in self.buttons.values():
            width = self.fontMetrics().horizontalAdvance(button.text()) + _PADDING
            if used + width > _ROOM * self.fontMetrics().averageCharWidth():
                lines.append([])
                used = 0
            lines[-1].append(button)
            used += width
        if lines != self._lines:
            self._lines = lines
            for layout, line in zip(self._layouts, lines, strict=False):
                for button in line:
                    layout.addWidget(button, stretch=1)


_NARROW = "QToolButton { padding: 3px 0 } QToolButton::menu-indicator { width: 0; image: none }"
