"""How well rests and reaches are seen, with careless simulated Chimera players. No card is read.

    python -m benchmarks.reaches [FIRST_SEED] [HANDS]

Every second hand has a stand that trembles by 1 pixel in 480, and a lamp that flickers by 10%.
"""

import sys
import time
from collections import Counter

import numpy as np

from companion.games.chimera.simulator.party import Deed, Party
from companion.simulator.rig import Script
from companion.simulator.stage import Stage
from companion.storage.preferences import DEFAULT_AREA
from vision.imaging.rests import CARD_PATIENCE, Rest, RestDetector
from vision.process.messages import apart

RIGHT_WITHIN = 30
LEAST_PAUSE = 0.4


class Trial:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.delays: list[float] = []
        self.seconds = 0.0

    def watch_hand(self, seed: int, *, unsteady: bool) -> None:
        stage, detector = Stage(seed), RestDetector(DEFAULT_AREA, CARD_PATIENCE)
        stage.tremble, stage.flicker = (4, 0.1) if unsteady else (0, 0)
        rests: dict[float, Rest] = {}

        def wait(seconds: float) -> None:
            until = stage.now + seconds
            while stage.now < until:
                glance, began = stage.glance(detector.interval), time.process_time()
                if rest := detector.feed(glance, stage.now):
                    rests[stage.now] = rest
                self.seconds += time.process_time() - began
                self.counts["glances"] += 1

        deeds = Party(stage, Script(seed, careless=True), wait, lambda seat, words: None).play_hand().deeds
        self._judge_reaches(deeds, rests)
        self._judge_rests(deeds, rests)

    def _judge_reaches(self, deeds: tuple[Deed, ...], rests: dict[float, Rest]) -> None:
        visits = [visit for rest in rests.values() for visit in rest.visits]
        explained = set()
        for deed in deeds:
            during = [visit for visit in visits if visit.began < deed.ended and deed.began < visit.ended]
            right = [visit for visit in during if apart(visit.bearing, deed.bearing) < RIGHT_WITHIN]
            others = [visit for visit in during if deed.began < visit.deepest < deed.ended]
            self.counts["reaches"] += 1
            self.counts["right" if right else "wrong" if others else "missed"] += 1
            middle = (deed.began + deed.ended) / 2
            explained.add(min(right or others, key=lambda visit: abs(visit.deepest - middle), default=None))
        self.counts["extra"] += len(set(visits) - explained)

    def _judge_rests(self, deeds: tuple[Deed, ...], rests: dict[float, Rest]) -> None:
        for deed, next_began in zip(deeds, [*(deed.began for deed in deeds[1:]), np.inf], strict=True):
            margin = 0.15 * (deed.ended - deed.began)
            self.counts["under an arm"] += any(deed.began + margin < at < deed.ended - margin for at in rests)
            if next_began - deed.ended >= LEAST_PAUSE:
                self.counts["pauses"] += 1
                noticed = [at for at in rests if deed.ended - margin <= at < next_began + 0.15]
                self.delays += [at - deed.ended for at in noticed[:1]]

    def summary(self) -> str:
        counts = self.counts
        shares = ", ".join(
            f"{name} {counts[name] / counts['reaches']:.1%}"
            for name in ("right", "wrong", "missed", "extra", "under an arm")
        )
        median, late = np.percentile(self.delays, (50, 95))
        return (
            f"{counts['reaches']} reaches: {shares}\n"
            f"  {len(self.delays)} of {counts['pauses']} pauses noticed, after {median:.2f} s ({late:.2f} s at p95)\n"
            f"  {1000 * self.seconds / counts['glances']:.1f} ms of processor time a glance"
        )


def main(first: int = 1000, hands: int = 30) -> None:
    steady, unsteady = Trial(), Trial()
    for seed in range(first, first + hands):
        (unsteady if seed % 2 else steady).watch_hand(seed, unsteady=bool(seed % 2))
    print(f"steady: {steady.summary()}\nunsteady: {unsteady.summary()}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
