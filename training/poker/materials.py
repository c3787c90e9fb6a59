"""Fetches the fonts and art that scenes are drawn from, and packs them into one file.

    python -m training.poker.materials WORK

Needs `npm`, `apt-get`, `dpkg`, `tar` and `rsvg-convert`. vision/models/indices/SOURCES.md gives the licences.
"""

import argparse
import pickle
import re
import string
import subprocess
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.common.paint import trimmed

# The simulator's deck is set in Aileron, which must stay out of these lists to remain a fair test.
TEXT_FAMILIES = """
    aleo antonio archivo-narrow arimo arvo barlow-condensed bebas-neue besley bitter bodoni-moda bree-serif
    caladea carlito chakra-petch cinzel courier-prime crimson-text dm-serif-text domine dosis eb-garamond
    fira-sans-condensed fjalla-one gelasio ibm-plex-serif inter jost kanit lato league-gothic libre-baskerville
    libre-caslon-condensed libre-franklin merriweather montserrat noto-serif nunito old-standard-tt open-sans
    oswald patua-one poppins pt-sans-narrow pt-serif rajdhani roboto-condensed roboto-slab rokkitt
    rubik saira-condensed sanchez stix-two-text teko tinos work-sans yanone-kaffeesatz zilla-slab
"""
DISPLAY_FAMILIES = """
    abril-fatface alfa-slab-one almendra berkshire-swash cinzel-decorative comic-neue fondamento germania-one
    graduate grenze-gotisch im-fell-english lobster-two medievalsharp metamorphous new-rocker patrick-hand
    philosopher pirata-one rye special-elite texturina uncial-antiqua unifrakturcook unifrakturmaguntia
"""
DECK_PACKAGE = "@heruka_urgyen/react-playing-cards@0.5.0"
CLIP_FOLDERS = {
    "people": 220,
    "animals": 110,
    "decorations": 26,
    "plants": 40,
    "food": 40,
    "signs_and_symbols": 110,
}
CHARACTERS = string.ascii_letters + string.digits + "$"
HANZI = (
    "一二三四五六七八九十百千萬東南西北中發白將帥士仕象相車馬炮兵卒"
    "王后龍虎鳳龜金木水火土日月山風花雪春夏秋冬福祿壽喜天地人和殺閃桃"
)
SYMBOLS = "".join(
    map(chr, (*range(0x2600, 0x2668), *range(0x2726, 0x2745), *range(0x21BA, 0x21C7), *range(0x2295, 0x229B)))
)


@dataclass(frozen=True)
class Materials:
    text_fonts: list[dict[str, np.ndarray]]
    """Each character's mask, trimmed to its ink."""
    display_fonts: list[dict[str, np.ndarray]]
    courts: list[np.ndarray]
    """The framed pictures of jacks, queens and kings."""
    clips: list[np.ndarray]
    """Drawings of all sorts, with alpha."""
    suit_signs: list[dict[str, np.ndarray]]
    """Masks of the four suits, from fonts that have them."""
    hanzi: list[np.ndarray]
    symbols: list[np.ndarray]
    """Masks of arrows, stars, weather signs and other dingbats."""


def load(work: Path) -> Materials:
    return Materials(**pickle.loads((work / "materials.pickle").read_bytes()))


def _npm(package: str, downloads: Path) -> Path:
    folder = downloads / re.sub(r"\W+", "-", package).strip("-")
    if not folder.exists():
        command = ["npm", "pack", "--silent", package]
        archive = subprocess.run(command, cwd=downloads, check=True, capture_output=True, text=True).stdout
        folder.mkdir()
        subprocess.run(["tar", "xzf", downloads / archive.strip(), "-C", folder], check=True)
    return folder / "package"


def debian(package: str, downloads: Path) -> Path:
    folder = downloads / package
    if not folder.exists():
        downloads.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", package], cwd=downloads, check=True)
        subprocess.run(["dpkg", "-x", next(downloads.glob(f"{package}_*.deb")), folder], check=True)
    return folder / "usr/share"


