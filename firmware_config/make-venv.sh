#!/usr/bin/env bash
# Usage: make-venv.sh VENV [--editable] CHECKOUT
#
# Makes a venv that sees the system's picamera2, lgpio, NumPy and OpenCV. pip cannot see apt's OpenCV, and
# would bring its own with NumPy 2, under which Bookworm's picamera2 does not import. So it gets neither.
set -euo pipefail

if (($# < 2)); then
    echo "Usage: $0 VENV [--editable] CHECKOUT" >&2
    exit 2
fi
venv=$1
shift
checkout=${*: -1}
python=/usr/bin/python3

if ! "$python" -I -c 'import cv2, ensurepip' 2>/dev/null; then
    echo "Some of the system's packages are missing. Run:" >&2
    echo "  sudo apt install --no-install-recommends python3-{venv,opencv,picamera2,lgpio}" >&2
    exit 1
fi

"$python" -m venv --system-site-packages "$venv"
"$python" "$checkout/firmware_config/pi_requirements.py" >"$venv/requirements.txt"
pip=("$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-warn-conflicts --prefer-binary)
if [[ -d $checkout/wheels ]]; then # a bundle, which needs no internet
    pip+=(--no-index --find-links "$checkout/wheels")
fi
"${pip[@]}" --requirement "$venv/requirements.txt"
"${pip[@]}" --no-deps "$@"

"$venv/bin/python" -I - <<'PYTHON'
import sys

import cv2
import numpy

import companion.cli.serve

for module in (cv2, numpy):
    if module.__file__.startswith(sys.prefix):
        sys.exit(f"{sys.prefix} has a {module.__name__} of its own, which hides the system's. Delete that folder.")
PYTHON
