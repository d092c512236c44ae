"""A plot as PNG, SVG or PDF."""

import re
from collections.abc import Callable
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import (
    QGuiApplication,
    QImage,
    QImageWriter,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator

from lfd_gui.ui.state.store import Store

PNG_SCALE = 2
_POINTS_PER_INCH = 72
_CENTIMETRES_PER_INCH = 2.54
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # Qt writes these as they are


@runtime_checkable
class Picture(Protocol):
    """A widget that can paint itself for a file."""

    @property
    def store(self) -> Store: ...
    @property
    def title(self) -> str: ...
    def width(self) -> int: ...
    def height(self) -> int: ...
    def render_to(self, painter: QPainter, vector: bool) -> None: ...


def as_image(picture: Picture) -> QImage:
    image = QImage(_size(picture) * PNG_SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(PNG_SCALE)
    _paint(picture, image, vector=False)
    return image


def _write_png(picture: Picture, buffer: QBuffer) -> None:
    QImageWriter(buffer, b"png").write(as_image(picture))


def _write_svg(picture: Picture, buffer: QBuffer) -> None:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default, Tiny, cannot clip
    generator.setOutputDevice(buffer)
    generator.setResolution(_dots_per_inch())
    generator.setSize(_size(picture))
    generator.setViewBox(QRect(0, 0, picture.width(), picture.height()))
    generator.setTitle(picture.title)
    generator.setDescription("Drawn by lfd-gui")
    _paint(picture, generator, vector=True)


def _write_pdf(picture: Picture, buffer: QBuffer) -> None:
    writer = QPdfWriter(buffer)
    page = QSizeF(_size(picture)) * _POINTS_PER_INCH / _dots_per_inch()
    writer.setResolution(_dots_per_inch())
    writer.setPageSize(
        QPageSize(page, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    writer.setTitle(picture.title)
    writer.setCreator("lfd-gui")
    _paint(picture, writer, vector=True)


WRITERS: dict[str, Callable[[Picture, QBuffer], None]] = {
    "png": _write_png,
    "svg": _write_svg,
    "pdf": _write_pdf,
}


def as_bytes(picture: Picture, kind: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    WRITERS[kind](picture, buffer)
    content = bytes(buffer.data().data())
    if kind == "svg":
        return _NOT_XML.sub(" ", content.decode()).encode()
    return content


def centimetres(pixels: int) -> float:
    """The length on paper of a side of an SVG or a PDF."""
    return pixels / _dots_per_inch() * _CENTIMETRES_PER_INCH


def _paint(picture: Picture, device: QPaintDevice, vector: bool) -> None:
    with QPainter(device) as painter:
        paper = picture.store.theme.colour("paper")
        painter.fillRect(0, 0, picture.width(), picture.height(), paper)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        picture.render_to(painter, vector)


def _size(picture: Picture) -> QSize:
    return QSize(picture.width(), picture.height())


def _dots_per_inch() -> int:
    """The screen's, so that type keeps its size against the marks."""
    return round(QGuiApplication.primaryScreen().logicalDotsPerInch())
