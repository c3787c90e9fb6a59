"""Opens picture files and uploads: upright, bounded in size, or with a clear error."""

import io
import struct
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image

from vision.scenes.observations import Frame

SUFFIXES = frozenset({".bmp", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"})
MAX_PIXELS = 64_000_000
MAX_DECODED_PIXELS = 24_000_000
"""Only JPEG can be shrunk while it is decoded, so other formats get a lower limit."""
LONGEST_SIDE = 2600

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
_HEIF_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif")
_DAMAGED = (OSError, ValueError, SyntaxError, TypeError, LookupError, ArithmeticError, struct.error)
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF orientation. Pillow's own function also rewrites the tags, and fails on a phone's odd ones."""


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
            warnings.simplefilter("ignore")  # Pillow's remarks on sizes and tags
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            width, height = image.size
            if width * height > (MAX_PIXELS if image.format in ("JPEG", "MPO") else MAX_DECODED_PIXELS):
                raise PictureError("too_large")
            shrink = min(1.0, longest / max(width, height))
            # A quarter of slack lets a 48 MP photo be decoded at a quarter of its width.
            image.draft("RGB", (max(1, int(width * shrink * 0.75)), max(1, int(height * shrink * 0.75))))
            image.load()
            frame: Frame = cv2.cvtColor(np.asarray(_as_shown(image)), cv2.COLOR_RGB2BGR)
    except PictureError:
        raise
    except Image.DecompressionBombError as error:
        raise PictureError("too_large") from error
    except _DAMAGED as error:
        raise PictureError("not_a_picture") from error
    frame = shrunk(frame, longest)
    return Picture(frame, max(width, height) / max(frame.shape[:2]))


def _as_shown(image: Image.Image) -> Image.Image:
    """Upright, in 8-bit RGB, and on white where it is transparent."""
    turn = None
    with suppress(*_DAMAGED):
        turn = _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image if image.mode == "RGB" else image.convert("RGB")
    return image if turn is None else image.transpose(turn)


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
