"""Everything that happens at a table, as steps of a script. Each step returns the film."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from ..render.chance import Chance
from .hands import Shape
from .reel import Reel
from .stage import Hand, Look, Piece, Spot

PAIR = 0, 1
TOUCHING = 1.1  # die edges; dice are painted one by one, so only a gap gives them their seam
OUT_OF_VIEW = 16  # die edges


@dataclass
class Expected:
    """What a tracker should report, and from when."""

    kind: Literal["throw", "void", "push"]
    dice: tuple[int, ...]
    rest: float
    until: float = math.inf


class Film:
    def __init__(
        self,
        seed: str,
        look: Look | None = None,
        fps: float = 15,
        uneven: bool = False,
        hand_held: bool = False,
    ) -> None:
        self.look = look or Look()
        self.reel = Reel(seed, self.look, fps, uneven, hand_held)
        self.chance, self.expected = Chance(f"footage/{seed}"), list[Expected]()

    def wait(self, seconds: float) -> Self:
        for _ in self.reel.during(seconds):
            pass
        return self

    def lay(self, value: int, index: int, spot: Spot | None = None) -> Self:
        """A die that is simply there."""
        self._put(index, Piece(spot or self._free_spot(), value, self.chance.uniform(0, 360)))
        return self

    def turn_over(self, index: int, value: int) -> Self:
        """Another face, from one frame to the next."""
        self._put(index, replace(self._die(index), value=value))
        return self

    def throw(
        self,
        *values: int,
        which: Sequence[int] = (0, 1, 2),
        spots: Sequence[Spot] = (),
        touching: bool = False,
        spin: float = 0,
        lean: float = 0,
        counts: bool = True,
    ) -> Self:
        """Dice tumble in. The last may `spin` on for some seconds, or come to rest at a `lean`."""
        chance, ends = self.chance, dict[int, Piece]()
        for at, (index, value) in enumerate(zip(which, values, strict=False)):
            spot = spots[at] if spots else self._free_spot([end.spot for end in ends.values()])
            ends[index] = Piece(spot, value, chance.uniform(0, 360))
        last = list(ends)[-1]
        ends[last] = replace(ends[last], lean=lean, propped=bool(lean))
        if touching:
            ends[last] = replace(ends[last], spot=self._beside(ends[0]), angle=ends[0].angle + 90)
        start = self._away((self.look.size[0] / 2, self.look.size[1] / 2), chance.angle())
        times = {index: chance.uniform(0.55, 0.9) for index in ends}
        lasting = max(times.values())
        for done in self.reel.during(lasting):
            for index, end in ends.items():
                self._put(index, self._tumbling(start, end, min(done * lasting / times[index], 1)))
        for done in self.reel.during(spin) if spin else ():
            turn = (1 - done) * (spin * 500 + 60) - 60 * (done == 1)
            wobble = 0 if done == 1 else 15 + 25 * (1 - done)
            self._put(last, replace(ends[last], angle=ends[last].angle + turn, lean=wobble))
        if counts:
            self._expect("void" if lean else "throw")
        return self

    def slam(self, *values: int) -> Self:
        """Dice come down under a cup, which is then lifted."""
        chance, (x, y) = self.chance, self._free_spot(margin=3.2)
        way, reach = chance.angle(), 1.05 * self.look.die_px
        self._reach((x, y), "cup", 0.3)
        for index, value in enumerate(values):
            side = reach * (2 * index - 1)
            self.lay(value, index, (x + side * math.cos(way), y + side * math.sin(way)))
        self.wait(chance.uniform(0.5, 3))
        self._expect("throw")
        return self._withdraw()

    def pick_up(self, which: Sequence[int] = PAIR) -> Self:
        self._end_rest()
        for index in [index for index in which if index in self.reel.now.dice]:
            self._reach(self._die(index).spot, "open", 0.3)
            self._put(index, None)
        return self._withdraw("fist")

    def scoop(self, pause: float = 1) -> Self:
        """The dice are swept together, lie a moment by the fingers, and are lifted."""
        self._end_rest()
        self._slide(1, self._beside(self._die(0), self._die(1).spot), self._die(0).angle, "finger")
        return self.wait(pause).pick_up()

    def push(self, apart: bool = False, reads: int | None = None) -> Self:
        """The standing gesture. With `reads`, the pushed die ends up showing another face."""
        self._end_rest()
        other, die = self._die(0), self._die(1)
        spot = self._beside(other, die.spot, 3 if apart else TOUCHING)
        self._slide(1, spot, other.angle, self.chance.choice(["finger", "open"]))
        self.turn_over(1, reads or die.value)
        self._expect("push")
        return self._withdraw()

    def nudge(self, index: int = 0) -> Self:
        die, (x, y) = self._die(index), self._die(1 - index).spot
        away = math.atan2(die.spot[1] - y, die.spot[0] - x) + self.chance.around(1.2)
        reach = self.look.die_px * self.chance.uniform(0.3, 1.2)
        spot = self._inside(
            (die.spot[0] + reach * math.cos(away), die.spot[1] + reach * math.sin(away))
        )
        self._slide(index, spot, die.angle + self.chance.around(25), "finger")
        return self._withdraw()

    def cover(self, seconds: float = 0.8) -> Self:
        """A hand passes over each die, or over an empty table, and leaves."""
        spots = [die.spot for die in self.reel.now.dice.values()] or [self._free_spot()]
        for x, y in spots:
            miss = self.chance.choice([0, 2.3]) * self.look.die_px
            self._reach((x + miss, y), "open", 0.3)
            self.wait(seconds / len(spots))
        return self._withdraw()

    def show_in_palm(self, *values: int, seconds: float = 1.5) -> Self:
        self._reach(self._free_spot(margin=3), "open", 0.4)
        hand = self.reel.now.hand
        assert hand is not None
        for index, value in enumerate(values):
            spot = hand.spot[0] + (1.5 * index - 0.75) * self.look.die_px, hand.spot[1]
            self._put(index, Piece(spot, value, self.chance.uniform(0, 360), in_palm=True))
        self.wait(seconds)
        for index in range(len(values)):
            self._put(index, None)
        return self._withdraw("fist")

    def bump_camera(self) -> Self:
        chance, start, reach = self.chance, self.reel.now.camera, self.look.die_px
        end = chance.around(0.7 * reach), chance.around(0.5 * reach), chance.around(2.5)
        for done in self.reel.during(0.5):
            shake = (1 - done) * math.sin(25 * done) * 0.6 * reach
            x, y, turn = (a + (b - a) * done for a, b in zip(start, end, strict=True))
            self.reel.set(camera=(x + shake, y - shake, turn), blur=2.5 * (1 - done))
        return self

    def bump_table(self) -> Self:
        """Every die hops a little, and keeps its face."""
        for _ in self.reel.during(0.25):
            for index, die in self.reel.now.dice.items():
                x, y = (at + self.chance.around(0.1 * self.look.die_px) for at in die.spot)
                self._put(index, replace(die, spot=(x, y), angle=die.angle + self.chance.around(7)))
        return self

    def pass_shadow(self, seconds: float = 1.5) -> Self:
        for done in self.reel.during(seconds):
            self.reel.set(shadow=None if done == 1 else 1.6 * done - 0.3)
        return self

    def set_light(self, level: float, tint: tuple[float, float, float] = (1, 1, 1)) -> Self:
        self.reel.set(light=tuple(level * channel for channel in tint))
        return self

    def lose_focus(self, seconds: float) -> Self:
        self.reel.set(blur=self.look.die_px / 5)
        self.wait(seconds).reel.set(blur=0)
        return self

    def _expect(self, kind: Literal["throw", "void", "push"]) -> None:
        self._end_rest()
        faces = sorted((self._die(index).value for index in PAIR), reverse=True)
        self.expected.append(
            Expected(kind, () if kind == "push" else tuple(faces), self.reel.now.time)
        )

    def _end_rest(self) -> None:
        if self.expected:
            self.expected[-1].until = min(self.expected[-1].until, self.reel.now.time)

    def _die(self, index: int) -> Piece:
        return self.reel.now.dice[index]

    def _put(self, index: int, die: Piece | None) -> None:
        others = {at: other for at, other in self.reel.now.dice.items() if at != index}
        self.reel.set(dice=others | {index: die} if die else others)

    def _tumbling(self, start: Spot, end: Piece, done: float) -> Piece:
        left, chance = (1 - done) ** 2, self.chance
        spot = _between(end.spot, start, left)
        if done > 0.85:  # the last of it is a slide
            return replace(
                end, spot=spot, angle=end.angle + 900 * left, propped=end.propped and not left
            )
        pose: dict[str, Any] = {"angle": 100 * chance.randrange(3), "lean": 30}
        return Piece(spot, chance.randint(1, 6), smear=(1 - done) * 0.6 * self.look.die_px, **pose)

    def _free_spot(self, taken: Sequence[Spot] = (), margin: float = 2.2) -> Spot:
        edge, others = margin * self.look.die_px, [die.spot for die in self.reel.now.dice.values()]
        room = self.look.die_px * max(2.4, margin + 0.6)
        while True:
            x, y = (self.chance.uniform(edge, side - edge) for side in self.look.size)
            if all(math.dist((x, y), other) > room for other in (*taken, *others)):
                return x, y
            room *= 0.995

    def _inside(self, spot: Spot) -> Spot:
        edge = 1.6 * self.look.die_px
        x, y = (
            min(max(at, edge), side - edge) for at, side in zip(spot, self.look.size, strict=True)
        )
        return x, y

    def _beside(self, die: Piece, towards: Spot | None = None, edges: float = TOUCHING) -> Spot:
        """Face to face with a die, on the side nearest a spot or the picture's middle."""
        squash, reach = math.sin(math.radians(self.look.degrees)), edges * self.look.die_px
        ways = [math.radians(die.angle + turn) for turn in (0, 90, 180, 270)]
        x, y = die.spot
        sides = [(x + reach * math.cos(way), y - reach * math.sin(way) * squash) for way in ways]
        goal = towards or (self.look.size[0] / 2, self.look.size[1] / 2)
        return min(sides, key=lambda side: (side != self._inside(side), math.dist(side, goal)))

    def _away(self, spot: Spot, angle: float) -> Spot:
        far = max(OUT_OF_VIEW * self.look.die_px, 0.7 * self.look.size[0])
        return spot[0] + far * math.cos(angle), spot[1] + far * math.sin(angle)

    def _reach(self, spot: Spot, shape: Shape, seconds: float, angle: float | None = None) -> None:
        angle = self.chance.angle() if angle is None else angle
        hand = self.reel.now.hand or Hand(self._away(spot, angle), shape, angle)
        for done in self.reel.during(seconds):
            self.reel.set(hand=Hand(_between(spot, hand.spot, (1 - done) ** 2), shape, hand.angle))

    def _withdraw(self, shape: Shape | None = None) -> Self:
        if hand := self.reel.now.hand:
            gone = self._away(self._away(hand.spot, hand.angle), hand.angle)
            for done in self.reel.during(0.45):
                spot = _between(hand.spot, gone, done**2)
                self.reel.set(
                    hand=Hand(spot, shape or hand.shape, hand.angle) if done < 1 else None
                )
        return self

    def _slide(self, index: int, spot: Spot, angle: float, shape: Shape) -> None:
        die = self._die(index)
        behind = math.atan2(die.spot[1] - spot[1], die.spot[0] - spot[0])
        gap = 0.5 * self.look.die_px if shape == "finger" else 0

        def grip(at: Spot) -> Spot:
            return at[0] + gap * math.cos(behind), at[1] + gap * math.sin(behind)

        self._reach(grip(die.spot), shape, 0.35, behind)
        turn = (angle - die.angle + 45) % 90 - 45
        for done in self.reel.during(0.5):
            at = _between(die.spot, spot, done)
            self._put(index, replace(die, spot=at, angle=die.angle + turn * done))
            self.reel.set(hand=Hand(grip(at), shape, behind))


def _between(start: Spot, end: Spot, share: float) -> Spot:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
