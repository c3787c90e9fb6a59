"""What is said about a board: its problems, or that it has none."""

from companion.games.comet_race.rules.board import Board
from companion.games.comet_race.rules.shops import SHOPS
from companion.i18n import N_, _

BOARD_REFUSALS = {
    "unknown_board": N_("There is no board “{name}”. The boards are: {known}"),
    "board_name": N_("A board's name has 1 to {most} printable characters, and no # or curly bracket"),
    "board_built_in": N_("“{name}” is built in and cannot be changed. Choose another name"),
    "board_exists": N_("There is a board “{name}” already. Choose another name"),
    "board_needs_replace": N_("There is a board “{name}” already. Choose another name, or add --replace"),
    "board_not_in_bin": N_("No board called “{name}” has been replaced or removed"),
    "board_shelf_full": N_("There is room for {most} boards. Remove one first"),
    "board_changed": N_("Another phone has changed this board. This is its version now"),
    "board_not_in_play": N_("The game on the table is not played on “{name}”"),
    "board_other_shape": N_("The map is for a picture of {map}, but this one is {picture}"),
    "board_not_json": N_("Line {line} of the board file is not valid JSON: {cause}"),
    "board_not_object": N_("A board is one JSON object, with “size” and “cells”"),
    "board_key_twice": N_("The board file gives “{name}” twice in one place"),
    "board_format": N_("This version reads boards of format 1, not {format}"),
    "board_size": N_("“size” must be the picture's width and height in pixels, as in [2100, 1485]"),
    "board_cells": N_("“cells” must be a list of at most {most} cells"),
    "board_cell_id": N_("Entry {number} of “cells” needs an “id” of 1 to 20 letters a–z, digits or _"),
    "board_cell_twice": N_("Two cells have the id {cell}"),
    "board_kind": N_("Cell {cell} cannot be “{word}”: there is no such shop or kind of cell"),
    "board_position": N_("Cell {cell} needs numbers “x” and “y” that lie within the picture"),
    "board_links": N_("The “links” of cell {cell} must be a list of cell ids"),
    "board_empty": N_("The board has no cells yet. Map it first"),
    "board_landmark": N_("A board needs exactly one {kind} cell, and this has {count}"),
    "board_missing_shops": N_("Missing shops: {shops}"),
    "board_unreachable": N_("Unreachable from START: {cells}"),
    "board_self_link": N_("Cell {cell} links to itself"),
    "board_unknown_link": N_("Cell {cell} links to {other}, which does not exist"),
    "board_one_way": N_("A one-way link: cell {cell} links to {other}, but {other} does not link back"),
}


def summary(board: Board) -> str:
    """For a board with no problems."""
    if not board.mapped:
        return _("No problems: play without a map needs no cells")
    return _("No problems: {cells} cells, with {shops} shops on {doors} of them").format(
        cells=len(board.cells), shops=len(SHOPS), doors=len(board.cells_of(*SHOPS))
    )


def brought_back(name: str) -> str:
    return _("Brought back “{name}”").format(name=name)


def added(board: Board) -> str:
    if board.cells:
        return _("Added “{name}”, ready to play on").format(name=board.name)
    return _(
        "Added the picture of “{name}”. The camera can look for tokens on it; map its cells to play on it"
    ).format(name=board.name)
