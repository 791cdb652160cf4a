"""How later events rewrite what the table remembers of earlier throws."""

from .dealer import Entry, Timeline
from .events import (
    Confirmed,
    Continued,
    Corrected,
    Redealt,
    Removed,
    Restored,
    RollChange,
    Stood,
    Thrown,
)


def entries(timeline: Timeline) -> list[Entry]:
    return [item for item in timeline if isinstance(item, Entry)]


def find(timeline: Timeline, roll: int) -> Entry | None:
    return next((entry for entry in entries(timeline) if entry.id == roll), None)


def entry_for(id: int, thrown: Thrown) -> Entry:
    return Entry(id, thrown.dice, thrown.source, thrown.doubt, thrown.void)


def insert(timeline: Timeline, id: int, thrown: Thrown) -> None:
    """A missed throw shifted everything after it, so those throws are dealt again."""
    entry, before = entry_for(id, thrown), find(timeline, thrown.after or 0)
    if before and thrown.same_turn:
        entry.then, before.then = "stand" if before.then == "stand" else None, "continue"
    if before:
        timeline.insert(timeline.index(before) + 1, entry)
    else:  # the first throw, or one whose neighbour has since been undone
        earlier = [item for item in entries(timeline) if item.id < (thrown.after or 0)]
        timeline.insert(timeline.index(earlier[-1]) + 1 if earlier else 0, entry)
    _redeal_after(timeline, entry)


def change(timeline: Timeline, event: RollChange) -> None:
    entry = find(timeline, event.roll)
    if entry is None:  # its throw has been undone
        return
    match event:
        case Stood():
            entry.then = "stand"
        case Continued():
            entry.then = "continue"
        case Confirmed():
            entry.doubt = None
        case Corrected(dice=dice):
            entry.dice, entry.doubt = dice, None
        case Restored():
            entry.void, entry.doubt, entry.place = False, None, None
        case Removed(onward=True):
            for later in entries(timeline[timeline.index(entry) :]):
                later.void, later.doubt = True, None
        case Removed():
            _remove(timeline, entry)
    if isinstance(event, Stood | Continued | Restored | Redealt) or getattr(event, "redeal", False):
        _redeal_after(timeline, entry)


def _remove(timeline: Timeline, entry: Entry) -> None:
    entry.void, entry.doubt = True, None
    earlier = [other for other in entries(timeline[: timeline.index(entry)]) if not other.void]
    if entry.then == "stand" and earlier and entry.place:
        before = earlier[-1]
        if before.place and before.place.turn == entry.place.turn:
            before.then = "stand"  # the player did stand, on the throw that was real


def _redeal_after(timeline: Timeline, entry: Entry) -> None:
    for later in entries(timeline[timeline.index(entry) + 1 :]):
        later.place = None
