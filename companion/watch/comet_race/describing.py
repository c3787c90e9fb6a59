"""What was read on the table, as JSON values."""

from itertools import product
from typing import Any

from companion.games.comet_race.cards import CARDS
from companion.games.comet_race.shops import SHOPS
from companion.preferences import Area
from companion.table import Game
from companion.textfiles import folded
from vision.board_sight import BoardSight, on_board
from vision.observations import Box

COMET = "comet_"
"""A comet card's label is this and its shop."""


def card_of(face: str | None) -> str | None:
    """The card or the comet card that a taught label stands for. A shop by itself is its comet card."""
    label = folded(face or "").replace(" ", "_").replace("-", "_")
    if label.removeprefix(COMET) in SHOPS:
        return COMET + label.removeprefix(COMET)
    return label if label in CARDS else None


def sight_json(sight: BoardSight, scale: float) -> dict[str, Any]:
    """Part of the object that `see` prints."""

    def scaled(box: Box) -> list[int]:
        return [round(value * scale) for value in box]

    board, named = sight.board, [card for card in sight.cards if card.face]
    doubts = [
        *((doubt.box, doubt.guesses) for doubt in sight.dice.doubts),
        *((card.box, card.guesses) for card in sight.cards if not card.face),
        *(((round(doubt.x) - 20, round(doubt.y) - 20, 40, 40), ()) for doubt in board.doubts),
    ]
    return {
        "sure": board.sure and not doubts,
        "cards": [
            {
                "face": card.face,
                "card": card_of(card.face),
                "confidence": round(card.confidence, 3),
                "box": scaled(card.box),
            }
            for card in named
        ],
        "tokens": [
            {"colour": one.colour, "x": round(one.x * scale), "y": round(one.y * scale), "cell": one.cell}
            for one in board.tokens
        ],
        "dice": [die.pips for die in sight.dice.dice],
        "doubts": [{"box": scaled(box), "guesses": list(guesses)} for box, guesses in doubts],
    }


def marks_json(sight: BoardSight, game: Game, spot: Area) -> dict[str, Any]:
    """For the set-up page: the board as it was registered, whose token is where, the die and the card spot."""
    board, drawn, names = sight.board, game.view["board"], game.lineup.names
    cells = drawn["cells"] if board.found else ()
    (width, height), (left, top, right, bottom) = sight.size, spot
    corners = product((left * width, right * width), (top * height, bottom * height))
    faults = {
        "no_board": drawn["mapped"] and not board.found,
        "hidden_cells": board.found and board.hidden,
        "spot_on_board": any(on_board(board, corner) for corner in corners),
    }
    return {
        "spot": spot,
        "outline": board.outline,
        "cells": [
            {"at": board.to_frame(cell["x"], cell["y"]), "hidden": cell["id"] in board.hidden}
            for cell in cells
        ],
        "pieces": [
            {"at": (token.x, token.y), "name": token.known and names[int(token.known)], "cell": token.cell}
            for token in board.tokens
        ],
        "dice": [{"box": die.box, "pips": die.pips} for die in sight.dice.dice],
        "faults": [code for code, wrong in faults.items() if wrong],
    }
