"""The menu of examples, with the size and the noise of the generated ones."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QWidget, QWidgetAction

from lfd_gui.document.examples import EXAMPLES, example
from lfd_gui.document.notices import Notice
from lfd_gui.ui.controls import NumberBox
from lfd_gui.ui.layouts import Form, boxed
from lfd_gui.ui.store import Store
from lfd_gui.ui.work import Work


class ExamplesMenu(QMenu):
    """`replace` takes up new work, once the user agrees to leave the old."""

    def __init__(self, store: Store, replace: Callable[[Work], object], parent: QWidget) -> None:
        super().__init__("&Examples", parent)
        self._store, self._replace, self._lane = store, replace, store.lane("Making the example")
        self.setObjectName("examples-menu")
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        if not self.isEmpty():
            return
        for classes, title in ((False, "Curves"), (True, "Classes")):
            self.addSection(title)
            for name, each in EXAMPLES.items():
                if each.classes == classes:
                    action = self.addAction(each.title)
                    action.setObjectName(f"example-{name}")
                    action.triggered.connect(lambda _=False, name=name: self._open(name))
        self.addSection("Generate with")
        form = Form()
        form.setContentsMargins(12, 4, 12, 6)
        tip = "The standard deviation of y; for classes, the share of labels flipped"
        self._boxes = {
            "size": form.add("Points", NumberBox("example-size", "How many points", True, "auto")),
            "noise": form.add("Noise", NumberBox("example-noise", tip, blank="auto")),
            "seed": form.add(
                "Seed", NumberBox("example-seed", "Another seed, another sample", True, "0")
            ),
        }
        for box in self._boxes.values():
            box.entered.connect(box.show_value)
            box.refused.connect(lambda text: self._store.tell(Notice(text, "error")))
        fields = QWidgetAction(self)
        fields.setDefaultWidget(boxed(form))
        self.addAction(fields)

    def _open(self, name: str) -> None:
        for box in self._boxes.values():
            box.editingFinished.emit()
        options = {key: box.value for key, box in self._boxes.items() if box.value is not None}
        self._lane.submit(
            lambda: example(name, **options),  # type: ignore[arg-type]
            lambda document: self._replace(Work(document, example=True)),
        )
