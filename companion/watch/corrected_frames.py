"""Keeps the frames that the camera got wrong, for bug reports. The oldest make room for the newest."""

import io
import json
import logging
import zipfile
from pathlib import Path
from typing import Any

log = logging.getLogger(__name__)

MOST_BYTES = 20_000_000


class Evidence:
    def __init__(self, data: Path, most_bytes: int = MOST_BYTES) -> None:
        self._folder = data / "corrections"
        self._most_bytes = most_bytes

    def keep(self, jpeg: bytes, note: dict[str, Any]) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            frames = self._frames()
            path = self._folder / f"{int(frames[-1].stem) + 1 if frames else 1:06}.jpg"
            path.write_bytes(jpeg)
            path.with_suffix(".json").write_text(json.dumps(note, ensure_ascii=False), encoding="utf-8")
            total = sum(file.stat().st_size for file in self._folder.iterdir())
            while total > self._most_bytes and frames:
                for file in self._folder.glob(f"{frames.pop(0).stem}.*"):
                    total -= file.stat().st_size
                    file.unlink()
        except OSError as error:
            log.warning("The frame of a correction was not kept: %s", error)

    def count(self) -> int:
        return len(self._frames())

    def as_zip(self) -> bytes:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for path in sorted(self._folder.glob("*.*")):
                archive.writestr(path.name, path.read_bytes())
        return packed.getvalue()

    def _frames(self) -> list[Path]:
        return sorted(self._folder.glob("[0-9]" * 6 + ".jpg"))
