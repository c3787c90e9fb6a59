"""Decides which finds to report as tokens, and which to doubt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from vision.board.colours import TokenColour
from vision.board.readings import SeenToken
from vision.board.token_matching import identified

POSSIBLE, LIKELY, CERTAIN = 0.12, 0.6, 0.8
_TOKEN = 0.68
"""With no known look to vouch for it, a fainter find is only a doubt."""
_OFF_TRACK = 0.3
_VOUCHED = 0.65
"""With a known look, a find is certain from this confidence."""

Verdict = tuple[list[SeenToken], list[SeenToken]]
"""Those to report, and those to doubt. A token may be in both."""


@dataclass(frozen=True)
class Candidate:
    token: SeenToken
    between_cells: bool
    matters: bool
    """False if it is well off the track, where being wrong about it changes nothing."""


def any_tokens(candidates: Sequence[Candidate]) -> Verdict:
    tokens, doubted = [], []
    for each in candidates:
        confidence = each.token.confidence
        if confidence > _TOKEN:
            tokens.append(each.token)
        if each.matters and confidence > POSSIBLE and (each.between_cells or confidence < CERTAIN):
            doubted.append(each.token)
    return tokens, doubted


def known_tokens(candidates: Sequence[Candidate], known: Mapping[str, TokenColour]) -> Verdict:
    """A known look vouches for a faint find, and strangers matter only while a known token is missing."""
    # A red die beside the track must not take the red figure's name.
    confidences = [each.token.confidence * (1 if each.matters else _OFF_TRACK) for each in candidates]
    names, unclear = identified([each.token.look for each in candidates], confidences, known)
    tokens, doubted = [], []
    for number, each in enumerate(candidates):
        if number in names:
            tokens.append(replace(each.token, known=names[number]))
            if number in unclear or each.between_cells or each.token.confidence < _VOUCHED:
                doubted.append(each.token)
        elif each.matters and len(names) < len(known):
            doubted.append(each.token)
    return tokens, doubted
