"""The state machine that turns frames into throws.

    STARTING -> READY -> MOVING -> READY           a throw, or the same dice as before
                         MOVING -> HELD -> ...     until the hand has gone
                         MOVING -> PUSHED -> READY the standing gesture

All times are the frames' own, in seconds.
"""

import math
from collections import deque
from typing import Literal, NamedTuple

from ..capture.sources import Frame
from ..drawing import keepsake
from ..reader import Reader
from ..reader.tilt import CLEARLY_TILTED
from ..reading import Box, Die, Picture
from .events import Push, State, Throw
from .glance import Glance
from .hands import TableMemory
from .judge import Judge, Rest, Verdict
from .lookout import Lookout
from .stillness import Sighting, Track, follow

AT_REST_S = 0.2  # a die teeters on its edge for less than this
MORE_VOTES_S = 0.7  # a doubtful rest may clear up, as a hand or a wobble goes
TILTED_S = 1.2  # a die that spins on its corner looks tilted until it drops
PUSH_S = 1.0
ALONE_S = 4.0  # no die spins for longer, so the one at rest is on its own
HELD_S = 20.0  # no palm is this steady: it must be something new on the table
FOCUS_S = 1.0  # after that, a soft picture is taken to be of a smooth table
LONGEST_GAP_S = 2.5  # after more, anything may have happened unseen

GLANCES_KEPT = 60
IN_HAND = {"reach": 1.15, "share": 0.5}
HAND_NEAR = {"reach": 1.5, "share": 0.06}

Status = Literal["ready", "moving", "one_die", "dark", "blurred", "small"]
WHOLE_PICTURE = Box(0, 0, 1, 1)


class Doubted(NamedTuple):
    """A throw that waits for more votes. It counts as it is if a die is taken up first."""

    throw: Throw
    verdict: Verdict
    dice_in_view: int


