"""The one dialog for everything that leaves the window."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from lfd_gui.files.export import FORMATS
from lfd_gui.ui.files import dialogs, exports, output
from lfd_gui.ui.files.picture_form import PictureForm
from lfd_gui.ui.plot.enlarger import Enlarger
from lfd_gui.ui.plot.pictures import Picture, as_bytes
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.widgets.controls import Chooser, Segments, button
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import Form, boxed, column, ems, row
from lfd_gui.ui.widgets.texts import label

_FILM = "gif"
_HINTS = {
    "json": "The weights, with the basis, scaling and conventions needed to predict.",
    "csv": "A row for each term, with every digit.",
    "npz": "The same as the JSON model, for numpy.load.",
    "py": "A predict(x) that needs only numpy.",
    "tex": "The equation of h, for a report.",
    "html": "One page with the data’s source, the model, its figures and plots, and Compare.",
    "data": "The whole table, with validation and test rows marked.",
    "predictions": "The rows in use, each with its prediction.",
    "path": "The cost and the weights at each step of the run.",
    "clipboard": "A row for each term, with tabs, to paste as cells.",
    _FILM: "The canvas, the weights, the cost curve and the contours, from start to end.",
}
_PICTURE_HINT = "Laid out afresh at this size, in the window’s theme."
_KINDS = {
    "png": ("PNG", "Pixels, two for each on the screen"),
    "svg": ("SVG", "Shapes, for the web and for drawing programs"),
    "pdf": ("PDF", "Shapes, for LaTeX"),
}


def offer_exports(window: QWidget, store: Store, first: Picture | None = None) -> None:
    """Open the dialog, at the picture `first` if there is one."""
    if store.player.playing:
        store.player.play(False)  # so that θᵏ is the one on the screen
    dialogs.present(_ExportDialog(window, store, first))


@guarded
class _ExportDialog(QDialog):
    def __init__(self, window: QWidget, store: Store, first: Picture | None) -> None:
        super().__init__(window)
        self._window = window
        self._store = store
        self._pictures = _pictures_in(window)
        self.setObjectName("export-dialog")
        self.setWindowTitle("Export")
        self._form = form = Form()
        self._what = form.add("What", Chooser("export-what", "What to save or copy"))
        self._what.setMaxVisibleItems(20)
        tip = "The optimum, or the weights at the step where the player stands"
        self._which = form.add("Weights", Chooser("export-which", tip))
        self._kind = form.add("Format", Segments("export-as", _KINDS))
        self._kind.show_value("png")
        self._look = PictureForm(form)
        self._hint = label(wrap=True)
        self._hint.setObjectName("export-hint")
        self._copier = button("Copy", "export-copy", "Put it on the clipboard", self._copy)
        save = dialogs.default_button("Save…", "export-save", "Write it to a file", self._save)
        cancel = button("Cancel", "export-cancel", "Export nothing", self.reject)
        choices = boxed(column(form, self._hint, None))
        choices.setMinimumSize(ems(self, 24), ems(self, 7))
        buttons = row(None, cancel, self._copier, save)
        layout = column(row(choices, self._look.preview), buttons, margin=12)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self._what.chosen.connect(self._show_choice)
        self._kind.chosen.connect(self._show_choice)
        store.changed.connect(self._follow)
        self._follow(Topic.RESULT)
        for name, picture in self._pictures.items():
            if picture is first:
                self._what.show_value(name)
                self._show_choice()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Stay in the middle as the preview comes and goes, or it could run off the screen."""
        super().resizeEvent(event)
        if self.isVisible():
            self.move(self._window.geometry().center() - self.rect().center())

    def _follow(self, topic: Topic) -> None:
        if not topic & Topic.RESULT:
            return
        result = self._store.whole_result
        chosen = self._what.value
        keys = ["data"] if result.error else [k for k in FORMATS if k != "path" or result.run]
        if result.document.surface:
            keys = ["path"] if result.run else []  # the others are of a fit, or of its data
        choices = {key: FORMATS[key].title for key in keys}
        choices |= {name: name for name in self._pictures}
        choices |= {_FILM: "The run as an animated GIF"} if result.run else {}
        self._what.offer(choices)
        self._what.show_value(chosen)
        self._which.offer({each: each.title for each in exports.weights_on_offer(self._store)})
        self._show_choice()

    def _show_choice(self) -> None:
        key = self._what.value
        picture = key in self._pictures
        self._form.reveal(self._which, key in FORMATS and key not in exports.WITHOUT_WEIGHTS)
        self._form.reveal(self._kind, picture)
        self._look.offer(self._pictures.get(key))
        self._hint.setText(_HINTS.get(key, _PICTURE_HINT if picture else ""))
        text = key in FORMATS and FORMATS[key].is_text
        self._copier.setEnabled(self._kind.value != "pdf" if picture else text)

    def _copy(self) -> None:
        key = self._what.value
        store = self._store
        self.accept()
        if key in FORMATS:
            exports.copy_export(store, key, self._which.value)
        elif self._kind.value == "svg":
            output.copy_text(store, as_bytes(self._look.picture, "svg").decode, "the SVG text")
        else:
            exports.copy_picture(self._look.picture)

    def _save(self) -> None:
        key = self._what.value
        window = self._window
        store = self._store
        self.accept()
        if key in FORMATS:
            exports.save_export(window, store, key, self._which.value)
        elif key == _FILM:
            from lfd_gui.ui.files.film import save_film

            if enlarger := window.findChild(Enlarger):
                enlarger.come_back()  # the film is of all the views
            save_film(window, store)
        else:
            exports.save_picture(self._look.picture, self._kind.value or "png")


def _pictures_in(window: QWidget) -> dict[str, Picture]:
    """Those on the screen, from the top left, by a name to list them under."""
    found: dict[str, Picture] = {}
    shown = [widget for widget in window.findChildren(QWidget) if widget.isVisible()]
    corners = {widget: widget.mapTo(window, widget.rect().topLeft()) for widget in shown}
    for widget in sorted(shown, key=lambda each: (corners[each].y(), corners[each].x())):
        if isinstance(widget, Picture):
            name = f"Picture: {widget.objectName().replace('-', ' ') or widget.title}"
            found[f"{name} {len(found) + 1}" if name in found else name] = widget
    return found
