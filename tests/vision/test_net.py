"""What all the nets share, and their manifests."""

import hashlib
import json

import numpy as np
import pytest

from vision.net import MODELS, Net, non_maximum_suppression, sigmoid, softmax

DESCRIBED = sorted(model for model in MODELS.rglob("*.onnx") if model.with_suffix(".json").exists())


@pytest.mark.parametrize("model", DESCRIBED, ids=lambda model: model.stem)
def test_each_net_is_the_one_that_its_manifest_describes(model):
    manifest = json.loads(model.with_suffix(".json").read_text(encoding="utf-8"))
    assert manifest["sha256"] == hashlib.sha256(model.read_bytes()).hexdigest()
    assert manifest["command"] and manifest["commit"] and manifest["scores"]


def test_padding_a_batch_changes_no_answer():
    net, rng = Net(MODELS / "poker" / "classifier.onnx"), np.random.default_rng(0)
    close, wide = (rng.standard_normal((6, 3, rows, 32), np.float32) for rows in (48, 32))
    outputs = net.run_in_batches({"close": close, "wide": wide}, 4)
    assert len(outputs) == 6
    assert np.allclose(outputs[2:], net.run({"close": close[2:], "wide": wide[2:]}), atol=1e-3)


def test_huge_logits_do_not_overflow():
    assert softmax(np.array([[1e4, 1e4, 0]])).tolist() == [[0.5, 0.5, 0]]
    assert np.allclose(sigmoid(np.array([-1e4, 0, 1e4])), (0, 0.5, 1))


def test_suppression_puts_each_detection_in_one_group_under_a_better_one():
    rng = np.random.default_rng(0)
    points, scores = rng.uniform(0, 50, (200, 2)), rng.random(200)
    groups = non_maximum_suppression(points, scores, np.full(200, 6), 200)
    assert sorted(np.concatenate(groups)) == list(range(200))
    assert all(scores[group].argmax() == 0 for group in groups)
    best = points[[group[0] for group in groups]]
    assert np.sort(np.linalg.norm(best[:, None] - best, axis=2))[:, 1].min() > 6
    assert len(non_maximum_suppression(points, scores, np.full(200, 6), 3)) == 3
