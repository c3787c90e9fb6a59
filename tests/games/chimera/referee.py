"""A slow, plain reading of the rules, which shares no code with the real one."""

from collections import Counter
from itertools import combinations

HERO, PI_XIU, CHIMERA = 13, 14, 15

# kind: copies of each rank in the body, fewest ranks, most ranks, attached cards for each rank, whether paired
_BODIES = {
    "pair": (2, 1, 1, 0, False),
    "pair_run": (2, 3, 12, 0, False),
    "triple": (3, 1, 1, 0, False),
    "triple_run": (3, 2, 12, 0, False),
    "triple_single": (3, 1, 1, 1, False),
    "triple_pair": (3, 1, 1, 2, True),
    "triple_run_singles": (3, 2, 12, 1, False),
    "triple_run_pairs": (3, 2, 12, 2, True),
    "straight": (1, 5, 12, 0, False),
    "four_singles": (4, 1, 1, 2, False),
    "four_pairs": (4, 1, 1, 4, True),
    "trap": (4, 1, 1, 0, False),
}


def _natural(cards):
    held = Counter(cards)
    for kind, (copies, fewest, most, attached, paired) in _BODIES.items():
        length, spare = divmod(len(cards), copies + attached)
        if spare or not fewest <= length <= most:
            continue
        for top in range(length, HERO + (length == 1)):
            body = Counter(dict.fromkeys(range(top - length + 1, top + 1), copies))
            if not body - held and not (paired and any(count % 2 for count in (held - body).values())):
                yield kind, top


def readings(cards, *, hero=False, trap=False, runs_only=False):
    """A set of kinds with their ranks."""
    cards = sorted(cards)
    if len(cards) == 1:
        return {("single", cards[0])}
    if cards == [PI_XIU, CHIMERA]:
        return {("flight", CHIMERA)}
    if len(cards) == 4 and len(set(cards)) == 1:
        return {("trap", cards[0])}
    found = set(_natural(cards))
    if PI_XIU in cards:
        for rank in range(1, HERO + hero):
            for kind, top in _natural([rank if card == PI_XIU else card for card in cards]):
                if (kind != "trap" or trap) and (not runs_only or "run" in kind or kind == "straight"):
                    found.add((kind, top))
    return found


def beats(reading, size, other, other_size):
    if other[0] == "flight" or reading[0] == "flight":
        return other[0] != "flight"
    if reading[0] == "trap" and other[0] != "trap":
        return True
    return reading[0] == other[0] and size == other_size and reading[1] > other[1]


def plays(cards):
    """Every different set that can be taken from these cards."""
    return {subset for size in range(1, len(cards) + 1) for subset in combinations(sorted(cards), size)}


def score(chimera, bid, moves):
    """`moves`: a seat with its cards and kind, or with None for a pass. The last one went out."""
    won, trick, passes, holder = [[], [], []], [], 0, None
    for seat, cards, _kind in moves:
        if cards:
            trick, passes, holder = [*trick, *cards], 0, seat
        elif (passes := passes + 1) == 2:
            won[holder], trick = won[holder] + trick, []
    won[holder] += trick
    points = [10 * cards.count(2) + 5 * cards.count(11) for cards in won]
    if holder == chimera:
        idle = 3 - len({seat for seat, cards, _ in moves if cards})
        points[chimera] += 2 * bid + 25 * (idle + sum(kind in ("trap", "flight") for _, _, kind in moves))
        return points
    return [value + (-bid if seat == chimera else 20) for seat, value in enumerate(points)]
