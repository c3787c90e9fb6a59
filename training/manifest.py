"""Writes NAME.json beside a shipped NAME.onnx: how the net was made, its hash, and what it scored.

    python -m training.manifest MODEL --command "python -m training.X WORK" --score "real fans" "95/97 found"

Run it from a checkout of the commit whose code trained the net.
"""

import argparse
import hashlib
import json
import subprocess
from pathlib import Path


def write(model: Path, command: str, commit: str, scores: dict[str, str], note: str = "") -> None:
    entry = {
        "command": command,
        "commit": subprocess.check_output(["git", "rev-parse", "--short", commit], text=True).strip(),
        "sha256": hashlib.sha256(model.read_bytes()).hexdigest(),
        "scores": scores,
    }
    text = json.dumps(entry | ({"note": note} if note else {}), indent=2, ensure_ascii=False)
    model.with_suffix(".json").write_text(text + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--command", required=True, help="what trains it from nothing")
    parser.add_argument("--commit", default="HEAD", help="of the code that trained it")
    parser.add_argument("--score", nargs=2, action="append", default=[], metavar=("ON", "RESULT"))
    parser.add_argument("--note", default="", help="any way in which the command would not give this net")
    options = parser.parse_args()
    write(options.model, options.command, options.commit, dict(options.score), options.note)


if __name__ == "__main__":
    main()
