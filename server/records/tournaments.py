"""Stored tournaments. Results are read from the games each time, so corrections reach them."""

import itertools
from collections.abc import Iterator
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import Literal, TypedDict

import msgspec

from mexico.names import identity

from ..errors import Refusal
from ..limits import LARGEST_ID
from .ranking import is_stand_in
from .shapes import Json
from .tournament import Group, Tournament

Status = Literal["waiting", "playing", "interrupted", "finished"]


class GroupJson(TypedDict):
    id: int
    stage: int
    table: str
    players: list[str]
    absent: list[str]
    game: int | None
    status: Status
    places: dict[str, int]
    advancing: list[str]
    tied: list[str]
    ruled: bool


class Standing(TypedDict):
    name: str
    place: int | None


class TournamentJson(TypedDict):
    id: int
    name: str
    started: str
    status: Literal["running", "finished", "stopped"]
    kind: str
    rules: Json
    tables: list[str]
    advance: int
    stage: int
    final: bool
    groups: list[GroupJson]
    earlier: list[GroupJson]
    disputes: list[Json]
    standings: list[Standing]
    winner: str | None


def create(db: Connection, tournament: Tournament, request: str | None) -> None:
    id = db.execute("INSERT INTO tournaments VALUES (NULL, ?, '')", (request,)).lastrowid
    assert id is not None
    tournament.id = id
    save(db, tournament)


def save(db: Connection, tournament: Tournament) -> None:
    id, text = tournament.id, msgspec.json.encode(tournament).decode()
    db.execute("UPDATE tournaments SET tournament = ? WHERE id = ?", (text, id))
    db.execute("DELETE FROM entrants WHERE tournament = ?", (id,))
    rows = [(identity(name), id, name) for name in tournament.players if not is_stand_in(name)]
    db.executemany("INSERT INTO entrants VALUES (?, ?, ?)", rows)


def load(db: Connection, id: int) -> Tournament:
    row = db.execute("SELECT tournament FROM tournaments WHERE id = ?", (id,)).fetchone()
    if row is None:
        raise Refusal("not_found", thing="tournament")
    tournament = msgspec.json.decode(row[0], type=Tournament)
    known = {identity(name) for name in tournament.players}
    renamed = {identity(old): new for old, new in db.execute("SELECT old, new FROM renamings")}
    for group in tournament.groups:
        if group.game:
            _read_result(db, group, known, renamed)
    return tournament


def _read_result(
    db: Connection, group: Group, known: set[str], renamed: dict[str, str | None]
) -> None:
    """A deleted player has no seat, and keeps the result that was stored with the tournament."""
    members = {identity(name): name for name in group.players}
    places = {name: place for name, place in (group.places or {}).items() if is_stand_in(name)}
    group.gone = list(filter(is_stand_in, group.gone))
    query = "SELECT identity, name, place, gone FROM seats WHERE game = ?"
    for who, spelling, place, gone in db.execute(query, (group.game,)).fetchall():
        if not (name := renamed.get(who, spelling)):  # a renaming reaches the games one by one
            continue
        who = identity(name)
        if place and who not in known:  # a latecomer who sat down without asking the host
            known.add(who)
            members[who] = name
            group.players.append(name)
        if who in members and place:
            places[members[who]] = place
        if who in members and gone:
            group.gone.append(members[who])
    is_won = db.execute("SELECT winner FROM games WHERE id = ?", (group.game,)).fetchone()[0]
    group.places = places if is_won else None


def ids(db: Connection, count: int, before: int = LARGEST_ID) -> list[int]:
    """The newest first."""
    query = "SELECT id FROM tournaments WHERE id < ? ORDER BY id DESC LIMIT ?"
    return [id for (id,) in db.execute(query, (before, count))]


def latest(db: Connection) -> Tournament | None:
    return next((load(db, id) for id in ids(db, 1)), None)


def made_by(db: Connection, request: str | None) -> int | None:
    row = db.execute("SELECT id FROM tournaments WHERE request = ?", (request,)).fetchone()
    return row[0] if row else None


def of_player(db: Connection, name: str) -> list[int]:
    """The newest first."""
    query = "SELECT tournament FROM entrants WHERE identity = ? ORDER BY tournament DESC"
    return [id for (id,) in db.execute(query, (identity(name),))]


def rename(db: Connection, old: str, new: str | None) -> None:
    """With None for `new`, a stand-in keeps the player's place, and plays no more."""
    for id in of_player(db, old):
        tournament = load(db, id)
        taken = tournament.players
        name = new or next(name for name in _stand_ins() if name not in taken)
        tournament.rename(old, name)
        for group in tournament.current:
            if not new and name in group.present and not tournament.is_over:
                group.absent.append(name)
        save(db, tournament)


def _stand_ins() -> Iterator[str]:
    return (f"?{number}" for number in itertools.count(1))


def status_of(db: Connection, tournament: Tournament, group: Group) -> Status:
    if tournament.advancing(group) is not None:
        return "finished"
    if group.game is None:
        return "waiting"
    is_shown = db.execute("SELECT 1 FROM tables WHERE game = ?", (group.game,)).fetchone()
    return "playing" if is_shown else "interrupted"


def as_json(db: Connection, tournament: Tournament) -> TournamentJson:
    groups = [_group(db, tournament, id) for id in range(len(tournament.groups))]
    standings, is_over = tournament.standings(), tournament.is_over
    winners = tournament.advancing(tournament.groups[-1]) if is_over else None
    return {
        "id": tournament.id,
        "name": tournament.name,
        "started": datetime.fromtimestamp(tournament.started_at, UTC).isoformat("T", "seconds"),
        "status": "finished" if is_over else "stopped" if tournament.stopped else "running",
        "kind": tournament.kind,
        "rules": tournament.rules,
        "tables": tournament.tables,
        "advance": tournament.advance,
        "stage": tournament.stage,
        "final": tournament.is_final,
        "groups": [group for group in groups if group["stage"] == tournament.stage],
        "earlier": [group for group in groups if group["stage"] < tournament.stage],
        "disputes": msgspec.to_builtins(list(tournament.disputes())),
        "standings": [{"name": name, "place": place} for name, place in standings],
        "winner": standings[0][0] if winners else None,
    }


def _group(db: Connection, tournament: Tournament, id: int) -> GroupJson:
    group = tournament.groups[id]
    is_current = group.advanced is None
    return {
        "id": id,
        "stage": group.stage,
        "table": group.table,
        "players": group.players,
        "absent": [name for name in group.players if name not in group.present],
        "game": group.game,
        "status": status_of(db, tournament, group),
        "places": group.places or {},
        "advancing": (tournament.advancing(group) if is_current else group.advanced) or [],
        "tied": tournament.tied(group) if is_current else [],
        "ruled": tournament.ruling(group) is not None,
    }
