"""Reads any deck of cards that it has been shown. docs/vision-cards.md explains how."""

from vision.outlines.quads import Outline, card_outlines
from vision.scenes.observations import BACK
from vision.taught.checks import Review, confusable, review
from vision.taught.cutting import cut_card, cut_cards
from vision.taught.deck import Deck, DeckCard
from vision.taught.errors import DeckError
from vision.taught.reader import TaughtReader, open_reader

__all__ = [
    "BACK",
    "Deck",
    "DeckCard",
    "DeckError",
    "Outline",
    "Review",
    "TaughtReader",
    "card_outlines",
    "confusable",
    "cut_card",
    "cut_cards",
    "open_reader",
    "review",
]
