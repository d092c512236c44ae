"""The menu of examples, and the dialog that sets the size and the noise of a generated one."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from PySide6.QtWidgets import QDialog, QMenu, QWidget

from lfd_gui.document.surfaces import SURFACES, surface_document
from lfd_gui.files.examples import EXAMPLES, Generated, example
from lfd_gui.model.data.tasks import CURVE, TWO_CLASSES
from lfd_gui.ui.files.dialogs import default_button
from lfd_gui.ui.state.course import in_chosen_course
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.state.workspace import Workspace
from lfd_gui.ui.widgets.controls import Chooser, NumberBox, button
from lfd_gui.ui.widgets.layouts import Form, column, ems, row
from lfd_gui.ui.widgets.texts import label


class ExamplesMenu(QMenu):
    """`replace` takes up new work, once the user agrees to leave the old.

    It holds only plain items, since the macOS menu bar cannot work a box inside a menu.
    """

    def __init__(
        self, store: Store, replace: Callable[[Workspace], object], parent: QWidget
    ) -> None:
        super().__init__("&Examples", parent)
        self._window = parent
        self._replace = replace
        self._jobs = store.job_queue("Making the example")
        self.setObjectName("examples-menu")
        self._surfaces = QMenu("&Surfaces", self)
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        if not self.isEmpty():
            return
        for task, title in ((CURVE, "Curves"), (TWO_CLASSES, "Classes")):
            self.addSection(title)
            for name, each in EXAMPLES.items():
                if each.task.name == task.name:
                    action = self.addAction(each.title)
                    action.setObjectName(f"example-{name}")
                    action.triggered.connect(lambda _=False, name=name: self._open(name))
        self.addSeparator()
        self.addMenu(self._surfaces)
        for name, surface in SURFACES.items():
            action = self._surfaces.addAction(surface.title)
            action.setObjectName(f"example-{name}")
            action.triggered.connect(lambda _=False, name=name: self._open_surface(name))
        self.addSeparator()
        generate = self.addAction("&Choose Points, Noise and Seed…")
        generate.setObjectName("generate-action")
        generate.triggered.connect(lambda: self._dialog.open())

    @cached_property
    def _dialog(self) -> QDialog:
        """Kept, so that it opens with the values last used."""
        return _GenerateDialog(self._window, self._open)

    def _open_surface(self, name: str) -> None:
        self._replace(Workspace(surface_document(name), example=True))

    def _open(self, name: str, **options: Any) -> None:
        self._jobs.submit(
            lambda: example(name, **options),
            lambda document: self._replace(Workspace(in_chosen_course(document), example=True)),
        )


class _GenerateDialog(QDialog):
    def __init__(self, window: QWidget, open_example: Callable[..., None]) -> None:
        super().__init__(window)
        self._open_example = open_example
        self._has_new_mistake = False
        self.setObjectName("generate-dialog")
        self.setWindowTitle("Generate an Example")
        self.setMinimumWidth(ems(self, 20))

        titles = {
            name: each.title for name, each in EXAMPLES.items() if isinstance(each, Generated)
        }
        noise = "The standard deviation of y; for classes, the share of labels flipped"
        seed = "Another seed, another sample"
        form = Form()
        self._kind = form.add("Example", Chooser("example-kind", "What to generate", titles))
        self._boxes = {
            "size": form.add("Points", NumberBox("example-size", "How many points", True, "auto")),
            "noise": form.add("Noise", NumberBox("example-noise", noise, blank="auto")),
            "seed": form.add("Seed", NumberBox("example-seed", seed, True, "0")),
        }
        self._mistake = label(wrap=True)
        self._mistake.setObjectName("example-mistake")
        for box in self._boxes.values():
            box.entered.connect(box.show_value)
            box.entered.connect(lambda: self._point_out(""))
            box.refused.connect(self._point_out)

        cancel = button("Cancel", "example-cancel", "Keep the present data", self.reject)
        generate = default_button("Generate", "example-generate", "Make the data", self._generate)
        self.setLayout(column(form, self._mistake, row(None, cancel, generate), margin=12))

    def _point_out(self, mistake: str) -> None:
        self._mistake.setText(mistake)
        self._has_new_mistake = bool(mistake)

    def _generate(self) -> None:
        for box in self._boxes.values():
            box.editingFinished.emit()
        if self._has_new_mistake:  # stay open, so that it is read
            self._has_new_mistake = False
            return
        self._mistake.clear()
        self.accept()
        options = {key: box.value for key, box in self._boxes.items() if box.value is not None}
        self._open_example(self._kind.value, **options)
