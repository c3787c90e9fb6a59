from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.comet_race.rules import RULES
from companion.games.comet_race.rules.board import Board, Cell
from companion.games.comet_race.rules.chain import State
from companion.games.comet_race.wording.steps import next_step
from companion.wording import Voice
from tests.games.comet_race.harness import Race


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


def test_the_choices_of_a_walk_take_work_in_step_with_the_links(monkeypatch):
    def ring(cell):
        return tuple(str((cell + away) % 399) for away in range(-12, 13) if away)

    cells = {str(cell): Cell("plain", ring(cell)) for cell in range(399)}
    race = Race().do("0 roll 6")
    world = race.state.world._replace(
        board=Board("dense", cells | {"start": Cell("start", ring(0)), "school": Cell("school")}, (9, 9))
    )
    state, looked_at = State(world), []
    neighbours = Board.neighbours
    monkeypatch.setattr(
        Board, "neighbours", lambda board, cell: looked_at.append(cell) or neighbours(board, cell)
    )
    step = next_step(partial(RULES.offers, state, 0), ("go",), RULES.view(state), Voice())
    assert len(step.choices) > 100 and len(looked_at) <= 6 * len(cells)
