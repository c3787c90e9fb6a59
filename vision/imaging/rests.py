"""Watches a stream of glances for the moments at which the table comes to rest."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.imaging.changes import log_light, movement, quantile
from vision.imaging.foreground import Background, Foreground
from vision.imaging.limbs import bearing_of, points_of
from vision.imaging.pictures import within
from vision.imaging.reaches import ReachTracker
from vision.process.messages import Area, ArmReach
from vision.scenes.observations import Frame

STILL_FOR = 0.19
"""Seconds, or two glances. One still glance is enough if the movement ended with an arm leaving."""
ARM_PATIENCE = 2.5
"""After this long, an arm that lies still over the play area is taken to belong there."""
CARD_PATIENCE = 0.45
"""A token read in the hand is a false move. Cards read too early cost nothing, and too late are swept away."""
UNLIT_AFTER, RESTLESS_AFTER = 3.0, 8.0

_ARM_LEAVING, _SUSPICION = 0.25, 0.7
_TIDYING = 0.4
"""How long a rest waits for a hand that is still busy outside the play area, as with a won pile."""
_OUTSIDE_STILL_FOR = 0.5
_NOT_THE_RIM: Area = (0.07, 0.07, 0.93, 0.93)
"""Beyond this, people fidget with their own cards all the time."""
_SHAKE = 0.45
"""In pixels of a glance, which is a little over one in 480."""
_MOVING, _PILE, _ALL_OVER = 0.001, 0.004, 0.07
"""Shares of a picture that has changed."""
_DARK, _DAZZLED = 24, 250
_JOIN = np.ones((5, 5), np.uint8)


@dataclass(frozen=True)
class Rest:
    """The fields are those of a `Sighting`."""

    began: float
    ended: float
    visits: tuple[ArmReach, ...] = ()
    obscured: bool = False
    set_down: tuple[float, ...] = ()


class RestDetector:
    """Says when the play area has come to rest after a change, and which arms reached in meanwhile.

    A trembling stand, a flickering lamp, a swinging exposure and a soft shadow are no movement.
    The first still glances give a rest too, and so does something left lying outside the area.
    """

    def __init__(self, area: Area, patience: float = ARM_PATIENCE) -> None:
        self.began: float | None = None
        """When the present movement did. None while the play area is at rest."""
        self.trouble: str | None = None
        """Why no rest can be seen, as the code of a `CameraFault`: `dark`, `dazzled` or `restless`."""
        self._area = area
        self._patience = patience
        self._reaches = ReachTracker(area, may_hide_arm=True)
        self._background: Background | None = None
        self._last: Frame | None = None
        self._rested: Frame | None = None
        """The light of the last rest."""
        self._fed = self._lit = self._moved = self._moved_anywhere = self._excused = 0.0
        self._commotion = 0.0
        """The share of the picture that has lately changed from glance to glance."""
        self._moved_outside: float | None = None
        """When something last moved clear of the rim, until it is known what that left lying."""

    @property
    def busy(self) -> bool:
        return self.began is not None

    @property
    def alert(self) -> bool:
        """Whether glances should come quickly: something moves, if only outside the play area."""
        return self.busy or self._moved_outside is not None

    @property
    def interval(self) -> float:
        """How many seconds after the last glance it wants the next."""
        if self._last is None:
            return 0.0
        return 0.1 if self.alert else 0.2

    def feed(self, glance: Frame, now: float) -> Rest | None:
        colours = glance.astype(np.float32)
        light = log_light(cv2.blur(colours, (2, 2)))
        last, self._last = self._last, light
        before, self._fed = self._fed, now
        if last is None or last.shape != light.shape:  # a camera's first frame is often a strange one
            self._background = self._rested = None
            self._reaches, self._lit = ReachTracker(self._area, may_hide_arm=True), now
            self._stir(now)
            return None
        if self._is_unlit(glance, now):
            return None
        moving = movement(light, last, _SHAKE)
        if _enough(moving):
            self._moved_anywhere = now
            if _enough(within(moving, _NOT_THE_RIM)):
                self._moved_outside = now
        stirred = _enough(within(moving, self._area)) or (not self.busy and self._has_crept(light))
        self._background = self._background or Background(colours)
        if not (stirred or self.alert):
            self._background = self._background.follow(colours)
            return None
        self._reaches.follow(Foreground(colours, self._background), moving, now)
        if stirred:
            self._stir(now)
            self._note_restlessness(moving, now)
            return None
        if self.began is None:
            return self._check_outside(colours, light, moving, now)
        if not self._has_settled(now, None if np.array_equal(light, last) else before):
            return None
        reaches, set_down = self._reaches, self._set_down(light, moving)
        return self._rest(
            colours, light, Rest(self.began, self._moved, reaches.visits(), reaches.resting, set_down)
        )

    def _stir(self, now: float) -> None:
        if self.began is None:
            self.began = self._excused = now
        self._moved = now

    def _has_crept(self, light: Frame) -> bool:
        """Movement that is too slow to show between two glances adds up."""
        if self._rested is None:
            return False
        return _enough(within(movement(light, self._rested, 2 * _SHAKE), self._area))

    def _has_settled(self, now: float, last_glance: float | None) -> bool:
        """`last_glance` is None if this one only repeats it, as a slow phone does even in mid-reach."""
        reaches, still_for = self._reaches, now - self._moved
        if reaches.resting:
            return still_for >= self._patience
        if reaches.suspected:
            return still_for >= min(_SUSPICION, self._patience)
        by_arm = self._moved - reaches.last_in_area < _ARM_LEAVING
        if by_arm and self._moved_anywhere == now:
            return still_for >= _TIDYING
        return still_for >= STILL_FOR or (by_arm and self._moved == last_glance and not reaches.crossing)

    def _check_outside(self, colours: Frame, light: Frame, moving: Frame, now: float) -> Rest | None:
        ended = self._moved_outside
        if ended is None or now - ended < _OUTSIDE_STILL_FOR:
            return None
        if not self._reaches.left_lying:
            self._start_from(colours, may_hide_arm=True)
            return None
        visits = self._reaches.visits(anywhere=True)
        began = min((visit.began for visit in visits), default=ended)
        return self._rest(colours, light, Rest(began, ended, visits, set_down=self._set_down(light, moving)))

    def _set_down(self, light: Frame, moving: Frame) -> tuple[float, ...]:
        """A card on a pile of cards changes only its pattern, so this looks for change, and not for colour."""
        if self._rested is None:
            return ()
        changed = movement(light, self._rested, _SHAKE).view(np.uint8)
        _count, labels = cv2.connectedComponents(cv2.dilate(changed, _JOIN))
        sizes = np.bincount(labels.ravel())
        bearings = []
        for label in np.flatnonzero(sizes[1:] > _PILE * labels.size) + 1:
            region = labels == label
            outside = np.count_nonzero(within(region, self._area)) < 0.6 * sizes[label]
            if outside and np.count_nonzero(region & moving) < 0.05 * sizes[label]:
                bearings.append(bearing_of(points_of(region).mean(), region.shape))
        return tuple(bearings)

    def _rest(self, colours: Frame, light: Frame, rest: Rest) -> Rest:
        self._start_from(colours, may_hide_arm=rest.obscured or self._rested is None)
        self.began = self.trouble = None
        self._rested, self._commotion = light, 0.0
        return rest

    def _start_from(self, colours: Frame, *, may_hide_arm: bool) -> None:
        self._background = Background(colours)
        self._reaches = ReachTracker(self._area, may_hide_arm=may_hide_arm)
        self._moved_outside = None

    def _is_unlit(self, glance: Frame, now: float) -> bool:
        """Such a glance is never a rest: it would look as if every card had been taken."""
        tones = glance[::4, ::4]
        dark, dazzled = quantile(tones, 0.998) < _DARK, quantile(tones, 0.1) > _DAZZLED
        if not (dark or dazzled):
            self._lit = now
            self.trouble = "restless" if self.trouble == "restless" else None
            return False
        self._stir(now)
        self._excused = now
        if now - self._lit >= UNLIT_AFTER:
            self.trouble = "dark" if dark else "dazzled"
        return True

    def _note_restlessness(self, moving: Frame, now: float) -> None:
        """People who deal or tidy up are no trouble. A picture that moves all over only seems to have arms."""
        self._commotion += 0.05 * (np.count_nonzero(moving) / moving.size - self._commotion)
        if now - self._excused > RESTLESS_AFTER:
            if self._commotion < _ALL_OVER and self._reaches.has_travelled(since=now - RESTLESS_AFTER):
                self._excused, self.trouble = now, None
            else:
                self.trouble = "restless"


def _enough(changed: Frame) -> bool:
    return int(np.count_nonzero(changed)) > max(3, _MOVING * changed.size)
