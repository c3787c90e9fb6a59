"""Chooses the poses at which a classifier of indices is shown a scene, true ones and false ones."""

import numpy as np
from numpy.random import Generator

from training.common.paint import resized
from training.indices import scenes
from vision.indices.corners import CORRECTION_UNIT, TYPICAL_REACH
from vision.indices.crops import moved
from vision.indices.finder import Finder
from vision.poker.classifier import JOKER

_FAINT = -2.5
"""Lower than the reader's threshold, since the finder makes few mistakes on its own scenes."""
_JITTER = np.array([0.1, 0.11, 0.13, 0.11])


def _complex(pairs: np.ndarray) -> np.ndarray:
    return pairs[..., 0] + 1j * pairs[..., 1]


def _seen_from(poses: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Vectors of the frame in the coordinates of indices, as right + down * 1j."""
    return 1j * _complex(vectors) / _complex(poses[..., 2:])


def _changes(poses: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The inverse of `moved`."""
    step, vector = _seen_from(poses, wanted[..., :2] - poses[..., :2]), _seen_from(poses, wanted[..., 2:])
    return np.stack([step.real, step.imag, np.arctan2(vector.real, vector.imag), np.log(np.abs(vector))], -1)


def sidesteps(rng: Generator, texts: np.ndarray) -> np.ndarray:
    """Changes that put some poses on one character of two, as the finder may. A +2 is no 2 from there."""
    steps = rng.choice((-1, 0, 1, 1), len(texts)) * rng.uniform(0.15, 0.45, len(texts))
    return np.outer(steps * (np.char.str_len(texts) == 2), (1, 0, 0, 0))


def proposals(rng: Generator, finder: Finder, picture: np.ndarray) -> np.ndarray:
    """What the finder finds, mostly at half size, and otherwise in a quarter of the picture."""
    half = scenes.SIDE // 2
    if rng.random() < 0.65:
        return finder.find(resized(picture, half, half), _FAINT).poses * 2 + (0.5, 0.5, 0, 0)
    x, y = rng.integers(0, half, 2)
    return finder.find(picture[y : y + half, x : x + half], _FAINT).poses + np.array([x, y, 0, 0])


def poses(rng: Generator, indices: np.ndarray, found: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Poses to crop, and for each the number of the index that it shows, or -1."""
    if len(indices) == 0:
        return found, np.full(len(found), -1)
    shown = np.flatnonzero(indices["visible"] > rng.uniform(0.2, 0.6, len(indices)))
    true = indices["pose"][shown].astype(float)
    jitter = rng.normal(0, _JITTER, true.shape) * rng.uniform(0.3, 1.6, (len(true), 1))
    jittered = moved(true, jitter + sidesteps(rng, indices["text"][shown]))
    # Decoys: an index on its side or upside down, its suit, the later letters of JOKER, the nearest pips.
    chosen = true[rng.random(len(true)) < np.where(indices["label"][shown] == JOKER, 0.35, 0.12)]
    shifts = rng.normal(0, 1.5 * _JITTER, chosen.shape)
    away = rng.random(len(chosen)) < 0.65
    shifts[:, 0] += away * rng.choice([0, 0, 0, 1.5, 3], len(chosen))
    shifts[:, 1] += away * rng.uniform(0.9, 3.8, len(chosen))
    shifts[:, 2] += (
        np.pi / 2 * np.where(away, rng.choice([0, 0, 2], len(chosen)), rng.choice([1, 2, 2, 3], len(chosen)))
    )
    others = np.vstack([found, moved(chosen, shifts)])
    misfit = np.abs(_changes(others[:, None], indices["pose"][None]) / (0.5, 0.6, 0.7, 0.5)).max(2)
    nearest, least = misfit.argmin(1), misfit.min(1)
    good = (least < 1) & (indices["visible"][nearest] > 0.2) & (rng.random(len(others)) < 0.4)
    wrong = least > 1.35
    kept = ~np.isin(shown, nearest[good])
    cropped = np.vstack([jittered[kept], others[good], others[wrong]])
    return cropped, np.r_[shown[kept], nearest[good], np.full(wrong.sum(), -1)]


def geometry(indices: np.ndarray, cropped: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The correction and the reach that a net should give for each index, when cropped at that pose."""
    centre = _seen_from(indices["pose"], indices["centre"] - indices["pose"][:, :2])
    reach = np.maximum(np.c_[np.abs(centre.real), centre.imag], 0.5)
    return _changes(cropped, indices["pose"]) / CORRECTION_UNIT, np.log(reach / TYPICAL_REACH)
