"""The weights that `training.indices.calibrate` fits, and the probabilities that they give."""

import json
from functools import cache

import numpy as np

from vision.indices.crops import Floats
from vision.net import MODELS, Array, softmax

FILE = MODELS / "indices" / "calibration.json"


@cache
def weights(name: str) -> Floats:
    """Of a logistic regression: one for each feature, and the bias last."""
    return np.array(list(json.loads(FILE.read_text(encoding="utf-8"))[name].values()))


def log_odds(features: Floats, name: str) -> Floats:
    """The features are on the last axis."""
    return np.asarray(features @ weights(name)[:-1] + weights(name)[-1])


def closeness(distances: Floats) -> Floats:
    """As a feature: halving a distance counts the same wherever it starts, until it is next to nothing."""
    return np.asarray(-np.log(np.maximum(distances, 0) + 0.01))


def likelihoods(odds: Floats, kinds: Array, count: int) -> Floats:
    """From the log odds that each index is each of some templates, to the probability of each kind.

    The kinds are numbers below `count`. The last column is for an index that is none of them.
    """
    best = np.full((len(odds), count + 1), -50.0)
    np.maximum.at(best, (np.arange(len(odds))[:, None], kinds), odds)
    best[:, -1] = 0
    return softmax(best)
