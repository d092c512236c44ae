"""The class in hand, which new points get and whose weights the plots show; and a way to more."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QToolButton, QWidget

from lfd_gui.document import edits
from lfd_gui.document.labels import class_names
from lfd_gui.ui.plot.scatter import CLASS_SHAPES
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.controls import TAB_ONLY, Segments
from lfd_gui.ui.widgets.layouts import reveal, row
from lfd_gui.ui.widgets.texts import describe

_KEYS = "1234567890"
_NAMES = ("positive", "negative", *map(str, range(3, len(_KEYS) + 1)))
_LETTERS = {2: 10, 3: 4, 4: 2}  # of each name, by the number of classes
_NARROW = "QToolButton { padding: 3px 0 }"


class ClassButtons(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        tips = (f"New points are in this class ({key}); hold Shift for the next" for key in _KEYS)
        options = zip(CLASS_SHAPES.values(), tips, strict=True)
        self._classes = Segments("class", dict(zip(_NAMES, options, strict=True)))
        self._classes.chosen.connect(lambda name: store.show(output=_NAMES.index(name)))
        reveal(dict.fromkeys(self._classes.buttons.values(), False))
        self._keys = [
            QShortcut(QKeySequence(key), button, partial(store.show, output=place))
            for place, (key, button) in enumerate(
                zip(_KEYS, self._classes.buttons.values(), strict=True)
            )
        ]
        self._more = describe(QToolButton(), "add-class", "Add a class")
        self._more.setText("+")
        self._more.setAutoRaise(True)
        self._more.setFocusPolicy(TAB_ONLY)
        self._more.clicked.connect(self._add)
        self.setLayout(row(self._classes, self._more, spacing=0))

    def refresh(self) -> None:
        store = self._store
        names = class_names(store.document.data)[: len(_NAMES)]
        buttons = list(self._classes.buttons.values())
        reveal({button: place < len(names) for place, button in enumerate(buttons)})
        reveal({self._more: len(names) < len(_NAMES)})
        for button, shape, name in zip(buttons, CLASS_SHAPES.values(), names, strict=False):
            text = f"{shape} {name[: _LETTERS.get(len(names), 0)]}".rstrip()
            button.setText(text.replace("&", "&&"))
            if button.styleSheet() != (style := _NARROW if len(names) > 2 else ""):
                button.setStyleSheet(style)
        self._classes.show_value(_NAMES[store.view_state.output % len(names)])
        for key in self._keys:  # in a lesson, the number keys answer its questions
            key.setEnabled(not store.workspace.lesson_step)

    def _add(self) -> None:
        store = self._store

        def take_it() -> None:
            store.show(output=len(class_names(store.document.data)) - 1)

        store.edit_table(edits.add_class, then=take_it)
