"""Opens picture files and uploads: upright, bounded in size, or with a clear error."""

import io
import warnings
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps

from vision.observations import Frame

SUFFIXES = frozenset({".bmp", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"})
MAX_PIXELS = 64_000_000
MAX_DECODED_PIXELS = 24_000_000
"""Only JPEG can be shrunk while it is decoded, so other formats get a lower limit."""
LONGEST_SIDE = 2600

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
_HEIF_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif")
_SIDEWAYS = (5, 6, 7, 8)


class PictureError(ValueError):
    """`code` is `missing`, `heic`, `too_large` or `not_a_picture`."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True)
class Picture:
    frame: Frame
    scale: float
    """Multiply the frame's coordinates by this to get those of the upright original."""


def decode_picture(data: bytes, longest: int = LONGEST_SIDE) -> Picture:
    """Applies EXIF rotation, and shrinks the picture so that no side exceeds `longest`."""
    if data[4:11] in _HEIF_BRANDS:
        raise PictureError("heic")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
        width, height = image.size
        if width * height > (MAX_PIXELS if image.format in ("JPEG", "MPO") else MAX_DECODED_PIXELS):
            raise PictureError("too_large")
        shrink = min(1.0, longest / max(width, height))
        # A quarter of slack lets a 48 MP photo be decoded at a quarter of its width.
        image.draft("RGB", (max(1, int(width * shrink * 0.75)), max(1, int(height * shrink * 0.75))))
        upright_width = height if image.getexif().get(ExifTags.Base.Orientation) in _SIDEWAYS else width
        ImageOps.exif_transpose(image, in_place=True)
        frame: Frame = cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
    except PictureError:
        raise
    except Image.DecompressionBombError as error:
        raise PictureError("too_large") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise PictureError("not_a_picture") from error
    frame = shrunk(frame, longest)
    return Picture(frame, upright_width / frame.shape[1])


def load_picture(path: Path, longest: int = LONGEST_SIDE) -> Picture:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise PictureError("missing") from error
    return decode_picture(data, longest)


def shrunk(frame: Frame, longest: int) -> Frame:
    """The frame itself if it fits, or else a copy whose longer side is `longest`."""
    height, width = frame.shape[:2]
    factor = longest / max(height, width)
    if factor >= 1:
        return frame
    size = (max(1, round(width * factor)), max(1, round(height * factor)))
    return cv2.resize(frame, size, interpolation=cv2.INTER_AREA)


def to_jpeg(frame: Frame, longest: int = LONGEST_SIDE, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", shrunk(frame, longest), [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def within(frame: Frame, area: tuple[float, float, float, float]) -> Frame:
    """The part of the frame between a left, top, right and bottom that are shares of it."""
    height, width = frame.shape[:2]
    return frame[int(area[1] * height) : int(area[3] * height), int(area[0] * width) : int(area[2] * width)]
