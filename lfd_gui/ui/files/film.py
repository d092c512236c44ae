"""A run as an animated GIF: the player is stepped through it, and a widget grabbed each time."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QProgressDialog, QPushButton, QWidget

from lfd_gui.model.support.progress import report
from lfd_gui.results.notices import Notice
from lfd_gui.ui.files import dialogs, output
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.widgets.texts import describe

MOST_FRAMES = 60
_EXACT_COLOURS = 24
_FILM_MS = 6000
_SLOWEST_FRAME_MS = 500
_LAST_FRAME_MS = 2000


def save_film(window: QWidget, store: Store) -> None:
    """All that is right of the model panel, with the Descent tab in front."""
    title = f"{store.document.title} run"
    views = window.findChild(QWidget, "views")
    if path := dialogs.file_to_write(window, store, "Animated GIF", title, ".gif"):
        tab = store.view_state.tab
        store.show(tab="descent")
        film(views or window, store, path, after=lambda: store.show(tab=tab))


def film(
    widget: QWidget, store: Store, path: Path, after: Callable[[], object] = lambda: None
) -> None:
    """Film any widget through the store's run. Returns at once.

    `after` is called when the player is back where it was; the file is then written on a job queue.
    """
    if not (clock := store.clock):
        store.tell(Notice("There is no run to film. Choose a solver that takes steps.", "error"))
        after()
    elif output.is_free(store):
        _Filming(widget, store, path, _records(clock.last), after).show()
    else:
        after()


def _records(last: int) -> list[int]:
    """Every early step, where most happens, and ever fewer of the later ones."""
    if last < MOST_FRAMES:
        return list(range(last + 1))
    spread = np.geomspace(4, last + 4, MOST_FRAMES) - 4
    return sorted({round(place) for place in spread.tolist()})


class _Filming(QProgressDialog):
    """Modal, so that no edit changes the run under the camera."""

    def __init__(
        self,
        widget: QWidget,
        store: Store,
        path: Path,
        records: list[int],
        after: Callable[[], object],
    ) -> None:
        super().__init__("Filming the run…", "", 0, len(records), widget.window())
        self._widget = widget
        self._store = store
        self._path = path
        self._records = records
        self._after = after
        self._frames: list[QImage] = []
        self._before = store.player.record, store.player.started, store.player.playing
        self.setObjectName("filming")
        self.setWindowTitle("Export")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setCancelButton(describe(QPushButton("Cancel"), "stop-filming", "Write no file"))
        self.canceled.connect(self._abandon)
        self.rejected.connect(self._abandon)
        self._timer = QTimer(self, singleShot=True, interval=1)
        self._timer.timeout.connect(self._shoot)
        self._over = False
        store.player.seek(0)
        self._timer.start()

    def _shoot(self) -> None:
        if self._store.idle:  # or else some view has yet to draw this step
            self._frames.append(_grab(self._widget))
            if len(self._frames) == len(self._records):
                self._stop()
                output.write_file(self._store, self._path, partial(_gif, self._frames), "the run")
                return
            self._store.player.seek(self._records[len(self._frames)])
            self.setValue(len(self._frames))
        if not self._over:
            self._timer.start()

    def _abandon(self) -> None:
        if not self._over:
            self._stop()
            output.mention(self._store, "Filming was cancelled.")

    def _stop(self) -> None:
        self._over = True
        self._timer.stop()
        self.hide()
        self.deleteLater()
        player = self._store.player
        record, started, playing = self._before
        player.seek(record)
        if playing:
            player.play()
        elif not started:
            player.reset()
            self._store.announce(Topic.STEP)
        self._after()


def _grab(widget: QWidget) -> QImage:
    image = widget.grab().toImage()
    if image.size() != widget.size():  # on a dense screen
        image = image.scaled(widget.size(), mode=Qt.TransformationMode.SmoothTransformation)
    return image.convertToFormat(QImage.Format.Format_RGB888)


def _gif(grabbed: list[QImage]) -> bytes:
    """One palette for all frames, so that colours hold still and only changes are stored."""
    size = grabbed[0].width(), grabbed[0].height()

    def picture(image: QImage) -> Image.Image:
        shape = (image.width(), image.height())
        pixels = bytes(image.constBits())
        return Image.frombytes("RGB", shape, pixels, "raw", "RGB", image.bytesPerLine())

    sample = Image.new("RGB", (size[0], 2 * size[1]))
    sample.paste(picture(grabbed[len(grabbed) // 4]))
    sample.paste(picture(grabbed[-1]), (0, size[1]))
    palette = _palette(sample)

    def frames() -> Iterator[Image.Image]:
        for index, image in enumerate(grabbed):
            report(index / len(grabbed))
            yield picture(image).quantize(palette=palette, dither=Image.Dither.NONE)

    each = min(_SLOWEST_FRAME_MS, _FILM_MS // len(grabbed))
    times = [each] * (len(grabbed) - 1) + [_LAST_FRAME_MS]
    stream = io.BytesIO()
    rest = frames()
    next(rest).save(stream, "GIF", save_all=True, append_images=rest, duration=times, loop=0)
    return stream.getvalue()


def _palette(sample: Image.Image) -> Image.Image:
    """The commonest colours as they are, and others to cover the rest. One place stays free,
    for marking the pixels that a frame leaves unchanged."""
    counted = sorted(sample.getcolors(sample.width * sample.height) or [], reverse=True)
    common = np.ravel([colour for _, colour in counted[:_EXACT_COLOURS]]).tolist()
    palette = sample.quantize(255 - _EXACT_COLOURS, Image.Quantize.MAXCOVERAGE)
    palette.putpalette(common + (palette.getpalette() or []))
    return palette
