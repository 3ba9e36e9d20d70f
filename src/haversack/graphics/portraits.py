"""Portraits, which a sheet stores as base64 PNG."""

import base64

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter

from haversack.core.file_errors import ImageTooLargeError, UnreadableImageError
from haversack.core.limits import MAX_IMAGE_PIXELS, MAX_PORTRAIT_SIDE

_MAX_BYTES_PER_PIXEL = 8  # four channels of 16 bits


def encode_png(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def create_portrait(image_data: bytes) -> str:
    """Scale an image down to MAX_PORTRAIT_SIDE, and encode it without metadata."""
    buffer, side = QBuffer(), MAX_PORTRAIT_SIDE
    buffer.setData(QByteArray(image_data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    reader.setAllocationLimit(MAX_IMAGE_PIXELS * _MAX_BYTES_PER_PIXEL // 2**20 + 1)
    size = reader.size()
    if size.width() * size.height() > MAX_IMAGE_PIXELS:
        raise ImageTooLargeError
    if max(size.width(), size.height()) > side:
        reader.setScaledSize(size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull() or max(image.width(), image.height()) > side:
        raise UnreadableImageError
    pixels = image.convertToFormat(QImage.Format.Format_ARGB32)
    stripped = QImage(
        pixels.constBits(), pixels.width(), pixels.height(), pixels.format()
    )  # metadata can hold a location
    return base64.b64encode(encode_png(stripped)).decode()


def decode_square_portrait(portrait: str) -> QImage:
    """Crop to a square near the top, where the face usually is."""
    image = QImage.fromData(base64.b64decode(portrait))
    side = min(image.width(), image.height())
    return image.copy((image.width() - side) // 2, (image.height() - side) // 12, side, side)
