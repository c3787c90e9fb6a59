"""Stated limits and malformed requests get a clear refusal, never a 500."""

import io
import random
import re
import struct
import zlib

import pytest
from click.testing import CliRunner
from PIL import Image, ImageOps

from companion.cli import cli
from companion.errors import Refusal
from companion.table.records import LONGEST_RECORD
from vision.imaging.pictures import PictureError, decode_picture
from web.app import LARGEST_REQUEST
from web.inputs import LARGEST_PHOTO

ODD = [
    None,
    True,
    -1,
    10**30,
    1.5,
    "",
    "x" * 5000,
    "../../x",
    "\0",
    "{x}",
    [],
    [[]],
    [None] * 4,
    {},
    {"a": {}},
]
FIELDS = [
    "game",
    "players",
    "options",
    "seat",
    "move",
    "seq",
    "name",
    "id",
    "choice",
    "code",
    "language",
    "area",
]


def saved(image, kind, **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def claiming(width, height):
    """A PNG whose header claims that size."""
    png = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def send_photo(guest, data):
    answer = guest.post("/api/photos", data={"photo": (io.BytesIO(data), "photo.jpg")})
    return answer.status_code, answer.json.get("error")


def test_a_request_that_is_too_large_names_the_limit(guest):
    answer = guest.post("/api/games", json={"game": "x" * LARGEST_REQUEST})
    assert answer.status_code == 413 and "256 kB" in answer.json["message"]
    assert send_photo(guest, bytes(LARGEST_PHOTO)) == (413, "too_large")


@pytest.mark.parametrize(
    ("data", "refusal"),
    [
        (claiming(5000, 5000), (413, "picture_too_large")),
        (claiming(60_000, 60_000), (413, "picture_too_large")),
        (claiming(900, 900), (400, "picture_not_a_picture")),
        (b"", (400, "picture_not_a_picture")),
        (b"<svg/>", (400, "picture_not_a_picture")),
        (b"\0\0\0\x18ftypheic" + bytes(99), (400, "picture_heic")),
    ],
    ids=["25 MP", "3600 MP", "cut short", "empty", "svg", "heic"],
)
def test_a_photo_that_cannot_be_read_is_refused_by_name(guest, data, refusal):
    assert send_photo(guest, data) == refusal


@pytest.mark.parametrize("size", [(1, 1), (1, 5000), (5000, 2), (40, 40)])
@pytest.mark.parametrize("game", ["chimera", "comet-race"])
def test_a_picture_of_any_shape_is_read(guest, game, size):
    guest.start(game)
    assert send_photo(guest, saved(Image.new("RGB", size, "green"), "PNG")) == (200, None)


def test_a_photo_that_is_being_read_while_the_game_changes_is_stale(guest, station, monkeypatch):
    guest.start("comet-race")
    read = station.vision.call

    def read_and_change(*job):
        station.table.start("chimera", "ABC", {})
        return read(*job)

    monkeypatch.setattr(station.vision, "call", read_and_change)
    assert send_photo(guest, saved(Image.new("RGB", (40, 40)), "PNG")) == (409, "stale")


def test_damaged_pictures_raise_only_the_clear_error():
    luck, exif, outcomes = random.Random(1), Image.Exif(), set()
    exif.update({0x0112: 6, 0x010F: "Maker", 0x011A: 72.0})
    image = Image.effect_mandelbrot((48, 32), (-2, -1, 1, 1), 20).convert("RGB")
    for kind in ("JPEG", "PNG", "WEBP", "TIFF", "BMP"):
        whole = saved(image, kind, exif=exif.tobytes())
        for _trial in range(300):
            data = bytearray(whole)
            for _byte in range(luck.randint(1, 3)):
                data[luck.choice((1, -1)) * luck.randrange(130)] = luck.randrange(16) ** 2
            try:
                outcomes.add(decode_picture(bytes(data), 64).frame.shape[2])
            except PictureError as error:
                outcomes.add(error.code)
    assert {3, "not_a_picture"} <= outcomes


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_every_orientation_comes_out_upright(kind):
    image, exif = Image.effect_mandelbrot((48, 32), (-2, -1.3, 1, 0.7), 20).convert("RGB"), Image.Exif()
    for orientation in range(1, 9):
        exif[0x0112] = orientation
        data = saved(image, kind, exif=exif.tobytes())
        upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
        assert decode_picture(data).frame[..., ::-1].tobytes() == upright.tobytes()
        assert decode_picture(data, 24).scale == 2


def test_sixteen_bit_and_transparent_pictures_keep_their_look():
    deep = saved(Image.new("I;16", (8, 8), 0x8000), "PNG")
    clear = saved(Image.new("RGBA", (8, 8), (0, 0, 0, 0)), "PNG")
    assert decode_picture(deep).frame.mean() == 128 and decode_picture(clear).frame.mean() == 255


def test_a_move_that_is_too_long_is_refused(guest, chimera):
    assert guest.move(0, "play" + " 3" * 300).json["error"] == "move_too_long"
    assert guest.get("/api/offers?seat=0&after=" + "3+" * 300).json["error"] == "move_too_long"


def test_a_board_of_too_many_cells_is_refused(table):
    cells = [{"id": str(number), "x": 1, "y": 1, "links": []} for number in range(401)]
    with pytest.raises(Refusal) as refusal:
        table.shelves["board"].save("Large", {"size": [9, 9], "cells": cells})
    assert 400 in refusal.value.facts.values()


def test_a_record_that_is_too_long_is_refused(tmp_path):
    text = "game: chimera\nplayers: A, B, C\n" + "# filler\n" * (LONGEST_RECORD // 9)
    (tmp_path / "long.txt").write_text(text)
    result = CliRunner().invoke(cli, ["replay", str(tmp_path / "long.txt")])
    assert result.exit_code == 1 and "2000 kB" in result.output


@pytest.mark.parametrize("game", ["chimera", "comet-race"])
def test_no_malformed_request_to_any_route_is_a_500(app, guest, game):
    luck, failures = random.Random(1), []
    sound = {"game": game, "players": ["A", "B", "C"], "seat": 0, "move": "pass", "name": "Ours", "id": 1}
    raw = [b"", b"[", b"[]", b"\xff", b"[" * 9999, b'{"seq": NaN}', b'{"name": "\\ud800"}', b'{"seq": 1e999}']
    guest.start(game)
    for rule in app.url_map.iter_rules():
        if rule.rule in ("/api/events", "/page/owner/guests"):
            continue
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            for trial in range(24):
                word = luck.choice(["1", "0", "9" * 30, "begin", "%00", "%ff"])
                path = re.sub("<[^>]+>", word, rule.rule)
                query = {
                    name: str(luck.choice(ODD)) for name in ("seat", "after", "name", "from", "lang", "hold")
                }
                odd = {name: luck.choice(ODD) for name in luck.sample(FIELDS, 4)}
                body = (
                    {"data": raw[trial]}
                    if trial < len(raw)
                    else {"json": sound | {"seq": guest.table["seq"]} | odd}
                )
                answer = guest.client.open(path, method=method, query_string=query, **body)
                if answer.status_code >= 500 or (answer.status_code >= 400 and not answer.json["message"]):
                    failures.append((method, path, answer.status_code))
    assert not failures
