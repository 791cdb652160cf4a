"""Runs a tournament at the tables: starts each group's game, and carries out the host's rulings.

A game that is to start is first stored as due, with the id of the request that will start it. So
after a crash it starts, and only once.
"""

import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from mexico import IllegalAction
from mexico.names import MOST_PLAYERS, clean_name, identity

from .. import limits
from ..errors import Refusal
from ..records import tournaments
from ..records.ranking import is_stand_in
from ..records.tournament import Group, Tournament
from ..records.tournaments import TournamentJson
from .commands import Join, Leave, Reopen, StartGame
from .draft import Services
from .table import Table

CHANGEOVER_S = 10  # a win has its moment before the next group's game takes the table


class Director:
    """One tournament runs at a time. Each method raises `Refusal` or `IllegalAction`."""

    def __init__(self, services: Services, tables: Callable[[], dict[str, Table]]) -> None:
        self.shown: TournamentJson | None = None  # tonight's; replaced whole when it changes
        self.has_any = False
        self.lock = threading.RLock()  # held from loading a tournament to saving it
        self._services, self._database, self._tables = services, services.database, tables
        self._free_since: dict[tuple[str, int], float] = {}  # by table and its version

    def view(self, id: int) -> TournamentJson:
        with self._database.reading() as db:
            return tournaments.as_json(db, tournaments.load(db, id))

    def begin(self, tournament: Tournament, players: Sequence[str], request: str | None) -> int:
        """Draws it and starts its games. An unfinished tournament is stopped."""
        with self.lock:
            with self._database.reading() as db:
                repeated, earlier = tournaments.made_by(db, request), tournaments.latest(db)
            if repeated:
                return repeated
            tournament.draw(_entrants(players))
            smallest = min(len(group.players) for group in tournament.groups)
            if tournament.advance >= smallest:
                raise Refusal("too_many_advance", size=smallest)
            first = tournament.groups[0]
            self._table(first.table).submit(_start(tournament, first, preview=True))
            _call_first_groups(tournament)
            with self._database.writing() as db:
                if earlier and not earlier.is_over:
                    earlier.stopped = True
                    tournaments.save(db, earlier)
                tournaments.create(db, tournament, request)
            self.tidy()
            return tournament.id

    def next_stage(self, id: int, seen: int | None) -> None:
        """While groups wait for a table that is free, it starts their games instead."""
        with self._changing(id, even_if_over=True) as tournament:
            if seen not in (None, tournament.stage):
                raise Refusal("tournament_changed")
            if tournament.is_over:
                return
            if not tournament.is_stage_over:
                if not (ready := self._ready(tournament)):
                    raise Refusal("stage_running")
                for group in ready:
                    _call(group)
                return
            for group in tournament.current:
                group.advanced = tournament.advancing(group)
            names = [name for group in tournament.current for name in group.advanced or ()]
            if not names:
                raise Refusal("nobody_advances")
            tables = self._tables()
            tournament.tables = [name for name in tournament.tables if name in tables] or [*tables]
            tournament.draw(names)
            _call_first_groups(tournament)

    def stop(self, id: int) -> None:
        """Its games go on as ordinary ones, and everyone is placed by how far they got."""
        with self._changing(id) as tournament:
            tournament.stopped = True

    def withdraw(self, id: int, player: str) -> None:
        with self._changing(id) as tournament:
            name = tournament.spelling(player) or player
            group = next((group for group in tournament.current if name in group.players), None)
            if group is None:
                raise IllegalAction("not_playing", name=player[: limits.TOURNAMENT_NAME])
            if table := self._table_playing(group):
                with suppress(IllegalAction):  # they are out of that game already
                    table.submit(Leave(name, game=group.game))
            group.absent = list({*group.absent, name})

    def admit(self, id: int, player: str) -> None:
        """A latecomer goes to the smallest open group, and one who was withdrawn to their own."""
        with self._changing(id) as tournament:
            known, groups = tournament.spelling(player), tournament.current
            name = known or _entrant(player)
            own = next((group for group in groups if name in group.players), None)
            if known and (own is None or name in own.present):
                raise IllegalAction("repeated_name", name=name)
            if not known and len(tournament.players) >= limits.MOST_ENTRANTS:
                raise _wrong_count()
            if own and own.places and name in own.places and name not in own.gone:
                own.absent.remove(name)  # their result stands
                return
            open = [
                group
                for group in groups
                if len(group.present) < MOST_PLAYERS
                and not tournament.ruling(group)
                and (group.game is None or self._table_playing(group))
            ]
            if not open:
                raise Refusal("no_seat")
            group = min(open, key=lambda g: (g is not own, len(g.present), g.game is not None))
            if table := self._table_playing(group):
                table.submit(Join(name, game=group.game))
            if own:
                own.players.remove(name)
                own.absent = [other for other in own.absent if other != name]
            group.players.append(name)

    def start_group(self, id: int, number: int, table: str | None, again: bool) -> None:
        """Now, whatever is on the table. A game that was put aside goes on, unless `again`."""
        with self._changing(id) as tournament:
            group = _group(tournament, number)
            if group.advanced is not None or tournament.advancing(group) is not None:
                raise Refusal("tournament_changed")
            chosen = self._table(table or group.table)
            if group.game and not again and chosen.name == group.table:
                chosen.submit(Reopen(game=group.game))
            else:
                group.table = chosen.name
                _reset(group)
                _call(group)

    def rule(self, id: int, number: int, advancing: Sequence[str] | None) -> None:
        """The host says who advances from a group. With None, its game does again."""
        with self._changing(id, even_if_over=True) as tournament:
            group = _group(tournament, number)
            if group.advanced is not None:
                raise Refusal("tournament_changed")
            names = list(dict.fromkeys(tournament.spelling(n) or n for n in advancing or ()))
            for name in names:
                if name not in group.players or name in group.absent:
                    raise IllegalAction("not_playing", name=name[: limits.TOURNAMENT_NAME])
            group.ruling = None
            if advancing is not None:
                tournament.rule(group, names)

    def settle(self, id: int, number: int, swap: bool) -> None:
        """A dispute. The draw stands, or the right players come in and those games begin again."""
        with self._changing(id, even_if_over=True) as tournament:
            group = _group(tournament, number)
            dispute = next((d for d in tournament.disputes() if d.group == number), None)
            if dispute is None or (swap and not dispute.can_swap):
                raise Refusal("tournament_changed")
            if not swap:
                tournament.rule(group, list(group.advanced or ()))
                return
            group.advanced = tournament.advancing(group)
            for changed, players in _swapped(
                tournament.current, dispute.should_not, dispute.should
            ):
                was_playing = self._table_playing(changed) is not None
                changed.players = players
                _reset(changed)
                if was_playing:
                    _call(changed)

    def tidy(self) -> None:
        """Starts the games that are due or whose table has come free, and tells the pages."""
        with self.lock:
            with self._database.reading() as db:
                tournament = tournaments.latest(db)
            self.has_any, shown = tournament is not None, None
            tonight = self._services.nights.tonight()
            if tournament and tournament.night == tonight and not tournament.stopped:
                with suppress(Refusal, IllegalAction):  # if the disk refuses, it is tried again
                    self._call_waiting(tournament)
                    self._start_due(tournament)
                shown = self.view(tournament.id)
            if shown != self.shown:
                self.shown = shown
                self._services.news.tournament_changed()

    @contextmanager
    def _changing(self, id: int, even_if_over: bool = False) -> Iterator[Tournament]:
        with self.lock:
            with self._database.reading() as db:
                tournament, (newest,) = tournaments.load(db, id), tournaments.ids(db, 1)
            if tournament.stopped or (tournament.is_over and not even_if_over):
                raise Refusal("tournament_over")
            yield tournament
            if id != newest and not tournament.is_over:  # it would need the tables back
                raise Refusal("tournament_over")
            if not tournament.is_over:
                tournament.night = self._services.nights.tonight()
            self._save(tournament)
            self.tidy()

    def _save(self, tournament: Tournament) -> None:
        with self._database.writing() as db:
            tournaments.save(db, tournament)

    def _table(self, name: str) -> Table:
        if table := self._tables().get(name):
            return table
        raise Refusal("no_table", table=name[: limits.TABLE_NAME])

    def _table_playing(self, group: Group) -> Table | None:
        table = self._tables().get(group.table)
        return table if table and table.is_playing and table.record.game == group.game else None

    def _ready(self, tournament: Tournament) -> list[Group]:
        """The waiting groups whose turn it is, at tables where no game is running."""
        ready = []
        for name, table in self._tables().items():
            here = [group for group in tournament.current if group.table == name]
            open = [group for group in here if tournament.advancing(group) is None]
            # A game that the host has decided need not be played to its end.
            is_free = not table.is_playing or table.record.game in {group.game for group in here}
            if open and is_free and not any(group.game or group.due for group in open):
                ready.append(open[0])
        return ready

    def _call_waiting(self, tournament: Tournament) -> None:
        now, free_since = self._services.clock.steady(), {}
        for group in self._ready(tournament):
            state = self._table(group.table).state
            game, key = state["game"], (group.table, state["version"])
            if game and game["rolls"] and not game["rolls"][-1]["confirmed"]:
                continue  # the win may be a misreading
            free_since[key] = self._free_since.get(key, now)
            if now - free_since[key] >= CHANGEOVER_S:
                _call(group)
                self._save(tournament)
        self._free_since = free_since

    def _start_due(self, tournament: Tournament) -> None:
        for group in tournament.current:
            if group.due:
                table = self._tables().get(group.table)
                if table and len(group.present) > 1:
                    game = table.submit(_start(tournament, group))["game"]
                    group.game = game["id"] if game else None
                group.due = None
                self._save(tournament)


