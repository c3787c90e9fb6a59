"""No other test runs the training scripts and the benchmarks, so a rename could break them unseen."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent

# PyTorch and onnx are too big to install for this, and nothing is computed with them on import.
IMPORT_ALL = """
import importlib, sys
from unittest.mock import MagicMock
for name in ("torch", "torch.nn", "torch.nn.functional", "onnx"):
    sys.modules[name] = MagicMock()
for name in sys.argv[1:]:
    importlib.import_module(name)
"""


def test_every_script_can_be_imported():
    paths = [path for folder in ("training", "benchmarks") for path in (ROOT / folder).rglob("[!_]*.py")]
    names = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths]
    assert "training.indices.train_finder" in names
    result = subprocess.run(
        [sys.executable, "-c", IMPORT_ALL, *names], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr
