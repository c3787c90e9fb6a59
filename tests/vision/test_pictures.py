import io

import numpy as np
import pytest
from PIL import Image, features

from vision.imaging import pictures
from vision.imaging.pictures import SUFFIXES, PictureError, decode_picture

IMAGE = Image.merge(
    "RGB", [Image.effect_mandelbrot((240, 180), (-2, -1, 1, 1), steps) for steps in (9, 20, 50)]
)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def refusal(data):
    with pytest.raises(PictureError) as caught:
        decode_picture(data)
    return caught.value.code


def likeness(frame, image):
    return np.abs(frame[..., ::-1].astype(int) - np.asarray(image)).mean()


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_that_lacks_only_its_end_marker_is_whole(progressive):
    whole = saved(IMAGE, "JPEG", progressive=progressive)
    assert np.array_equal(decode_picture(whole[:-2]).frame, decode_picture(whole).frame)


def test_a_jpeg_that_lacks_more_is_damaged():
    whole = saved(IMAGE, "JPEG")
    assert {refusal(whole[: len(whole) * tenths // 10]) for tenths in range(1, 10)} == {"not_a_picture"}


@pytest.mark.skipif("avif" not in features.get_supported_modules(), reason="this Pillow has no AVIF")
def test_avif_is_read_or_else_refused_by_name(monkeypatch):
    data = saved(IMAGE, "AVIF", quality=90, speed=10)
    assert {".avif", ".jfif"} <= SUFFIXES and likeness(decode_picture(data).frame, IMAGE) < 8
    monkeypatch.setattr(pictures, "_FORMATS", ("JPEG",))
    assert refusal(data) == "avif"


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "BMP"])
def test_a_picture_that_is_shrunk_in_bands_has_no_seams(monkeypatch, kind):
    monkeypatch.setattr(pictures, "_BAND_PIXELS", 5000)
    picture = decode_picture(saved(IMAGE, kind, lossless=True), 80)
    assert picture.scale == 3 and likeness(picture.frame, IMAGE.reduce(3)) < 0.5


def test_a_large_webp_is_halved_as_it_is_decoded(monkeypatch):
    monkeypatch.setattr(pictures, "_HALVED_ABOVE", 5000)
    picture = decode_picture(saved(IMAGE, "WEBP", lossless=True))
    assert picture.scale == 2 and likeness(picture.frame, IMAGE.reduce(2)) < 0.5


def test_a_transparent_webp_is_on_white():
    assert (
        decode_picture(saved(Image.new("RGBA", (8, 8), (0, 0, 0, 0)), "WEBP", lossless=True)).frame.min()
        == 255
    )


def test_a_progressive_jpeg_that_would_not_fit_in_memory_is_refused_by_its_header():
    small = saved(IMAGE, "JPEG", progressive=True)
    size = (180).to_bytes(2) + (240).to_bytes(2)
    assert refusal(small.replace(size, (6000).to_bytes(2) + (8000).to_bytes(2), 1)) == "progressive"
