"""The part of the Export dialog that sets a picture's captions and size, beside its preview."""

from typing import cast

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QSpinBox, QWidget

from lfd_gui.ui.plot.pictures import PNG_SCALE, Picture, as_image, centimetres
from lfd_gui.ui.plot.restyled import Restyled, captions_of
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import Form, boxed, ems, row
from lfd_gui.ui.widgets.texts import describe, label

_SMALLEST = QSize(200, 140)
_LARGEST = 3000


@guarded
class _Proof(QWidget):
    """The picture as the file will hold it, shrunk if it is too large to show."""

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        describe(self, "export-preview", "What will be saved or copied")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(ems(self, 32), ems(self, 20))

    def show_picture(self, picture: Picture) -> None:
        self.image = as_image(picture)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image.isNull():
            return
        room = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        size = self.image.deviceIndependentSize()
        size = size.scaled(size.boundedTo(room.size()), Qt.AspectRatioMode.KeepAspectRatio)
        place = QRectF(room.topLeft(), QSizeF(size))
        place.moveCenter(room.center())
        ratio = self.devicePixelRatioF()
        smooth = Qt.TransformationMode.SmoothTransformation
        with QPainter(self) as painter:
            painter.fillRect(place.adjusted(-1, -1, 1, 1), self.palette().mid())
            painter.drawImage(place, self.image.scaled((size * ratio).toSize(), mode=smooth))


class PictureForm:
    """Adds its rows to `form`. `preview` follows what is typed in them."""

    def __init__(self, form: Form) -> None:
        self.preview = _Proof()
        self._form = form
        self._original: Picture | None = None
        self._captions: dict[str, QLineEdit] = {}
        self._redraw = QTimer(self.preview, singleShot=True, interval=0)
        self._redraw.timeout.connect(self._show_preview)
        self._width = self._side("width")
        self._height = self._side("height")
        self._size = form.add("Size", boxed(row(self._width, label("×"), self._height, None)))
        self._measures = form.add(" ", label())
        self._measures.setObjectName("export-measures")

    @property
    def picture(self) -> Restyled:
        assert self._original is not None
        captions = {name: box.text() for name, box in self._captions.items()}
        return Restyled(self._original, QSize(self._width.value(), self._height.value()), captions)

    def offer(self, original: Picture | None) -> None:
        """Start from the picture as it is on the screen. With None, hide."""
        if original is not self._original:
            self._original = original
            for box in self._captions.values():
                self._form.removeRow(box)
            self._captions = {}
            if original:
                self._start_from(original)
        for part in (self._size, self._measures):
            self._form.reveal(part, original is not None)
        self.preview.setVisible(original is not None)
        self._redraw.start()

    def _start_from(self, original: Picture) -> None:
        least = _SMALLEST.expandedTo(cast(QWidget, original).minimumSize())
        self._width.setRange(least.width(), max(_LARGEST, original.width()))
        self._height.setRange(least.height(), max(_LARGEST, original.height()))
        self._width.setValue(original.width())
        self._height.setValue(original.height())
        above: QWidget = self._height
        for name, text in captions_of(original).items():
            box = QLineEdit(text, placeholderText="none", cursorPosition=0)
            describe(box, f"export-{name.lower().replace(' ', '-')}", "Empty it to leave it out")
            box.textEdited.connect(lambda: self._redraw.start())
            self._captions[name] = self._form.add(name, box)
            QWidget.setTabOrder(above, box)
            above = box

    def _side(self, name: str) -> QSpinBox:
        box = QSpinBox(suffix=" px", singleStep=20)
        box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
        box.valueChanged.connect(lambda: self._redraw.start())
        tip = f"The {name} of the picture. The type and the marks keep their size."
        return describe(box, f"export-{name}", tip)

    def _show_preview(self) -> None:
        if not self._original:
            return
        picture = self.picture
        self.preview.show_picture(picture)
        width, height = picture.width(), picture.height()
        self._measures.setText(
            f"{centimetres(width):.1f} × {centimetres(height):.1f} cm as SVG or PDF\n"
            f"{PNG_SCALE * width} × {PNG_SCALE * height} pixels as PNG"
        )
