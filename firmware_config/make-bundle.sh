#!/usr/bin/env bash
# Usage: make-bundle.sh FILE [MACHINE]
#
# Packs the last commit with every Python package that it needs, for upgrading a Pi that has no internet.
set -euo pipefail

bundle=${1:?Usage: $0 FILE [MACHINE]}
machine=${2:-aarch64}
python=${PYTHON:-python3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git -C "$(dirname "$0")/.." archive --prefix=table-companion/ HEAD | tar -x -C "$work"
copy=$work/table-companion
"$python" "$copy/firmware_config/pi_requirements.py" >"$work/requirements.txt"
echo hatchling >>"$work/requirements.txt" # which builds the program on the Pi
for version in 3.11 3.13; do # Bookworm's and Trixie's
    "$python" -m pip download --quiet --only-binary :all: --python-version "$version" --dest "$copy/wheels" \
        --platform "manylinux_2_28_$machine" --platform "manylinux2014_$machine" --requirement "$work/requirements.txt"
done
tar -czf "$bundle" -C "$work" table-companion
echo "$bundle"
