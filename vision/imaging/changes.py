"""Where two small colour pictures of a table differ, other than in their light."""

import cv2
import numpy as np

from vision.scenes.observations import Frame

_CHANGE = 0.12


def log_light(picture: Frame) -> Frame:
    light: Frame = cv2.log(picture.astype(np.float32) + 24)
    return light


def changes(light: Frame, other: Frame) -> Frame:
    """Local contrast is compared, since lamps and soft shadows leave that as it is."""
    difference = light - other
    blue, green, red = cv2.split(cv2.absdiff(difference, cv2.blur(difference, (11, 11))))
    changed: Frame = cv2.max(cv2.max(blue, green), red) > _CHANGE
    return changed
