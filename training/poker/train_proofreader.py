"""Trains the proofreader, and writes WORK/proofreader.onnx.

    python -m training.poker.train_proofreader WORK --steps 3000

A quarter of its crops come from the scenes in WORK. The rest come from sheets of bent glyphs, which
cost so little that none is shown twice.
"""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from training.common import camera, runs
from training.common.export import export
from training.common.fitting import fit
from training.common.paint import hsv, log_uniform, pick, resized, smooth_noise
from training.indices import scenes
from training.poker import glyphs
from training.poker import materials as material_store
from training.poker.materials import Materials
from training.poker.nets import Proofreader
from vision.indices.crops import Pyramid, moved
from vision.poker.classifier import RANKS
from vision.poker.proofreader import GLYPH, prepared

BATCH = 128

Samples = tuple[np.ndarray, np.ndarray]
"""Crops, and the rank of each."""

_JITTER = np.array([0.05, 0.05, 0.06, 0.07])
_SIZE, _PITCH, _SIDE = 24, 44, 8
"""On a sheet: a glyph's height and the distance to the next, in pixels, and the glyphs in a row."""
_SHEETS_MIXED = 48


def _crops(rng: Generator, picture: np.ndarray, poses: np.ndarray) -> np.ndarray:
    return Pyramid(picture).crops(moved(poses, rng.normal(0, _JITTER, poses.shape)), GLYPH)


def _ink(ink: np.ndarray, mask: np.ndarray, x: float, y: float) -> None:
    top, left = round(y - len(mask) / 2), round(x - mask.shape[1] / 2)
    under = ink[top : top + len(mask), left : left + mask.shape[1]]
    np.maximum(under, mask, out=under)


def _printed(rng: Generator, alphabets: list[dict], signs: list[np.ndarray]) -> tuple[np.ndarray, ...]:
    """A mask of ranks in a grid, each among what lies near an index; their poses; and their labels."""
    ink = np.zeros(((_SIDE + 1) * _PITCH,) * 2, np.uint8)
    places = _PITCH * (1 + np.argwhere(np.ones((_SIDE, _SIDE))))
    labels = rng.integers(len(RANKS), size=len(places))
    small = [
        resized(pick(rng, signs), *_SIZE * rng.uniform(0.5, 0.8) * np.array([0.85, 1])) for _ in range(4)
    ]
    for (x, y), label, draws in zip(places.tolist(), labels, rng.random((len(places), 7)), strict=True):
        glyph = pick(rng, alphabets)[RANKS[label]]
        glyph = resized(glyph, glyph.shape[1] * _SIZE / len(glyph) * (0.72 + 0.5 * draws[0]), _SIZE)
        half, sign = glyph.shape[1] / 2, pick(rng, small)
        _ink(ink, glyph, x, y)
        _ink(ink, sign, x, y + (_SIZE + len(sign)) / 2 + 1 + 4 * draws[1])
        if draws[2] < 0.25:
            _ink(ink, sign, x + half + 1 + sign.shape[1] / 2 + 12 * draws[2], y + 12 * draws[3])
        if draws[4] < 0.6:
            edge, lean = int(x + (half + 1 + 6 * draws[5]) * pick(rng, (-1, 1))), int(4 * draws[3] - 2)
            cv2.line(ink, (edge - lean, y - 18), (edge + lean, y + 18), 255 * draws[6], 1 + (draws[4] < 0.2))
    return ink, np.c_[places - 0.5, np.tile((0, _SIZE), (len(places), 1))], labels


def _sheet(rng: Generator, alphabets: list[dict], materials: Materials) -> Samples:
    ink, poses, labels = _printed(rng, alphabets, glyphs.suit_signs(rng, materials))
    side = len(ink)
    across, down = np.meshgrid(*[np.arange(side, dtype=np.float32)] * 2)
    bends = [rng.uniform(0, 1.1) * smooth_noise(rng, side, side, 34, 34) for _ in range(2)]
    across += bends[0] + _PITCH / 6 * rng.normal(0, 0.15) * np.sin(down * (2 * np.pi / _PITCH))
    ink = cv2.GaussianBlur(cv2.remap(ink, across, down + bends[1], cv2.INTER_LINEAR), (0, 0), 0.8)
    # Ink spreads or thins, as print and exposure make it.
    ink = cv2.LUT(ink, (255 * np.linspace(0, 1, 256) ** log_uniform(rng, 0.55, 1.7)).astype(np.uint8))
    size = log_uniform(rng, 9, 22)
    shown = round(side * size / _SIZE / 8) * 8
    colours = hsv(0.1, rng.uniform(0, 0.2), 0.95), pick(rng, (hsv(0, 0, 0.1), hsv(0, 0.85, 0.85)))
    ramp = np.linspace(*colours[:: 1 if rng.random() < 0.97 else -1], 256).astype(np.uint8)[:, None]
    picture = camera.photographed(rng, cv2.applyColorMap(resized(ink, shown, shown), ramp), 0.065 * size)
    picture = cv2.imdecode(np.frombuffer(camera.jpeg(rng, picture), np.uint8), cv2.IMREAD_COLOR)
    half = (0.5, 0.5, 0, 0)
    return _crops(rng, picture, (poses + half) * shown / side - half), labels


def _from_scene(rng: Generator, scene: scenes.Scene) -> Samples:
    indices = scene.indices[(scene.indices["visible"] > 0.75) & (scene.indices["label"] < len(RANKS))]
    return _crops(rng, scene.picture(), indices["pose"].astype(float)), indices["label"]


def _batches(rng: Generator, materials: Materials, all_scenes: list[scenes.Scene]) -> Iterator[tuple]:
    alphabets = [glyphs.alphabet(rng, materials) for _ in range(100)]
    while True:
        alphabets = [*alphabets[-400:], *(glyphs.alphabet(rng, materials) for _ in range(20))]
        parts = [_sheet(rng, alphabets, materials) for _ in range(_SHEETS_MIXED)]
        parts += [_from_scene(rng, pick(rng, all_scenes)) for _ in range(2 * _SHEETS_MIXED)]
        crops, labels = map(np.concatenate, zip(*parts, strict=True))
        for rows in rng.permutation(len(labels))[: len(labels) // BATCH * BATCH].reshape(-1, BATCH):
            yield runs.channels_last(prepared(crops[rows])), torch.from_numpy(labels[rows])


def _losses(net: nn.Module, batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
    crops, labels = batch
    return {"rank": cross_entropy(net(crops).float(), labels, label_smoothing=0.002)}


def main() -> None:
    run = runs.start(__doc__)
    net = run.resumed(Proofreader())
    poker_scenes = [scene for scene in scenes.load(run.work) if scene.poker]
    batches = _batches(np.random.default_rng(run.seed), material_store.load(run.work), poker_scenes)
    fit(net, batches, _losses, run.steps, run.work / "proofreader.pt", run.rate)
    export(net, {"glyph": torch.randn(2, 1, GLYPH.height, GLYPH.width)}, run.work / "proofreader.onnx")


if __name__ == "__main__":
    main()
