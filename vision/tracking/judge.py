"""Dice have come to rest. Compared with the last rest: a throw, a push, or nothing new?"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from ..reading import Box
from .evidence import Evidence
from .glance import Glance, Overlay
from .stillness import Sighting

# In lengths of a die's box.
EXACTLY = 0.06
IN_PLACE = 0.3
JOLT = 0.6
NUDGE = 1.6
TOUCHING = 1.2  # between centres
PUSHED_BY = 0.3
PUSH_REACH = 3  # how far from the line between the dice a push may end

UNTURNED = 0.72  # likeness, across changes of light
MOST_SPARES = 12


@dataclass(frozen=True)
class Rest:
    """The dice as they were last known to lie."""

    glance: Glance
    played: Sequence[Sighting]
    spares: Sequence[Sighting] = ()
    pushed: bool = False  # the gesture has been made since they were thrown


@dataclass(frozen=True)
class Verdict:
    kind: Literal["throw", "push", "same", "too_few"]
    rest: Rest  # what to remember, if the verdict is accepted
    dice: Sequence[Sighting] = field(default_factory=list)
    doubt: str | None = None


@dataclass(frozen=True)
class Move:
    """An old die and the new one that it most likely is."""

    old: Sighting
    new: Sighting

    @property
    def distance(self) -> float:
        return self.old.die.box.dice_from(self.new.die.box)

    @property
    def same_face(self) -> bool:
        return self.old.die.value == self.new.die.value

    @property
    def unturned(self) -> bool:
        return self.old.likeness(self.new) > UNTURNED

    @property
    def doubtful(self) -> bool:
        return bool(self.old.die.doubt or self.new.die.doubt)

    @property
    def stayed(self) -> bool:
        """A finger on a die, or a change of light, can alter what it reads as."""
        covered = self.new.die.doubt == "covered"
        return self.distance < IN_PLACE and (covered or self.unturned)

    @property
    def shows_another_face(self) -> bool:
        return not (self.same_face or self.stayed or (self.doubtful and self.distance < NUDGE))


class Judge:
    def __init__(
        self, before: Rest, between: Sequence[Glance], now: Glance, dice: list[Sighting], count: int
    ) -> None:
        self._now, self._dice, self._count, self._pushed = now, dice, count, before.pushed
        overlay = Overlay(before.glance, now)
        known = [old.at(overlay.place(old.die.box)) for old in (*before.played, *before.spares)]
        self._placed = dict(zip(self._shifted(known), known, strict=True))
        known = list(self._placed)
        self._played, self._spares = known[: len(before.played)], known[len(before.played) :]
        self._evidence = Evidence(overlay, between, [old.die.value for old in known])
        self._stayed = _staying(known, dice)

    def verdict(self) -> Verdict:
        fresh = self._fresh()
        kept = [new for new, old in self._stayed.items() if old in self._played]
        if len(fresh) + len(kept) < self._count:  # a spare may have been taken up and thrown
            spares = [Move(old, new) for new, old in self._stayed.items() if new not in kept]
            fresh += [move.new for move in spares if fresh + kept and self._left(move)]
        if len(fresh) > self._count:
            fresh.sort(key=lambda new: (new.die.doubt is not None, -new.die.confidence))
            return self._compare(fresh[: self._count], "extra_die")
        if len(fresh) == self._count:
            return self._compare(fresh)
        if len(fresh) + len(kept) == self._count:
            return self._compare(fresh + kept)
        hidden = [old for old in self._played if old not in self._stayed.values()]
        if len(fresh) + len(kept) < self._count:
            played = [*kept, *fresh, *hidden][: 2 * self._count]
            return Verdict("too_few", self._rest(played, self._pushed), fresh + kept)
        return Verdict("same", self._rest(kept, self._pushed))  # one more die, beside the old ones

    def _shifted(self, known: list[Sighting]) -> list[Sighting]:
        """On a plain table only the dice show that the camera was bumped."""
        wanted = max(min(len(known), len(self._dice)), 2)
        if len(_staying(known, self._dice)) >= wanted or not self._dice:
            return known
        for old in known:
            right, down = np.subtract(self._dice[0].die.box.centre, old.die.box.centre).tolist()
            boxes = (other.die.box for other in known)
            moved = [Box(box.x + right, box.y + down, box.width, box.height) for box in boxes]
            shifted = [other.at(box) for other, box in zip(known, moved, strict=True)]
            if len(_staying(shifted, self._dice)) >= wanted:
                return shifted
        return known

    def _fresh(self) -> list[Sighting]:
        """The dice that came. A spare that was knocked aside did not, nor a blot on the cloth."""
        fresh = [new for new in self._dice if new not in self._stayed]
        fresh = [new for new in fresh if not self._evidence.was_there(new.die.box)]
        for spare in self._spares:
            moves = [move for new in fresh if (move := Move(spare, new)).same_face]
            if not moves or spare in self._stayed.values():
                continue
            nearest = min(moves, key=lambda move: move.distance)
            knocked = len(fresh) > self._count and (nearest.distance < NUDGE or nearest.unturned)
            if knocked or nearest.distance < JOLT:
                fresh.remove(nearest.new)
                self._stayed[nearest.new] = spare
        return fresh

    def _compare(self, dice: list[Sighting], doubt: str | None = None) -> Verdict:
        moves = self._moves(dice)
        if len(moves) < self._count:
            unmoved = "unmoved" if any(new in self._stayed for new in dice) else None
            return Verdict("throw", self._rest(dice), dice, doubt or unmoved)
        if self._is_push(moves):
            return Verdict("same" if self._pushed else "push", self._rest(dice, pushed=True), dice)
        if not self._is_throw(moves):
            return Verdict("same", self._rest(dice, self._pushed))
        if any(m.distance < JOLT and not self._was_thrown(m) for m in moves):
            doubt = doubt or "unmoved"
        return Verdict("throw", self._rest(dice), dice, doubt)

    def _moves(self, dice: list[Sighting]) -> list[Move]:
        """Pairs the dice off so that the least seems to have happened."""
        moves: list[Move] = []
        options = [Move(old, new) for old, new in itertools.product(self._played, dice)]
        for move in sorted(options, key=lambda m: (not m.stayed, not m.same_face, m.distance)):
            if all(move.old is not made.old and move.new is not made.new for made in moves):
                moves.append(move)
        return moves

    def _is_throw(self, moves: list[Move]) -> bool:
        if all(move.stayed for move in moves):
            # No throw repeats itself exactly; a hand the colour of the table is likelier.
            near = not all(map(self._exactly_as_it_was, moves)) and self._were_away
            return all(map(self._left, moves)) and (near or self._evidence.strayed)
        moved = [move for move in moves if not self._exactly_as_it_was(move)]
        if any(move.shows_another_face for move in moved) or any(map(self._left, moved)):
            return True
        return self._evidence.tumbled and not any(move.stayed for move in moves)

    def _is_push(self, moves: list[Move]) -> bool:
        if len(moves) != 2:
            return False
        first, second = moves
        before = first.old.die.box.dice_from(second.old.die.box)
        after = first.new.die.box.dice_from(second.new.die.box)
        if min(before, after) > TOUCHING or abs(before - after) < PUSHED_BY:
            return False
        if not (first.same_face and second.same_face):
            # Touching dice may be misread, so faces prove nothing: the places must tell.
            line = first.old.die.box, second.old.die.box
            if self._pushed or any(_off_line(m.new.die.box, *line) > PUSH_REACH for m in moves):
                return False
            if self._were_away or self._evidence.tumbled or any(map(self._left, moves)):
                return False
        # Lifting one die and setting it by the other is the gesture too, but only once.
        return not (any if self._pushed else all)(map(self._left, moves))

    @property
    def _were_away(self) -> bool:
        return self._evidence.were_away(len(self._dice) - self._count)

    def _was_thrown(self, move: Move) -> bool:
        return move.shows_another_face or self._left(move)

    def _left(self, move: Move) -> bool:
        others = [new.die.box for new in self._stayed if new is not move.new]
        old = self._placed[move.old].die
        return self._evidence.left(old.value, old.box, move.new.die.box, others)

    def _exactly_as_it_was(self, move: Move) -> bool:
        return move.stayed and self._placed[move.old].die.box.dice_from(move.new.die.box) < EXACTLY

    def _rest(self, played: list[Sighting], pushed: bool = False) -> Rest:
        """A die that stayed keeps its surer reading, and a spare out of sight keeps its place."""

        def surest(new: Sighting) -> Sighting:
            old = self._stayed.get(new)
            return old.at(new.die.box) if old and new.die.doubt and not old.die.doubt else new

        spares = [new for new in self._dice if new not in played]
        spares += [old for old in self._spares if old not in self._stayed.values()]
        return Rest(self._now, [*map(surest, played)], [*map(surest, spares[:MOST_SPARES])], pushed)


def _staying(known: list[Sighting], dice: list[Sighting]) -> dict[Sighting, Sighting]:
    """Each new die that is an old one, with that old one."""
    return {new: old for new in dice for old in reversed(known) if Move(old, new).stayed}


def _off_line(box: Box, start: Box, end: Box) -> float:
    along, offset = np.subtract(end.centre, start.centre), np.subtract(box.centre, start.centre)
    share = np.clip(offset @ along / max(along @ along, 1), 0, 1)
    return math.hypot(*(offset - share * along)) / box.size