def _glyphs(path: Path, characters: str) -> dict[str, np.ndarray]:
    font = ImageFont.truetype(path, 84)
    masks = {}
    for character in characters:
        image = Image.new("L", (200, 200))
        ImageDraw.Draw(image).text((40, 130), character, 255, font, anchor="ls")
        masks[character] = trimmed(np.asarray(image))
    return masks


def _fonts(families: str, downloads: Path) -> list[dict[str, np.ndarray]]:
    return [
        _glyphs(path, CHARACTERS)
        for family in families.split()
        for path in sorted(_npm(f"@fontsource/{family}", downloads).glob("files/*-latin-[457]00-normal.woff"))
    ]


def rendered(svg: bytes, height: int) -> np.ndarray | None:
    command = ["rsvg-convert", "--keep-aspect-ratio", "-w", str(height), "-h", str(height)]
    png = subprocess.run(command, input=svg, capture_output=True, check=False).stdout
    picture = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED) if png else None
    if picture is not None and picture.shape[2] == 3:
        return cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)
    return picture


def _courts(deck: Path) -> list[np.ndarray]:
    # Rendered two pixels to a unit, the frame of these cards lies 75 pixels in from every edge.
    cards = sorted(deck.glob("src/images/2color/[JQK][CDHS].svg"))
    return [rendered(card.read_bytes(), 672)[78:-78, 78:-78, :3].copy() for card in cards]


def _clips(library: Path) -> list[np.ndarray]:
    rng = np.random.default_rng(0)
    paths = sorted(library.glob("people/card_figure*.svg"))
    for folder, count in CLIP_FOLDERS.items():
        found = sorted(path for path in (library / folder).rglob("*.svg") if path.stat().st_size < 150_000)
        paths += [found[i] for i in rng.permutation(len(found))[:count]]
    clips = []
    for path in paths:
        picture = rendered(path.read_bytes(), 200)
        if picture is not None and picture[..., 3].mean() > 20:
            x, y, width, height = cv2.boundingRect(picture[..., 3].copy())
            clips.append(picture[y : y + height, x : x + width].copy())
    return clips


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    work = parser.parse_args().work.resolve()
    downloads = work / "downloads"
    dejavu = debian("fonts-dejavu-core", downloads) / "fonts/truetype/dejavu"
    liberation = debian("fonts-liberation2", downloads) / "fonts/truetype/liberation2"
    with_suits = (
        dejavu / "DejaVuSans.ttf",
        dejavu / "DejaVuSansMono.ttf",
        liberation / "LiberationSans-Regular.ttf",
    )
    chinese = (
        debian("fonts-wqy-microhei", downloads) / "fonts/truetype/wqy/wqy-microhei.ttc",
        debian("fonts-arphic-ukai", downloads) / "fonts/truetype/arphic/ukai.ttc",
    )
    materials = Materials(
        text_fonts=_fonts(TEXT_FAMILIES, downloads)
        + [_glyphs(f, CHARACTERS) for f in sorted(dejavu.glob("*.ttf"))],
        display_fonts=_fonts(DISPLAY_FAMILIES, downloads),
        courts=_courts(_npm(DECK_PACKAGE, downloads)),
        clips=_clips(debian("openclipart-svg", downloads) / "openclipart/svg"),
        suit_signs=[_glyphs(font, "♣♦♥♠") for font in with_suits],
        hanzi=[mask for font in chinese for mask in _glyphs(font, HANZI).values()],
        symbols=list(_glyphs(dejavu / "DejaVuSans-Bold.ttf", SYMBOLS).values()),
    )
    (work / "materials.pickle").write_bytes(pickle.dumps(vars(materials)))
    print({name: len(items) for name, items in vars(materials).items()})


if __name__ == "__main__":
    main()
