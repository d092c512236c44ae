"""The models by name: a button for each of the best known, and a menu of the rest."""

from PySide6.QtWidgets import QMenu, QToolButton

from lfd_gui.model.catalogue.models import named_models
from lfd_gui.ui.widgets.controls import Segments
from lfd_gui.ui.widgets.texts import tooltip

_MORE = "more"


class ModelButtons(Segments):
    """`chosen` carries the name of a model, whether from a button or from the menu."""

    def __init__(self, classes: bool) -> None:
        self._models = named_models(classes)
        options = {name: (m.title, m.tip) for name, m in self._models.items() if m.prominent}
        others = {name: m for name, m in self._models.items() if not m.prominent}
        if others:
            options[_MORE] = "More ▾", "Other models"
        super().__init__("method", options)
        self.setStyleSheet(self.styleSheet() + _NARROW)
        if others:
            menu = QMenu(self, toolTipsVisible=True)
            for name, model in others.items():
                action = menu.addAction(model.title)
                action.setObjectName(f"model-{name}")
                action.setToolTip(tooltip(model.tip))
                action.triggered.connect(lambda _=False, name=name: self.chosen.emit(name))
            button = self.buttons[_MORE]
            assert isinstance(button, QToolButton)
            button.setMenu(menu)
            button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def show_value(self, value: str) -> None:
        """A model from the menu puts its name on the menu's button."""
        if value not in self._models:
            return
        in_menu = value not in self.buttons
        if _MORE in self.buttons:
            self.buttons[_MORE].setText(f"{self._models[value].title if in_menu else 'More'} ▾")
        super().show_value(_MORE if in_menu else value)


_NARROW = "QToolButton { padding: 3px 0 } QToolButton::menu-indicator { width: 0; image: none }"
