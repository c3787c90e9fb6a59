"""A board's picture as a PDF: one sheet, or A4 pages to trim and join."""

import io

from PIL import Image

from companion.games.comet_race.boards.canvas import INK, Canvas

PAPERS = {"a4": (297, 210), "a3": (420, 297), "a2": (594, 420)}
"""Landscape, in millimetres."""
MARGIN = 10
DOTS_PER_MM = 8


def one_sheet(picture: Image.Image, paper: str) -> bytes:
    width, height = PAPERS[paper]
    board = _fitted(picture, width - 2 * MARGIN, height - 2 * MARGIN)
    page = _page(paper)
    page.paste(board, ((page.width - board.width) // 2, (page.height - board.height) // 2))
    return _pdf([page])


def tiled(picture: Image.Image, across: int) -> bytes:
    """`across` by `across` pages, less any that the picture does not reach."""
    width, height = (side - 2 * MARGIN for side in PAPERS["a4"])
    board = _fitted(picture, width * across, height * across)
    wide, high = width * DOTS_PER_MM, height * DOTS_PER_MM
    pages = []
    for row, top in enumerate(range(0, board.height, high), 1):
        for column, left in enumerate(range(0, board.width, wide), 1):
            tile = board.crop((left, top, min(left + wide, board.width), min(top + high, board.height)))
            pages.append(_tile_page(tile, f"Row {row}, column {column}. Trim at the marks, and join."))
    return _pdf(pages)


def _tile_page(tile: Image.Image, caption: str) -> Image.Image:
    page = _page("a4")
    page.paste(tile, (MARGIN * DOTS_PER_MM, MARGIN * DOTS_PER_MM))
    canvas = Canvas(page, DOTS_PER_MM).at(MARGIN, MARGIN)
    right, bottom = tile.width / DOTS_PER_MM, tile.height / DOTS_PER_MM
    for x, out_x in ((0, -1), (right, 1)):
        for y, out_y in ((0, -1), (bottom, 1)):
            canvas.line((x + out_x, y, x + 6 * out_x, y), INK, 0.25)
            canvas.line((x, y + out_y, x, y + 6 * out_y), INK, 0.25)
    canvas.text(45, -3, caption, 3)
    return page


def _fitted(picture: Image.Image, width: int, height: int) -> Image.Image:
    """As large as fits in so many millimetres, on its side if it is taller than wide."""
    if picture.height > picture.width:
        picture = picture.transpose(Image.Transpose.ROTATE_90)
    scale = min(width / picture.width, height / picture.height) * DOTS_PER_MM
    return picture.resize((max(1, round(picture.width * scale)), max(1, round(picture.height * scale))))


def _page(paper: str) -> Image.Image:
    width, height = PAPERS[paper]
    return Image.new("RGB", (width * DOTS_PER_MM, height * DOTS_PER_MM), "white")


def _pdf(pages: list[Image.Image]) -> bytes:
    file = io.BytesIO()
    pages[0].save(
        file, "PDF", save_all=True, append_images=pages[1:], resolution=DOTS_PER_MM * 25.4, quality=90
    )
    return file.getvalue()
