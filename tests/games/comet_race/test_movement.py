from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.comet_race.rules.board import Board, Cell


def board_of(count, links):
    def near(cell):
        return tuple(sorted({str(b if a == cell else a) for a, b in links if cell in (a, b) and a != b}))

    cells = {str(cell): Cell("plain", near(cell)) for cell in range(count)}
    return Board("test", cells | {"school": Cell("school")}, (10, 10))


def paths(board, path, steps):
    if not steps:
        return [path]
    links = board.cells[path[-1]].links
    onward = links if len(links) == 1 else [cell for cell in links if [cell] != path[-2:-1]]
    return [found for cell in onward or path[-1:] for found in paths(board, [*path, cell], steps - 1)]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=9), st.integers(1, 6))
def test_reach_is_the_ends_of_all_paths(links, steps):
    board = board_of(7, links)
    assert set(board.reach("0", steps)) == {path[-1] for path in paths(board, ["0"], steps)}


def test_dead_end_turns_the_token_round():
    assert board_of(3, [(0, 1), (1, 2)]).reach("0", 3) == ["1"]


def test_no_walk_enters_school():
    cells = {
        "a": Cell("plain", ("school", "b")),
        "b": Cell("plain", ("a",)),
        "school": Cell("school", ("a",)),
    }
    assert Board("test", cells, (10, 10)).reach("a", 1) == ["b"]
