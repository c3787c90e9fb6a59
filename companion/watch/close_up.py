"""The picture that goes with a question of the camera's."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw

from vision.process.messages import Sighting
from vision.scenes.observations import Box

_PICTURE = 480


def close_up(sighting: Sighting, boxes: Sequence[Box]) -> bytes | None:
    """The part of the frame around these boxes, with a line round them."""
    if not sighting.jpeg or not boxes:
        return None
    image = Image.open(io.BytesIO(sighting.jpeg))
    scale = image.width / sighting.size[0]
    left, top = (scale * min(box[axis] for box in boxes) for axis in (0, 1))
    right, bottom = (scale * max(box[axis] + box[axis + 2] for box in boxes) for axis in (0, 1))
    margin = max(100, 0.3 * max(right - left, bottom - top))
    ImageDraw.Draw(image).rectangle((left, top, right, bottom), outline="#ff00c8", width=round(margin / 30))
    part = image.crop(
        (
            max(0, left - margin),
            max(0, top - margin),
            min(image.width, right + margin),
            min(image.height, bottom + margin),
        )
    )
    part.thumbnail((_PICTURE, _PICTURE))
    jpeg = io.BytesIO()
    part.save(jpeg, "JPEG")
    return jpeg.getvalue()
