"""The fonts, symbols and clip art that invented decks are made of."""

import contextlib
import pickle
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

CLIP_SIDE = 160
SUITS = "♠♥♣♦"
SYMBOLS = SUITS + "★☀☂☘☠☯☾♔♕♖♘♚♛♜♞♪⚑⚓⚔⚙⚜⚡✈✚✠✦✪✿❀❄❖❤➤●■▲◆◐⬟⬢"


class Material:
    """Reads a folder of unpacked Debian packages; vision/models/taught/SOURCES.md lists them."""

    def __init__(self, folder: Path) -> None:
        fonts = sorted(path for path in folder.rglob("*.[ot]tf") if path.is_file())
        self.symbol_fonts = [path for path in fonts if path.stem in ("DejaVuSans", "Symbola_hint")]
        self.fonts = [path for path in fonts if "talic" not in path.stem and "blique" not in path.stem]
        cache = folder / "clips.pickle"
        if not cache.exists():
            cache.write_bytes(pickle.dumps(_read_clips(folder)))
        self.clips = pickle.loads(cache.read_bytes())

    def clip(self, rng: np.random.Generator) -> np.ndarray:
        """A drawing in B, G, R, alpha."""
        return self.clips[rng.integers(len(self.clips))]


@lru_cache(maxsize=4096)
def lettering(font: Path, text: str, weight: int = 0) -> np.ndarray:
    """The ink of `text`, cropped tight, 0 to 255."""
    face = ImageFont.truetype(font, 56)
    canvas = Image.new("L", (70 * len(text) + 40, 120))
    ImageDraw.Draw(canvas).text((20, 20), text, 255, face, stroke_width=weight)
    return np.asarray(canvas.crop(canvas.getbbox() or (0, 0, 8, 8)))


def _read_clips(folder: Path) -> list[np.ndarray]:
    clips = []
    for path in sorted(folder.glob("**/openclipart/png/**/*.png"))[::2]:
        if path.is_symlink() or "card" in str(path.relative_to(folder)):
            continue
        with contextlib.suppress(OSError, Image.DecompressionBombError), Image.open(path) as image:
            if image.width * image.height > 700_000 or min(image.size) < 60:
                continue
            picture = image.convert("RGBA")
            picture = picture.crop(picture.getbbox())
            picture.thumbnail((CLIP_SIDE, CLIP_SIDE), Image.Resampling.BOX)
            if min(picture.size) > 40:
                clips.append(cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGBA2BGRA))
    return clips
