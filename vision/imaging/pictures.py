"""Opens picture files and uploads: upright, bounded in size, or with a clear error."""

import io
import struct
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image, features
from PIL.JpegImagePlugin import JpegImageFile

from vision.scenes.observations import Frame

SUFFIXES = frozenset({".avif", ".bmp", ".jfif", ".jpe", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"})
MAX_PIXELS = 64_000_000
MAX_DECODED_PIXELS = 24_000_000
"""Only JPEG can be shrunk while it is decoded, so other formats get a lower limit."""
LONGEST_SIDE = 2600

_MOST_BYTES = 110_000_000
"""What a decoder may hold at once. It allows a progressive JPEG of 36 megapixels, as phones sample colour."""
_MOST_AVIF_PIXELS = 13_000_000
_HALVED_ABOVE = 14_000_000
"""OpenCV copies what it decodes, so a WebP of more pixels is halved first, at the cost of any transparency."""
_BAND_PIXELS = 1_000_000
_FORMATS = (
    "JPEG",
    "PNG",
    "WEBP",
    "BMP",
    "TIFF",
    *({"AVIF"} if "avif" in features.get_supported_modules() else ()),
)
"""Pillow reads AVIF from version 11.3."""
_START_OF_SCAN, _END_OF_JPEG = b"\xff\xda", b"\xff\xd9"
_HEIF_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif")
_DAMAGED = (
    cv2.error,
    RuntimeError,
    OSError,
    ValueError,
    SyntaxError,
    TypeError,
    LookupError,
    ArithmeticError,
    struct.error,
)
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
    """`code` is `missing`, `heic`, `avif`, `progressive`, `too_large` or `not_a_picture`."""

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
    if data[4:11] in _HEIF_BRANDS and b"avif" not in data[8:32]:
        raise PictureError("heic")
    if data[4:8] == b"ftyp" and b"avif" in data[8:32] and "AVIF" not in _FORMATS:
        raise PictureError("avif")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow's remarks on sizes and tags
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            side = max(image.size)
            _check_size(image)
            frame = _upright(image, data, longest)
    except PictureError:
        raise
    except Image.DecompressionBombError as error:
        raise PictureError("too_large") from error
    except _DAMAGED as error:
        raise PictureError("not_a_picture") from error
    return Picture(frame, side / max(frame.shape[:2]))


def _check_size(image: Image.Image) -> None:
    pixels = image.width * image.height
    if pixels > (MAX_PIXELS if isinstance(image, JpegImageFile) else MAX_DECODED_PIXELS):
        raise PictureError("too_large")
    if isinstance(image, JpegImageFile) and image.info.get("progressive"):
        # Whatever size is asked for, two bytes are kept of every sample until the last scan.
        samples = [across * down for _id, across, down, _table in image.layer]
        if 2 * pixels * sum(samples) > _MOST_BYTES * max(samples):
            raise PictureError("progressive")
    if image.format == "AVIF" and pixels > _MOST_AVIF_PIXELS:
        raise PictureError("avif")


def _upright(image: Image.Image, data: bytes, longest: int) -> Frame:
    if image.format == "WEBP":  # Pillow would hold it four times over
        frame = _decoded_by_opencv(image, data, longest)
    elif isinstance(image, JpegImageFile):
        frame = _shrunk_in_bands(_decoded_jpeg(data, longest), longest)
    else:
        frame = _shrunk_in_bands(image, longest)
    turn = None
    with suppress(*_DAMAGED):
        turn = _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return frame if turn is None else np.array(Image.fromarray(frame).transpose(turn))


def _decoded_jpeg(data: bytes, longest: int) -> Image.Image:
    """Webcams and some apps leave the end marker off. Where more is missing, the decoder fills in grey."""
    ended = _END_OF_JPEG in data[data.rfind(_START_OF_SCAN) :]
    image = Image.open(io.BytesIO(data if ended else data + _END_OF_JPEG), formats=["JPEG"])
    # A quarter of slack lets a 48 MP photo be decoded at a quarter of its width.
    shrink = 0.75 * min(1.0, longest / max(image.size))
    image.draft("RGB", (max(1, int(image.width * shrink)), max(1, int(image.height * shrink))))
    if image.getpixel((-1, -1)) in (128, (128, 128, 128)) and not ended:
        raise PictureError("not_a_picture")
    return image


def _decoded_by_opencv(header: Image.Image, data: bytes, longest: int) -> Frame:
    halved = header.width * header.height > _HALVED_ABOVE
    flags = cv2.IMREAD_REDUCED_COLOR_2 | cv2.IMREAD_IGNORE_ORIENTATION if halved else cv2.IMREAD_UNCHANGED
    whole = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    if whole is None:
        raise PictureError("not_a_picture")
    frame = shrunk(whole, longest)
    del whole
    # This leaves the order of the colours alone.
    return np.array(_in_eight_bits_on_white(Image.fromarray(frame)))


def _shrunk_in_bands(image: Image.Image, longest: int) -> Frame:
    """So that the only copy at full size is the decoder's."""
    image.load()
    factor = min(1.0, longest / max(image.size))
    width, height = (max(1, round(side * factor)) for side in image.size)
    rows = max(1, _BAND_PIXELS * height // (image.width * image.height))
    frame = np.empty((height, width, 3), np.uint8)
    for top in range(0, height, rows):
        band = frame[top : top + rows]
        first, last = (round(row * image.height / height) for row in (top, top + len(band)))
        colours = np.asarray(_in_eight_bits_on_white(image.crop((0, first, image.width, last))))
        band[:] = cv2.resize(colours, (width, len(band)), interpolation=cv2.INTER_AREA)[..., ::-1]
    return frame


def _in_eight_bits_on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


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
