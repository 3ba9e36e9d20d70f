import base64

import pytest
from PySide6.QtGui import QImage

from haversack.core.file_errors import ImageTooLargeError
from haversack.graphics.portraits import create_portrait, encode_png


def test_create_portrait_from_large_photo_scales_it_and_strips_metadata(qapp):
    photo = QImage(2000, 1000, QImage.Format.Format_RGB32)
    photo.fill(0)
    photo.setText("Location", "Home")
    portrait = QImage.fromData(base64.b64decode(create_portrait(encode_png(photo))))
    assert (portrait.size().toTuple(), portrait.textKeys()) == ((512, 256), [])


def test_create_portrait_past_pixel_limit_raises_before_decoding(qapp):
    with pytest.raises(ImageTooLargeError):
        create_portrait(b"P5 30000 30000 255 \0")


def test_16_bit_image_within_the_pixel_limit_is_accepted(qapp):
    image = QImage(6000, 6000, QImage.Format.Format_RGBA64)  # 288 MB, over Qt's default allocation limit
    image.fill(0)
    assert create_portrait(encode_png(image))
