"""From a frame to its cards: find the indices, join them into cards, and judge each card."""

from dataclasses import dataclass

from vision.imaging.pyramid import Pyramid
from vision.indices.corners import UNREADABLE, Namer
from vision.indices.faces import FaceMap
from vision.indices.joining import Card, joined
from vision.indices.search import ANY_DECK, FinderModel, Search
from vision.indices.verdicts import READ, judged
from vision.scenes.observations import Box

_BELYING = 0.3
"""From this probability of a stranger, a corner speaks against the others of its card."""


@dataclass(frozen=True)
class IndexReading:
    read: list[Card]
    unread: list[Card]
    leftovers: list[Box]
    """Patches of a card's face that none of those cards accounts for."""
    faces: FaceMap


class IndexReader:
    """Reads cards by their corners alone. The namer says which deck it reads."""

    def __init__(self, namer: Namer, incremental: bool = False, model: FinderModel = ANY_DECK) -> None:
        self.faces = namer.faces
        self._search = Search(namer, incremental, model)

    def read(self, pyramid: Pyramid) -> IndexReading:
        findings = self._search.run(pyramid)
        clear, unread = judged(joined(findings.corners), findings.faces)
        read = sorted(filter(self._has_a_name, clear), key=lambda card: card.outline.min(0).tolist())
        unread += [card for card in clear if not self._has_a_name(card)]
        leftovers = findings.faces.leftovers(read + unread)
        return IndexReading(read, unread, leftovers, findings.faces)

    def _has_a_name(self, card: Card) -> bool:
        """One corner must be clear by itself, since faint ones may err alike. No other may be a stranger's."""
        stranger = len(self.faces)
        clear = (corner for corner in card.corners if corner.heat > 0.7 and corner.real > 0.95)
        is_belied = any(corner.labels[stranger:UNREADABLE].sum() > _BELYING for corner in clear)
        return card.face < stranger and card.corners[0].legible >= READ and not is_belied
