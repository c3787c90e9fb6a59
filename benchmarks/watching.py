"""Processor time and memory of `companion serve` while it watches a still table of 20 cards. Linux only.

    python -m benchmarks.watching

The camera is a 1080p video of 25 frames a second, so its decoding is counted too.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2

from benchmarks.service_parts import NAMES, Service, wait_until
from companion.games.chimera.rules.cards import TEXT
from companion.simulator.card_art import box_card, poker_card
from companion.simulator.stage import HEIGHT, WIDTH, Stage
from companion.simulator.tabletop import Thing, fan
from companion.storage.preferences import Preferences

SECONDS, RATE = 15, 25
CARDS = [(rank, suit) for rank in range(1, 11) for suit in (0, 1)]


def film(path: Path, codec: str, taught: bool) -> None:
    stage, art = Stage(1), box_card if taught else poker_card
    cards = [Thing(art(*card), (0, 0)) for card in CARDS]
    fan(cards, (WIDTH / 2, HEIGHT / 2), 0, 40, 2)
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), RATE, (WIDTH, HEIGHT))
    for seconds, laid in ((2, []), (SECONDS + 6, cards)):
        stage.put(*laid)
        frame = stage.grab()
        for _ in range(seconds * RATE):
            video.write(frame)
    video.release()


def teach(folder: Path, data: Path) -> None:
    for rank, label in TEXT.items():
        for suit in range(4 if rank < 14 else 1):
            cv2.imwrite(str(folder / f"{label}.{suit}.png"), box_card(rank, suit)[..., :3])
    command = [sys.executable, "-m", "companion", "teach", "Box", str(folder), "--data", str(data)]
    subprocess.run(command, check=True, capture_output=True)
    Preferences(data).change(deck="Box")


def family(pid: int) -> list[Path]:
    root = Path(f"/proc/{pid}")
    children = (child for task in root.glob("task/*/children") for child in task.read_text().split())
    return [root, *(Path(f"/proc/{child}") for child in children)]


def cpu_seconds(processes: list[Path]) -> float:
    fields = ((process / "stat").read_text().rpartition(")")[2].split() for process in processes)
    return sum(int(field[11]) + int(field[12]) for field in fields) / os.sysconf("SC_CLK_TCK")


def megabytes(processes: list[Path], key: str) -> float:
    lines = (line for process in processes for line in (process / "status").read_text().splitlines())
    return sum(int(line.split()[1]) for line in lines if line.startswith(key)) / 1024


def measure(codec: str, taught: bool) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if taught:
            teach(folder, folder / "data")
        film(folder / "table.avi", codec, taught)
        with Service(folder / "data", "--camera", str(folder / "table.avi")) as service:
            service.ready().ask("/api/games", {"game": "chimera", "players": NAMES})
            seq = service.move(0, "bid 40")[1]["seq"]
            wait_until(lambda: (table := service.table)["seq"] > seq or table["questions"])
            service.ask("/api/moves", {"seat": 0, "move": "misdeal", "seq": service.table["seq"]})
            service.move(0, "bid 40")
            processes = family(service.process.pid)
            before = cpu_seconds(processes)
            time.sleep(SECONDS)
            share = (cpu_seconds(processes) - before) / SECONDS
            memory = f"{megabytes(processes, 'VmRSS'):.0f} MB resident, {megabytes(processes, 'VmHWM'):.0f} MB at peak"
            print(
                f"{'taught' if taught else 'poker'} deck, {codec}: {share:.1%} of a core, {memory}",
                flush=True,
            )


if __name__ == "__main__":
    for run in (("MJPG", False), ("mp4v", False), ("MJPG", True)):
        measure(*run)
