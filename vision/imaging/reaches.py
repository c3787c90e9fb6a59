"""Follows arms from glance to glance, and sums each up as one reach."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from vision.imaging.foreground import Foreground
from vision.imaging.limbs import (
    CROSSES,
    SAME_ARM,
    SHADOW_CROSSES,
    TOUCHES_ANOTHER,
    Limb,
    bearing_of,
    find_limbs,
    points_of,
)
from vision.imaging.pictures import within
from vision.process.messages import Area, ArmReach, apart
from vision.scenes.observations import Frame

_HAND_LENGTH, _LEAST_DEPTH, _HAND_STEP = 0.1, 0.08, 0.3
"""As shares of the picture's longer side. The step is how far a hand goes between two glances."""
_LOST_AFTER = 0.15
"""Seconds. An arm that was not seen for longer has left."""
_SAME_COLOUR = 40.0
_MOST_TRACKS, _MOST_POSES = 16, 100


@dataclass(frozen=True)
class _Pose:
    time: float
    limb: Limb
    hand: complex
    depth: float
    """From the entry to the hand."""
    in_area: bool


class _Track:
    def __init__(self, shape: tuple[int, ...], began: float, entry: complex) -> None:
        self.began = began
        self.seen = began
        """When it last moved, or was seen to hold still."""
        self.entry, self.certainty = entry, 0.0
        """Those of the latest pose among the most certain."""
        self.poses: deque[_Pose] = deque(maxlen=_MOST_POSES)
        self._shape = shape

    def move(self, limb: Limb, moving: Frame, now: float, *, in_area: bool) -> None:
        """The hand is the arm's moving part that is furthest from its entry."""
        entry = limb.entry or self.entry
        if limb.certainty >= self.certainty:
            self.entry, self.certainty = entry, limb.certainty
        depths = np.abs(moving - entry)
        hand = complex(moving[depths > depths.max() - _HAND_LENGTH * max(self._shape)].mean())
        self.poses.append(_Pose(now, limb, hand, abs(hand - entry), in_area))
        self.seen = now

    def enters_like(self, limb: Limb) -> bool:
        if limb.entry is None:
            return False
        return apart(bearing_of(limb.entry, self._shape), bearing_of(self.entry, self._shape)) < SAME_ARM

    def could_be(self, limb: Limb) -> bool:
        """Whether a limb that does not move is this arm.

        Cards that touch a pile at the edge look like an arm too, but are smaller, or differ from its sleeve.
        """
        if not self.enters_like(limb) or limb.size < max(pose.limb.size for pose in self.poses) / 2:
            return False
        deepest = max(self.poses, key=lambda pose: pose.depth)
        sleeves = (
            pose.limb.sleeve
            for pose in self.poses
            if pose.depth > deepest.depth * (0.5 if pose.time <= deepest.time else 0.8)
        )
        return any(
            sleeve and limb.sleeve and math.dist(sleeve, limb.sleeve) < _SAME_COLOUR for sleeve in sleeves
        )

    def is_part_of(self, other: "_Track") -> bool:
        """What moved only while another arm did, and had no sleeve or side of its own, was carried or thrown."""
        during = other.began < self.began and self.seen <= other.seen + _LOST_AFTER
        return during and (self.certainty < other.certainty or other.enters_like(self.poses[0].limb))

    @property
    def came_into_area(self) -> bool:
        """One glance is enough only of what is plainly no shadow."""
        held = self.seen > self.poses[-1].time and self.poses[-1].in_area
        return held or sum(pose.limb.opacity for pose in self.poses if pose.in_area) > 0.9

    def range(self, since: float) -> float:
        hands = [pose.hand for pose in self.poses if pose.time > since]
        return max((abs(hand - hands[0]) for hand in hands), default=0.0) / max(self._shape)

    def visit(self) -> ArmReach | None:
        """None if it never came far in."""
        poses, (height, width) = self.poses, self._shape
        deepest = max(poses, key=lambda pose: pose.depth)
        glimpsed = len(poses) < 2 and self.seen == self.began
        if glimpsed or deepest.depth < _LEAST_DEPTH * max(height, width):
            return None
        trust = [(pose.depth * pose.limb.certainty) ** 2 + 1e-9 for pose in poses]
        entry = np.average([pose.limb.entry or self.entry for pose in poses], weights=trust)
        opacity = float(np.median([pose.limb.opacity for pose in poses]))
        return ArmReach(
            bearing_of(entry, self._shape),
            self.began,
            poses[-1].time,
            tip=(deepest.hand.real / width, deepest.hand.imag / height),
            confidence=round(opacity * (1.0 if self.certainty == CROSSES else 0.7), 2),
            deepest=float(
                np.average([pose.time for pose in poses], weights=[pose.depth**4 for pose in poses])
            ),
            sleeve=deepest.limb.sleeve if deepest.limb.certainty >= TOUCHES_ANOTHER else None,
        )


