"""What was read on the table, as JSON values."""

from itertools import product
from typing import Any

from companion.games.comet_race.deck import card_of
from companion.storage.preferences import Area
from companion.table.game import Game
from companion.watch.reading_json import cards_json, dice_json, joined_json, no_meaning, tokens_json
from vision.scenes.board_game_reading import BoardGameReading, on_board
from vision.scenes.observations import CardReading, Doubt, SeenCard


def reading_json(reading: BoardGameReading, scale: float) -> dict[str, Any]:
    """Part of the object that `see` prints."""
    named = tuple(SeenCard(card.face, card.confidence, card.box) for card in reading.cards if card.face)
    unread = tuple(Doubt(card.box, card.guesses) for card in reading.cards if not card.face)
    cards = cards_json(CardReading(named, unread), scale, no_meaning)
    cards["cards"] = [card | {"card": card_of(card["face"])} for card in cards["cards"]]
    return joined_json(cards, tokens_json(reading.board, scale), dice_json(reading.dice, scale))


def marks_json(reading: BoardGameReading, game: Game, spot: Area) -> dict[str, Any]:
    """For the set-up page: the board as it was registered, whose token is where, the die and the card spot."""
    board, drawn, names = reading.board, game.view["board"], game.lineup.names
    cells = drawn["cells"] if board.found else ()
    (width, height), (left, top, right, bottom) = reading.size, spot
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
        "marked_dice": [{"box": die.box, "pips": die.pips} for die in reading.dice.dice],
        "faults": [code for code, wrong in faults.items() if wrong],
    }
