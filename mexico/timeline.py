"""The throws and seat changes as the table now remembers them, after all later mending."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from . import events
from .roll import Roll


@dataclass(frozen=True)
class Place:
    """Where a throw was dealt. Throws of one round, or of one turn, share its token."""

    round: object
    turn: object
    player: str
    roll_off: int


@dataclass
class Entry:
    """A throw, which may be void."""

    id: int
    dice: Roll
    source: str
    doubt: str | None
    seen: tuple[int, ...]
    void: bool
    is_question: bool = False  # void until someone says whether it was a throw
    then: Literal["stand", "continue"] | None = None
    place: Place | None = None  # once dealt, it stays there until it is dealt again
    kept: int | None = None
    gift: events.Gifted | None = None
    claimer: str | None = None  # it is then no throw, but what that player said of one


Item = Entry | events.TableChange | events.Call


class Timeline:
    """`changed_from` is the first position whose past an event has rewritten, for the dealer."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self.items = list(items)
        self.changed_from: int | None = None
        self._positions: dict[int, int] = {}
        self._index_from(0)

    def find(self, roll: int) -> Entry | None:
        return next(self.entries(self._positions[roll]), None) if roll in self._positions else None

    def position(self, roll: int) -> int:
        return self._positions[roll]

    def entries(self, start: int = 0, step: int = 1) -> Iterator[Entry]:
        """From that position to the end; with a step of -1, to the beginning."""
        for position in range(start, len(self.items) if step > 0 else -1, step):
            if isinstance(item := self.items[position], Entry):
                yield item

    def first_counted(self, start: int, step: int = 1) -> Entry | None:
        return next((entry for entry in self.entries(start, step) if not entry.void), None)

    def take(self, id: int, event: events.Happening) -> None:
        match event:
            case events.Thrown():
                self._take_throw(id, event)
            case events.Noticed(dice, source, doubt, seen, after):
                self._insert(Entry(id, dice, source, doubt, seen, True, is_question=True), after)
            case events.Dismissed(rolls):
                for entry in filter(None, map(self.find, rolls)):
                    if entry.is_question:
                        entry.doubt, entry.is_question = None, False
            case events.Repaired(stood, continued):
                for roll in stood:
                    self._change(events.Stood(roll))
                for roll in continued:
                    self._change(events.Continued(roll))
            case events.Claimed(dice, player):
                self._insert(Entry(id, dice, "claim", None, (), False, claimer=player), None)
            case _ if isinstance(event, events.RollChange):
                self._change(event)
            case _:
                self.items.append(event)

    def _take_throw(self, id: int, thrown: events.Thrown) -> None:
        entry = Entry(id, thrown.dice, thrown.source, thrown.doubt, thrown.seen, thrown.void)
        if thrown.same_turn and (before := self.find(thrown.after or 0)):
            entry.then, before.then = "stand" if before.then == "stand" else None, "continue"
        self._insert(entry, thrown.after)
        if thrown.kept:
            entry.kept = thrown.kept
            self._note_change(entry)
        if thrown.after is not None and thrown.redeal:
            self._redeal_after(entry)

    def _insert(self, entry: Entry, after: int | None) -> None:
        if after is None:
            position = len(self.items)
        elif after in self._positions:
            position = self._positions[after] + 1
        else:  # the first throw, or one whose neighbour has since been undone
            earlier = (at + 1 for roll, at in self._positions.items() if roll < after)
            position = max(earlier, default=0)
        self.items.insert(position, entry)
        self._index_from(position)
        if after is not None:
            self._note_change(entry)

    def _change(self, event: events.RollChange) -> None:
        entry = self.find(event.roll)
        if entry is None:  # its throw has been undone
            return
        redeal = True
        match event:
            case events.Confirmed():
                entry.doubt = None
                return
            case events.Gifted():
                entry.gift, redeal = event, False
            case events.Stood():
                entry.then = "stand"
            case events.Continued():
                entry.then = "continue"
            case events.Corrected(dice=dice, redeal=redeal):
                entry.dice, entry.doubt = dice, None
            case events.Restored(dice=dice, redeal=redeal):
                entry.dice, entry.doubt, entry.place = dice or entry.dice, None, None
                entry.void = entry.is_question = False
            case events.Removed(redeal=redeal):
                self._remove(entry, event)
        self._note_change(entry)
        if redeal:
            self._redeal_after(entry)

    def _remove(self, first: Entry, event: events.Removed) -> None:
        start = self._positions[first.id]
        end = len(self.items) if event.onward else self._positions.get(event.through or 0, start)
        before = self.first_counted(start - 1, -1)
        first.is_question = False
        for entry in self.items[start : max(start, end) + 1]:
            if not isinstance(entry, Entry) or entry.is_question:
                continue
            entry.void, entry.doubt = True, None
            if entry.then == "stand" and not event.onward and before and _one_turn(before, entry):
                before.then = "stand"  # the player did stand, on the throw that was real

    def _redeal_after(self, entry: Entry) -> None:
        for later in self.entries(self._positions[entry.id] + 1):
            later.place = None

    def _note_change(self, entry: Entry) -> None:
        """Whether the throw before ended its turn or its round may depend on this one."""
        before = self.first_counted(self._positions[entry.id] - 1, -1)
        position = self._positions[before.id] if before else 0
        if self.changed_from is None or position < self.changed_from:
            self.changed_from = position

    def _index_from(self, start: int) -> None:
        for position, item in enumerate(self.items[start:], start):
            if isinstance(item, Entry):
                self._positions[item.id] = position


def _one_turn(first: Entry, second: Entry) -> bool:
    return bool(first.place and second.place and first.place.turn == second.place.turn)