class Tracker:
    """Feed it every frame of one camera. `area` is the part to watch, in fractions of a frame."""

    def __init__(self, reader: Reader, dice: int = 2, area: Box = WHOLE_PICTURE) -> None:
        self._reader, self._count, self.area = reader, dice, area
        self.cup = False  # whether this table is known to throw with a cup
        self.reset()

    def interrupt(self) -> None:
        """Says that frames were lost, or that the next ones may come from another camera."""
        self.reset()

    def reset(self) -> None:
        """Forgets the table, so that the dice in the next frame are no throw."""
        self.state = State.STARTING
        self._last: Frame | None = None
        self._frame_gap, self._woke = 0.0, math.inf
        self._lookout = Lookout(self._reader, self._count, self.area)
        self._picture: Picture | None = None  # of the last glance
        self._rest: Rest | None = None
        self._between: deque[Glance] = deque(maxlen=GLANCES_KEPT)
        self._table = TableMemory()
        self._tracks: list[Track] = []
        self._judged: list[tuple[Track, float]] = []
        self._waiting: Verdict | None = None
        self._waiting_since = 0.0
        self._doubted: Doubted | None = None
        self._is_one_die = False

    @property
    def dice(self) -> tuple[Die, ...]:
        """Those in view at the last look."""
        return self._lookout.glance.dice if self._lookout.glance else ()

    @property
    def status(self) -> Status:
        """What to tell the person who aims the camera."""
        if self._lookout.trouble or self._is_one_die:
            return self._lookout.trouble or "one_die"
        return "ready" if self.state in (State.READY, State.STARTING) else "moving"

    def feed(self, frame: Frame) -> Throw | Push | None:
        self._keep_time(frame)
        glance = self._lookout.look(frame, self._is_unsettled)
        event = self._take_in(glance, frame.picture) if glance else None
        if self._lookout.glance and self.state not in (State.STARTING, State.HELD):
            self._table.note(self._lookout.glance, frame.time)
        return event or self._wait(frame.time)

    @property
    def _is_unsettled(self) -> bool:
        focusing = self.state is State.STARTING and self._lookout.trouble == "blurred"
        return focusing or (self.state is State.MOVING and bool(self._tracks))

    def _keep_time(self, frame: Frame) -> None:
        if last := self._last:
            self._frame_gap = frame.time - last.time
            if (
                not 0 <= self._frame_gap <= LONGEST_GAP_S
                or last.picture.shape != frame.picture.shape
            ):
                self.reset()
        self._last = frame

    def _take_in(self, glance: Glance, picture: Picture) -> Throw | None:
        self._picture, self._is_one_die = picture, False
        sightings = [Sighting.of(die, picture, glance.time) for die in glance.dice]
        self._tracks = follow(self._tracks, sightings, picture)
        if self._rest is None:
            # A camera's first frames are often black or unfocused.
            self._woke = min(self._woke, glance.time)
            focusing = self._lookout.trouble == "blurred" and glance.time - self._woke < FOCUS_S
            if glance.dice or not (focusing or self._lookout.trouble == "dark"):
                self._settle(Rest(glance, sightings))
            return None
        if self._lookout.trouble != "dark":
            self._between.append(glance)
        return self._review(self._rest, glance)

    def _review(self, rest: Rest, glance: Glance) -> Throw | None:
        # With few frames a second, the die stopped some time before the first that shows it still.
        stopped_by = glance.time - AT_REST_S + min(self._frame_gap / 2, AT_REST_S / 2)
        still = [track for track in self._tracks if track.since <= stopped_by]
        rolling = [track for track in self._tracks if track not in still]
        if self._doubted and len(self._tracks) < self._doubted.dice_in_view:
            return self._count_throw(self._doubted.throw, self._doubted.verdict)
        if not still or any(not track.last.die.doubt for track in rolling):
            self.state, self._waiting = State.MOVING if rolling else State.READY, None
            return None
        if self._judged == [(track, track.since) for track in still] and self.state is State.READY:
            self._follow_drift(rest, still)
            return None
        voted = {track.voted(): track for track in still}
        verdict = Judge(rest, self._between, glance, list(voted), self._count).verdict()
        if self.state is State.PUSHED and all(t.since <= self._waiting_since for t in still):
            verdict = verdict if verdict.kind != "throw" else self._waiting or verdict
        self._judged = []
        if verdict.kind == "throw":
            return self._weigh_throw(verdict, [voted[die] for die in verdict.dice], glance)
        if verdict.kind == "push":
            self._begin_push(
                verdict, [voted[d] for d in verdict.dice if d in voted] or still, glance
            )
        elif verdict.kind == "too_few":
            self._await_more(verdict, glance, State.MOVING if rolling else State.READY)
        else:
            self._settle(verdict.rest)
            self._judged = [(track, track.since) for track in still]
        return None

    def _follow_drift(self, rest: Rest, still: list[Track]) -> None:
        """The same dice, still at rest. Only a moving camera makes them worth noting again."""
        known = [old.die.box for old in (*rest.played, *rest.spares)]
        if any(all(t.last.die.box.dice_from(box) > 0.2 for box in known) for t in still):
            self._judged = []

    def _weigh_throw(self, verdict: Verdict, tracks: list[Track], glance: Glance) -> Throw | None:
        since, dice = max(track.since for track in tracks), [seen.die for seen in verdict.dice]
        if self._hand(glance, tracks, **IN_HAND):
            self._await(State.HELD, verdict, since)
            return None
        void = any(die.tilt > CLEARLY_TILTED for die in dice)
        doubts = [verdict.doubt, *(die.doubt for die in dice)]
        doubts.insert(1, "disagree" if any(track.disagrees for track in tracks) else None)
        doubt = "tilted" if void else next(filter(None, doubts), None)
        throw = self._throw(glance.time, verdict, doubt, void)
        if doubt and glance.time - since < (TILTED_S if void else MORE_VOTES_S):
            self.state, self._waiting = State.MOVING, None
            in_view = sum(track.since <= since for track in self._tracks)
            self._doubted = None if doubt == "unmoved" else Doubted(throw, verdict, in_view)
            return None
        return self._count_throw(throw, verdict)

    def _begin_push(self, verdict: Verdict, tracks: list[Track], glance: Glance) -> None:
        if self._hand(glance, tracks, **HAND_NEAR):
            self._await(State.HELD, verdict, glance.time)
        elif self.state is State.HELD:
            self._await(State.PUSHED, verdict, glance.time)
        else:
            since = max(track.since for track in tracks)
            began = self._waiting_since if self.state is State.PUSHED else since
            self._await(State.PUSHED, verdict, max(began, since))

    def _hand(self, glance: Glance, tracks: list[Track], reach: float, share: float) -> bool:
        boxes, since = [t.last.die.box for t in tracks], max(track.since for track in tracks)
        return self._table.hand_around(glance, boxes, since, reach, share)

    def _await(self, state: State, verdict: Verdict, since: float) -> None:
        self.state, self._waiting, self._waiting_since = state, verdict, since

    def _await_more(self, verdict: Verdict, glance: Glance, state: State) -> None:
        already = self._waiting is not None and self._waiting.kind == "too_few"
        self._await(state, verdict, self._waiting_since if already else glance.time)
        self._is_one_die = len(verdict.dice) == 1 and state is State.READY
        if not verdict.dice:  # only spares are in view
            self._waiting = None

    def _wait(self, time: float) -> Throw | Push | None:
        """What the passing of time alone brings about."""
        verdict, waited = self._waiting, time - self._waiting_since
        if verdict is None:
            return None
        if self.state is State.PUSHED and waited >= PUSH_S:
            self._settle(verdict.rest)
            return Push(time)
        if self.state is State.HELD and waited >= HELD_S:
            if verdict.kind == "throw":
                return self._count_throw(self._throw(time, verdict, "in_hand"), verdict)
            self.state = State.READY
        if verdict.kind == "too_few" and self.state is State.READY and waited >= ALONE_S:
            self._settle(verdict.rest)
        return None

    def _throw(self, time: float, verdict: Verdict, doubt: str | None, void: bool = False) -> Throw:
        assert self._picture is not None
        dice = sorted((seen.die for seen in verdict.dice), key=lambda die: -die.value)
        return Throw(time, tuple(d.value for d in dice), doubt, void, keepsake(self._picture, dice))

    def _count_throw(self, throw: Throw, verdict: Verdict) -> Throw:
        self._table.note_throw(verdict.rest.glance)
        self._settle(verdict.rest)
        return throw

    def _settle(self, rest: Rest) -> None:
        self.state, self._rest, self._waiting, self._doubted = State.READY, rest, None, None
        self._between = deque((g for g in self._between if g.time > rest.glance.time), GLANCES_KEPT)
