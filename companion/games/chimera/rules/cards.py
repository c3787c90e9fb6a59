"""The 54 cards. A card is its strength: 1 to 12, then the Hero, the Pi Xiu and the Chimera."""

from collections.abc import Iterable, Sequence

from companion.errors import Malformed

Cards = tuple[int, ...]
"""Always ascending."""

HERO, PI_XIU, CHIMERA = 13, 14, 15
ALL_CARDS = range(1, CHIMERA + 1)
COPIES = {card: 4 if card <= HERO else 1 for card in ALL_CARDS}
TEXT = {card: str(card) for card in range(1, HERO)} | {HERO: "H", PI_XIU: "P", CHIMERA: "C"}
UNKNOWN = 16
"""A card that was played but not seen, written `?`."""

POKER_ORDERS = {
    "ace_low": ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"),
    "dou_dizhu": ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"),
}
"""The poker faces that stand for 1 to 12 and the Hero."""

_NAMES = {text.lower(): card for card, text in TEXT.items()} | {
    "hero": HERO,
    "英雄": HERO,
    "pixiu": PI_XIU,
    "piya": PI_XIU,
    "貔貅": PI_XIU,
    "chimera": CHIMERA,
    "年獸": CHIMERA,
}
_LETTERS = {"a": 1, "j": 11, "q": 12, "k": HERO}


def parse_card(word: str, poker_order: str = "ace_low") -> int:
    key = word.lower()
    if key in _NAMES:
        return _NAMES[key]
    if key not in _LETTERS:
        raise Malformed("unknown_card", word=word[:20])
    if poker_order != "ace_low":
        # In that order a typed `3` could be the poker face or the card, so letters would mislead.
        raise Malformed("letter_in_other_order", word=word)
    return _LETTERS[key]


def parse_cards(words: Sequence[str], poker_order: str = "ace_low") -> Cards:
    if not words:
        raise Malformed("no_cards")
    try:
        return tuple(sorted([_NAMES[word] for word in words]))
    except KeyError:
        joined = " ".join(words).lower().replace("pi xiu", "p").replace("pi ya", "p")
        return tuple(sorted(parse_card(word, poker_order) for word in joined.split()))


def parse_played_cards(words: Sequence[str], poker_order: str) -> Cards:
    """As `parse_cards`, but `?` may stand for a card that was not seen."""
    seen = [word for word in words if word != "?"]
    unknown = (UNKNOWN,) * (len(words) - len(seen))
    return unknown if unknown and not seen else parse_cards(seen, poker_order) + unknown


def card_words(cards: Iterable[int]) -> list[str]:
    return ["?" if card == UNKNOWN else TEXT[card] for card in cards]
