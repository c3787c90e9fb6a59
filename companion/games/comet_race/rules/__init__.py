"""The rules of Comet Race: collect crates from twenty shops before the comets destroy them.

`game` is the way in. A move is looked up in `moves` or `cards`, checked by `grammar`, and worked out by
`chain`, with the vocabulary of `effects` and the sequence of play of `flow`. Keeper mode has the few moves
of `keeper` in their place.
"""

from companion.games.comet_race.rules.game import CometRace

RULES = CometRace()

__all__ = ["RULES"]