def _start(tournament: Tournament, group: Group, preview: bool = False) -> StartGame:
    players, rules = tuple(group.present), tournament.rules
    return StartGame(players, rules, kind=tournament.kind, request=group.due, preview=preview)


def _call(group: Group) -> None:
    group.due = secrets.token_hex()


def _call_first_groups(tournament: Tournament) -> None:
    for group in tournament.current[: len(tournament.tables)]:
        _call(group)


def _reset(group: Group) -> None:
    """Its game stays among the past games, but no longer counts in the tournament."""
    group.absent = [name for name in group.players if name not in group.present]
    group.game, group.places, group.ruling, group.gone = None, None, None, []


def _swapped(
    groups: list[Group], leaving: list[str], coming: list[str]
) -> list[tuple[Group, list[str]]]:
    """The groups that change, with their new players. Who comes takes the seat of who leaves."""
    heirs = dict(zip(leaving, coming, strict=False))
    seats = [
        [heirs.get(name, name) for name in group.players if name in heirs or name not in leaving]
        for group in groups
    ]
    for name in coming[len(leaving) :]:
        smallest = min(seats, key=len)
        if len(smallest) >= MOST_PLAYERS:
            raise Refusal("no_seat")
        smallest.append(name)
    return [(g, players) for g, players in zip(groups, seats, strict=True) if players != g.players]


def _group(tournament: Tournament, number: int) -> Group:
    if number >= len(tournament.groups):
        raise Refusal("not_found", thing="group")
    return tournament.groups[number]


def _wrong_count() -> Refusal:
    return Refusal("entrant_count", fewest=limits.FEWEST_ENTRANTS, most=limits.MOST_ENTRANTS)


def _entrant(name: str) -> str:
    if is_stand_in(name := clean_name(name)):
        raise IllegalAction("bad_name")
    return name


def _entrants(players: Sequence[str]) -> list[str]:
    if not limits.FEWEST_ENTRANTS <= len(players) <= limits.MOST_ENTRANTS:
        raise _wrong_count()
    names: dict[str, str] = {}
    for name in map(_entrant, players):
        if identity(name) in names:
            raise IllegalAction("repeated_name", name=name)
        names[identity(name)] = name
    return list(names.values())