class ReachTracker:
    """Follows the arms of one spell of movement. Its attributes are about the latest glance."""

    def __init__(self, area: Area, *, may_hide_arm: bool) -> None:
        """`may_hide_arm`: the background may have an arm in it, whose leaving is no arrival."""
        self.last_in_area = -math.inf
        """When an arm last moved over the play area."""
        self.crossing = False
        """Something new runs from the picture's edge into the play area."""
        self.resting = False
        """That is an arm which was followed on its way in."""
        self.suspected = False
        """That came all at once: it is a very quick arm, or a cut in a video."""
        self.left_lying = False
        """Something new and as large as a card lies clear of the picture's edge."""
        self._area = area
        self._may_hide_arm = may_hide_arm
        self._tracks: deque[_Track] = deque(maxlen=_MOST_TRACKS)
        self._fed = 0.0

    def follow(self, foreground: Foreground, moving: Frame, now: float) -> None:
        live = [track for track in self._tracks if self._fed - track.seen < _LOST_AFTER]
        self._fed = now
        self.crossing = self.resting = self.suspected = self.left_lying = False
        for limb, mask in sorted(
            find_limbs(foreground), key=lambda found: (-found[0].certainty, -found[0].size)
        ):
            points = points_of(mask & moving)
            if len(points) >= 4 and (track := self._track_for(limb, points.mean(), live, moving.shape)):
                in_area = bool(within(mask & moving, self._area).any())
                track.move(limb, points, now, in_area=in_area)
                self.last_in_area = now if in_area else self.last_in_area
            if not within(mask, self._area).any():
                self.left_lying |= limb.certainty < TOUCHES_ANOTHER and not foreground.is_uncovered(mask)
            elif limb.certainty >= SHADOW_CROSSES:
                self.crossing = True
                held = [track for track in live if track.could_be(limb)]
                if held and not (self._may_hide_arm and foreground.is_uncovered(mask)):
                    self.suspected, held[-1].seen = True, now
                    self.resting |= len(held[-1].poses) > 1

    def visits(self, *, anywhere: bool = False) -> tuple[ArmReach, ...]:
        """Those that came into the play area, or else all, in the order in which they were furthest in."""
        tracks = (
            track
            for track in self._tracks
            if (anywhere or track.came_into_area) and not any(map(track.is_part_of, self._tracks))
        )
        return tuple(sorted(filter(None, map(_Track.visit, tracks)), key=lambda visit: visit.deepest))

    def has_travelled(self, since: float) -> bool:
        """Whether a hand has gone some way across the table, as one that only fidgets does not."""
        return any(track.range(since) > _LEAST_DEPTH for track in self._tracks if track.certainty == CROSSES)

    def _track_for(
        self, limb: Limb, place: complex, live: list[_Track], shape: tuple[int, ...]
    ) -> _Track | None:
        """None if this is no arm, or a loose part of one that this glance has shown already."""
        same = [track for track in live if track.enters_like(limb)]
        if not same and limb.certainty < SHADOW_CROSSES:
            same = [track for track in live if abs(track.poses[-1].hand - place) < _HAND_STEP * max(shape)]
        if same:
            return same[-1] if same[-1].poses[-1].time < self._fed else None
        if limb.entry is None:
            return None
        track = _Track(shape, self._fed, limb.entry)
        self._tracks.append(track)
        live.append(track)
        return track
