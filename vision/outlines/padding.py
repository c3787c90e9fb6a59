"""The border that tells the corner net that a picture was taken to teach one card."""

import numpy as np

from vision.scenes.observations import Frame


def striped(height: int, width: int) -> Frame:
    """Magenta and green bands, like no table. Next to them, the edge of a picture may be a card's edge."""
    canvas = np.empty((height, width, 3), np.uint8)
    canvas[:] = (200, 40, 200)
    canvas[np.arange(height) % 8 < 4] = (40, 200, 40)
    return canvas
