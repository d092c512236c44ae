"""The class in hand, which new points get and whose weights the plots show; and a way to more."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QToolButton, QWidget

from lfd_gui.document import edits
from lfd_gui.document.labels import class_names
from lfd_gui.ui.plot.scatter import CLASS_SHAPES, class_style
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.controls import TAB_ONLY, Chooser, Segments
from lfd_gui.ui.widgets.layouts import reveal, row
from lfd_gui.ui.widgets.texts import describe

_KEYS = "1234567890"
_BUTTONS = ("positive", "negative", "3", "4")  # more classes than these go in a list
_LETTERS = {2: 10, 3: 4, 4: 2}  # of each name, by the number of classes
_NARROW = "QToolButton { padding: 3px 0 }"


class ClassButtons(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        tip = "New points are in this class ({}); hold Shift for the next"
        options = {name: ("", tip.format(key)) for name, key in zip(_BUTTONS, _KEYS, strict=False)}
        self._classes = Segments("class", options)
        self._classes.chosen.connect(lambda name: store.show(output=_BUTTONS.index(name)))
        self._list = Chooser("class-list", tip.format("the number keys choose it"))
        self._list.setMinimumContentsLength(5)
        self._list.chosen.connect(lambda place: store.show(output=place))
        self._keys = [
            QShortcut(QKeySequence(key), self, partial(store.show, output=place))
            for place, key in enumerate(_KEYS)
        ]
        self._more = describe(QToolButton(), "add-class", "Add a class")
        self._more.setText("+")
        self._more.setAutoRaise(True)
        self._more.setFocusPolicy(TAB_ONLY)
        self._more.clicked.connect(self._add)
        self.setLayout(row(self._classes, self._list, self._more, spacing=0))
        reveal(dict.fromkeys((*self._classes.buttons.values(), self._list), False))

    def refresh(self) -> None:
        store = self._store
        names = class_names(store.document.data)
        count = len(names)
        is_listed = count > len(_BUTTONS)
        shapes = [CLASS_SHAPES[class_style(place)[1]] for place in range(count)]
        buttons = list(self._classes.buttons.values())
        reveal({each: place < count and not is_listed for place, each in enumerate(buttons)})
        reveal({self._list: is_listed, self._more: count < len(_KEYS)})
        for place, key in enumerate(self._keys):  # in a lesson, they answer its questions
            key.setEnabled(place < count and not store.workspace.lesson_step)
        in_hand = store.view_state.output % count
        if is_listed:
            self._list.offer({place: f"{shapes[place]} {name}" for place, name in enumerate(names)})
            self._list.show_value(in_hand)
            return
        self._classes.show_value(_BUTTONS[in_hand])
        for button, shape, name in zip(buttons, shapes, names, strict=False):
            button.setText(f"{shape} {name[: _LETTERS[count]]}".replace("&", "&&"))
            if button.styleSheet() != (style := _NARROW if count > 2 else ""):
                button.setStyleSheet(style)

    def _add(self) -> None:
        store = self._store

        def take_it() -> None:
            store.show(output=len(class_names(store.document.data)) - 1)

        store.edit_table(edits.add_class, then=take_it)
