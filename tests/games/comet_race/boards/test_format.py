import json
import tracemalloc
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.errors import Refusal
from companion.games.comet_race.boards.mapfile import read_map, write_map
from companion.games.comet_race.rules.board import KINDS
from companion.games.comet_race.rules.board_format import problems, read_board, read_draft, write_board
from companion.games.comet_race.rules.shops import CRATES, FARM, SHOPS
from companion.wording import explain

QUICK = settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("a1 {年", max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "x", "ID"]), inner, max_size=2)
    ),
    max_leaves=4,
)


def cell(document, name):
    return next(entry for entry in document["cells"] if entry["id"] == name)


def found(document):
    return [(problem.code, problem.facts) for problem in problems(read_draft(document))]


def test_our_board_fits_what_is_known_of_the_real_one(town):
    board = read_board(town)
    kinds = Counter(entry.kind for entry in board.cells.values())
    assert set(kinds) == set(KINDS)
    assert (len(SHOPS), sum(kinds[shop] for shop in SHOPS), CRATES) == (20, 27, 32)
    assert [shop for shop in SHOPS if kinds[shop] == 2] == list(FARM[:7])
    top = min(entry.y for entry in board.cells.values())
    (blank,), (door,) = board.cells_of("plain"), board.cells_of("electronics")
    (low_bus,) = (name for name in board.cells_of("bus") if board.cells[name].y != top)
    assert sorted(board.neighbours(door), key=lambda name: board.cells[name].x) == [blank, low_bus]


def test_problems_are_named(town):
    cell(town, "50")["links"].remove("51")
    cell(town, "53")["kind"] = "plain"
    cell(town, "34")["kind"] = "plain"
    town["cells"].append({"id": "isle", "x": 1, "y": 1, "links": ["isle", "sea"]})
    assert found(town) == [
        ("board_landmark", {"kind": "graduation", "count": 0}),
        ("board_one_way", {"cell": "51", "other": "50"}),
        ("board_self_link", {"cell": "isle"}),
        ("board_unknown_link", {"cell": "isle", "other": "sea"}),
        ("board_missing_shops", {"shops": ["wood"]}),
        ("board_unreachable", {"cells": ["isle"]}),
    ]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"id": "2"}, "board_cell_twice"),
        ({"id": "two words"}, "board_cell_id"),
        ({"kind": "swamp"}, "board_kind"),
        ({"x": 9000}, "board_position"),
        ({"y": "up"}, "board_position"),
        ({"links": "2"}, "board_links"),
    ],
)
def test_malformed_cells(town, change, code):
    cell(town, "1").update(change)
    with pytest.raises(Refusal, match=code):
        read_draft(town)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: b"\xef\xbb\xbf" + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n\r\n").encode(),
        lambda text: f"\nBàn của An: v2\n\n# mapped {{today}}\n{text}".encode(),
        lambda text: text.replace("},\n", "}, // a cell\n/* more\n */").encode(),
        lambda text: text.upper().replace("COMET-TOWN", "comet-town").encode(),
        lambda text: text.replace(":", "：").replace(",", "，").encode(),
        lambda text: text.replace("]}", ",],}").encode(),
        lambda text: text.replace("ice_cream", "Ice Cream").replace('"12"', "12").encode(),
        lambda text: text.replace('"format": 1', '"format": "1"').encode(),
        lambda text: f'Our 20" board, in C:\\\n{text}'.encode(),
    ],
)
def test_untidy_file_gives_the_same_board(town, spoil):
    assert write_board(read_board(read_map(spoil(write_map(town).decode())))) == town


def test_bad_json_names_the_line():
    with pytest.raises(Refusal) as refused:
        read_map(b'My board\n/* two\nlines */\n{\n "size": [1 2]\n}')
    assert (refused.value.code, refused.value.facts["line"]) == ("board_not_json", 5)


@pytest.mark.parametrize(
    "text",
    [
        '{"picture": "' + "A" * 2_000_000 + '"}',
        '"' + '\\"' * 1_000_000,
        "[" + "{}," * 700_000 + "]",
        "/*" * 1_000_000,
        "," + " " * 2_000_000,
    ],
    ids=["photo", "escapes", "objects", "comments", "spaces"],
)
def test_a_big_file_takes_memory_in_proportion(text):
    """One that was read in quadratic time would take hours."""
    tracemalloc.start()
    with suppress(Refusal):
        read_map(text.encode())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 12 * len(text)


@QUICK
@given(st.lists(st.sampled_from([*'"\\{}[],:#\n １，', "/*", "*/", "//", "TRUE", '"a"']), max_size=12))
def test_any_text_gives_an_object_or_a_reason(parts):
    try:
        assert isinstance(read_map("".join(parts).encode()), dict)
    except Refusal as refusal:
        assert explain(refusal, "comet-race") != refusal.code


@QUICK
@given(st.text('ab"\\{}[],:：#/* \n年', max_size=12))
def test_strings_are_left_alone(name):
    assert read_map(json.dumps({"name": name + "# // /* ,]"}).encode()) == {"name": name + "# // /* ,]"}


@QUICK
@given(st.sampled_from(["format", "size", "cells", "mapped", "id", "kind", "x", "links"]), JSON)
def test_any_value_gives_a_board_or_a_reason(town, key, value):
    document = json.loads(json.dumps(town))
    (document if key in ("format", "size", "cells", "mapped") else document["cells"][0])[key] = value
    try:
        board = read_board(read_map(json.dumps(document).encode()))
    except Refusal as refusal:
        assert explain(refusal, "comet-race") != refusal.code
    else:
        assert read_board(write_board(board)) == board


def test_numbers_may_be_text_and_ids_full_width():
    plain = {"size": [2100, 1485], "cells": [{"id": "28", "x": 12, "y": 7.5, "links": ["29"]}]}
    typed = {
        "size": ["2100", "１４８５"],
        "cells": [{"id": "２８", "x": " 12", "y": "7.5", "links": ["２９"]}],
    }
    assert read_draft(typed) == read_draft(plain)
    for bad in ("nan", "wide", "-1", True):
        with pytest.raises(Refusal, match="board_size"):
            read_draft(plain | {"size": [bad, 1485]})
