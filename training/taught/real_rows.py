"""Teaches from the tight rows of the source `poker-notanumber`, which has no picture of each whole card.

Each index is cut from one photo and pasted into both corners of a blank card. The places are model-labelled.
"""

import cv2
import numpy as np

from vision.taught.geometry import warped

SOURCE, TEACHING_PHOTO, OTHER_PHOTO = "poker-notanumber", "test0.jpg", "test18.jpg"
ASPECT = 0.695
ROWS = (
    (
        (88, 86, 371),
        "76 118 161 202 248 295 338 383 428 473 516 562 606 648 693 738 783 831 878 922 966 1011 1059 1103 1146",
    ),
    (
        (476, 476, 391),
        "64 112 158 207 255 300 350 395 440 488 533 576 620 665 709 755 802 848 890 933 979 1025 1068 1117 1162 1205",
    ),
)
"""Per row: the top edge at its left and right ends, a card's length, and the middle of each index."""
TOP_CARDS = {
    "8": [(672, 39), (970, 49), (966, 460), (669, 455)],
    "K": [(472, 521), (778, 520), (776, 947), (468, 950)],
}


def pasted_cards(photo: np.ndarray) -> list[np.ndarray]:
    """In the order of the photo's labels."""
    cards = []
    for (first, last, length), middles in ROWS:
        for middle in map(int, middles.split()):
            top = round(np.interp(middle, (0, photo.shape[1]), (first, last)))
            index = photo[top + 8 : top + 108, middle - 17 : middle + 17]
            paper = np.median(photo[top + 105 : top + 125, middle - 10 : middle + 10], axis=(0, 1))
            card = np.full((length, round(length * ASPECT), 3), paper, np.uint8)
            for _ in range(2):
                card[8:108, 10:44] = index
                card = cv2.rotate(card, cv2.ROTATE_180)
            cards.append(card)
    return cards


def top_cards(photo: np.ndarray) -> dict[str, np.ndarray]:
    """The two whole cards of the other photo."""
    return {label: warped(photo, np.float32(quad), (278, 400)) for label, quad in TOP_CARDS.items()}
