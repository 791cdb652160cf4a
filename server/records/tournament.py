"""A tournament's draw, who advances, and everyone's place. It knows no table and no database."""

import math
import random
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct, field

from mexico.names import MOST_PLAYERS, identity

NO_PLACE = MOST_PLAYERS * 100


class Ruling(Struct):
    """The host's word on who advances. It lapses if a correction changes what it overruled."""

    advancing: list[str]
    overruled: list[str]


class Group(Struct):
    """Those who play one game."""

    stage: int
    table: str
    players: list[str]
    game: int | None = None
    due: str | None = None  # the id of the request that is to start its game
    absent: list[str] = field(default_factory=list)  # withdrawn by the host
    ruling: Ruling | None = None
    advanced: list[str] | None = None  # fixed when the next stage is drawn
    # These follow from the game.
    places: dict[str, int] | None = None
    gone: list[str] = field(default_factory=list)

    @property
    def present(self) -> list[str]:
        return [name for name in self.players if name not in self.absent + self.gone]

    def place(self, name: str) -> int:
        return (self.places or {}).get(name, NO_PLACE)


class Dispute(Struct):
    """A correction has changed a game after the next stage was drawn."""

    group: int
    stage: int
    table: str
    should: list[str]  # did not advance, and now would
    should_not: list[str]
    unfinished: bool  # the game has no winner any more
    can_swap: bool


class Tournament(Struct):
    name: str
    tables: list[str]
    advance: int
    seats: int
    kind: str
    rules: dict[str, Any]
    started_at: float
    night: int  # the last in which the host saw to it
    groups: list[Group] = field(default_factory=list)
    stopped: bool = False
    id: int = 0

    @property
    def stage(self) -> int:
        return self.groups[-1].stage if self.groups else 0

    @property
    def current(self) -> list[Group]:
        return self.of_stage(self.stage)

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(name for group in self.groups for name in group.players))

    @property
    def is_final(self) -> bool:
        return len(self.current) == 1

    @property
    def is_stage_over(self) -> bool:
        return all(self.advancing(group) is not None for group in self.current)

    @property
    def is_over(self) -> bool:
        return self.is_final and self.is_stage_over

    def of_stage(self, stage: int) -> list[Group]:
        return [group for group in self.groups if group.stage == stage]

    def spelling(self, name: str) -> str | None:
        return next((other for other in self.players if identity(other) == identity(name)), None)

    def draw(self, players: Sequence[str]) -> None:
        """Adds a stage. Its groups differ in size by one at most."""
        count = max(
            math.ceil(len(players) / self.seats),
            min(len(self.tables), len(players) // (self.advance + 1)),
        )
        if self.groups and len(players) <= self.seats:
            count = 1
        order, stage = random.sample(players, len(players)), self.stage + 1
        if self.groups:  # dealt group by group, so that those who have just met are spread out
            met = {name: at for at, group in enumerate(self.groups) for name in group.players}
            order.sort(key=met.__getitem__)
        for at in range(count):
            seats = order[at::count]
            random.shuffle(seats)
            self.groups.append(Group(stage, self.tables[at % len(self.tables)], seats))

    def quota(self, group: Group) -> int:
        """Someone must drop out of each game, or a tournament might never end."""
        is_final = len(self.of_stage(group.stage)) == 1
        return 1 if is_final else max(min(self.advance, len(group.players) - 1), 1)

    def earned(self, group: Group) -> list[str] | None:
        """Who advances by the game, with all who tie for the last place. None until it is over."""
        if group.places is None:
            return group.present if group.game is None and len(group.present) < 2 else None
        placed = sorted(filter(group.places.__contains__, group.present), key=group.place)
        last = max(map(group.place, placed[: self.quota(group)]), default=0)
        return [name for name in placed if group.place(name) <= last]

    def ruling(self, group: Group) -> Ruling | None:
        """If it still holds."""
        holds = group.ruling and set(group.ruling.overruled) == set(self.earned(group) or ())
        return group.ruling if holds else None

    def advancing(self, group: Group) -> list[str] | None:
        if ruling := self.ruling(group):
            return [name for name in ruling.advancing if name not in group.absent]
        return self.earned(group)

    def rule(self, group: Group, advancing: list[str]) -> None:
        group.ruling = Ruling(advancing, self.earned(group) or [])

    def tied(self, group: Group) -> list[str]:
        """Those who share the last place that advances, if they are too many and undecided."""
        earned = self.earned(group) or []
        if self.ruling(group) or len(earned) <= self.quota(group):
            return []
        return [name for name in earned if group.place(name) == group.place(earned[-1])]

    def disputes(self) -> Iterator[Dispute]:
        for at, group in enumerate(self.groups):
            now = self.advancing(group)
            if group.advanced is None or (now is not None and set(now) == set(group.advanced)):
                continue
            should = [name for name in now or () if name not in group.advanced]
            should_not = [name for name in group.advanced if now and name not in now]
            can_swap = bool(now) and group.stage == self.stage - 1 and not self.stopped
            yield Dispute(at, group.stage, group.table, should, should_not, now is None, can_swap)

    def standings(self) -> list[tuple[str, int | None]]:
        """Best first. Whoever got further is ahead; within a stage, the place at the table counts.

        Those who are still in have no place yet, nor has anyone in a stage that is not over.
        """
        keys: dict[str, tuple[int, bool, int]] = {}
        open_places: set[str] = set()
        is_stage_over, is_over = self.is_stage_over, self.is_over
        for group in self.groups:
            ahead = (self.advancing(group) or []) if group.advanced is None else group.advanced
            for name in group.players:
                is_in = name in ahead
                rank = NO_PLACE if name in group.gone else group.place(name)
                keys[name] = -group.stage, not is_in, 0 if is_in else rank
                is_open = not is_stage_over or (is_in and not is_over)
                if group.stage == self.stage and is_open and not self.stopped:
                    open_places.add(name)
        order = sorted(keys.values())
        return [
            (name, None if name in open_places else order.index(keys[name]) + 1)
            for name in sorted(keys, key=keys.__getitem__)
        ]

    def rename(self, old: str, new: str) -> None:
        def changed(name: str) -> str:
            return new if identity(name) == identity(old) else name

        for group in self.groups:
            lists = [group.players, group.absent, group.gone, group.advanced or []]
            if group.ruling:
                lists += [group.ruling.advancing, group.ruling.overruled]
            for names in lists:
                names[:] = map(changed, names)
            if group.places:
                group.places = {changed(name): place for name, place in group.places.items()}
