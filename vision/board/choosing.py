"""Decides which finds to report as tokens, and which to doubt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from vision.board.knowing import identified
from vision.board.looks import Look
from vision.board.readings import SeenToken

POSSIBLE, LIKELY, CERTAIN = 0.3, 0.6, 0.75

Verdict = tuple[list[SeenToken], list[SeenToken]]
"""Those to report, and those to doubt. A token may be in both."""


@dataclass(frozen=True)
class Candidate:
    token: SeenToken
    between_cells: bool
    matters: bool
    """False if it is well off the track, where being wrong about it changes nothing."""


def any_tokens(candidates: Sequence[Candidate]) -> Verdict:
    return (
        [each.token for each in candidates if each.token.confidence > LIKELY],
        [
            each.token
            for each in candidates
            if each.matters
            and each.token.confidence > POSSIBLE
            and (each.between_cells or each.token.confidence < CERTAIN)
        ],
    )


def known_tokens(candidates: Sequence[Candidate], known: Mapping[str, Look]) -> Verdict:
    """A known look vouches for a faint find, and strangers matter only while a known token is missing."""
    names, unclear = identified(
        [each.token.look for each in candidates], [each.token.confidence for each in candidates], known
    )
    tokens, doubted = [], []
    for number, each in enumerate(candidates):
        if number in names:
            tokens.append(replace(each.token, known=names[number]))
            if number in unclear or each.between_cells or each.token.confidence < LIKELY:
                doubted.append(each.token)
        elif each.matters and len(names) < len(known) and each.token.confidence > POSSIBLE:
            doubted.append(each.token)
    return tokens, doubted
