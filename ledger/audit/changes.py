"""What an amendment or a correction changed: each detail or game, before and after. Only the events are read."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import func

from ledger.events.base import Entry, Event
from ledger.events.members import MembersAmended
from ledger.events.players import PlayersAmended, PlayersDescribed, PlayersRegistered
from ledger.events.results import Crosstable, ResultsCorrected, ResultsDetailed, ResultsReported, ResultsSubmitted
from ledger.events.titles import TitleAwarded, TitleEvent, TitleRevoked
from ledger.events.tournaments import TournamentAmended, TournamentDescribed, TournamentRegistered
from ledger.reports import match_in_words
from ledger.store import log
from ledger.store.database import Database
from ledger.store.schema import events
from ledger.store.texts import StoredTexts

ERASED = "(erased)"
AMENDING = (PlayersAmended, MembersAmended, TournamentAmended, ResultsCorrected, ResultsDetailed)
_REGISTERING = (TournamentRegistered.TYPE, TournamentAmended.TYPE)
_REPORTING = (ResultsSubmitted.TYPE, ResultsCorrected.TYPE, ResultsDetailed.TYPE)
RESULTS = {"1": "1-0", "=": "½-½", "0": "0-1", "+": "+- unrated", "-": "-+ unrated", "d": "== unrated", "x": "unrated"}


@dataclass(frozen=True)
class Change:
    player: int | None  # whose detail it is
    what: str
    before: Any
    after: Any

    def __str__(self) -> str:
        whose = f"player {self.player}, " if self.player else ""
        return f"{whose}{self.what.replace('_', ' ')}: {_shown(self.before)} → {_shown(self.after)}"


def changes_in(database: Database, entries: Sequence[Entry]) -> dict[int, list[Change]]:
    """By event, for those of the entries that amend something."""
    found = _of_players(database, [e for e in entries if isinstance(e.event, PlayersAmended | MembersAmended)])
    for entry in entries:
        if isinstance(event := entry.event, TournamentAmended | ResultsCorrected | ResultsDetailed):
            before = _replaced(database, entry.seq, event)
            after = _with_details(before, event) if isinstance(event, ResultsDetailed) else event
            old, new = _facts(database, before), _facts(database, after)
            keys = (key for key in old | new if old.get(key) != new.get(key))
            found[entry.seq] = [Change(None, key[0], old.get(key), new.get(key)) for key in keys]
    return found


def texts_of(database: Database, digests: Collection[str]) -> dict[str, str]:
    with database.reading() as connection:
        return dict.fromkeys(digests, ERASED) | StoredTexts(connection).many(digests)


def _of_players(database: Database, entries: Sequence[Entry]) -> dict[int, list[Change]]:
    """Read the register's events backwards, until the earlier value of each amended detail is found."""
    asked = {entry.seq: set(entry.event.concerns()) for entry in entries}
    waiting: dict[int, dict[str, tuple[int, object]]] = {}  # by player and detail: the event that set it, and to what
    differing: list[tuple[int, Change]] = []
    sealed: set[str] = set()
    setting = (PlayersRegistered, PlayersAmended, MembersAmended, TitleAwarded, TitleRevoked)
    kinds = events.c.type.in_([kind.TYPE for kind in setting])
    first = min(asked, default=0)
    for row in log.newest_first(database, max(asked, default=0), kinds):
        event = log.entry_of(row).event
        details = list(_details(event, waiting.keys() | asked.get(row.seq, set())))
        sealed |= {value for _, _, value in details if isinstance(value, str)}.intersection(event.sealed())
        for player, what, value in details:
            if (later := waiting.get(player, {}).pop(what, None)) and value != later[1]:
                differing.append((later[0], Change(player, what, value, later[1])))
            if row.seq in asked:
                waiting.setdefault(player, {})[what] = row.seq, value
        waiting = {player: unmet for player, unmet in waiting.items() if unmet}
        if row.seq <= first and not waiting:
            break
    for player, unmet in waiting.items():
        differing += [(seq, Change(player, what, None, value)) for what, (seq, value) in unmet.items()]
    texts, found = texts_of(database, sealed), {seq: list[Change]() for seq in asked}
    for seq, change in differing:
        if change.before != change.after:
            before, after = _unsealed(change.before, texts), _unsealed(change.after, texts)
            found[seq].append(Change(change.player, change.what, before, after))
    return found


def _details(event: Event, players: Collection[int]) -> Iterator[tuple[int, str, object]]:
    if isinstance(event, PlayersDescribed):
        columns = [(what, event.players.id, values) for what, values in event.players if what != "id"]
    elif isinstance(event, TitleEvent):
        columns = [("title", (event.player,), (event.printed,))]
    else:
        columns = [(what, table.id, table.value) for what, table in event if hasattr(table, "value")]
    for what, ids, values in columns:
        yield from ((id, what, value) for id, value in zip(ids, values, strict=True) if id in players)


def _replaced(
    database: Database, seq: int, event: TournamentAmended | ResultsCorrected | ResultsDetailed
) -> Event | None:
    """The registration, or the report of the same part with its latest details, that stood before it."""
    kinds = _REGISTERING if isinstance(event, TournamentAmended) else _REPORTING
    # The database passes over other tournaments' events far more quickly than they could be read.
    start = '{"code":' + json.dumps(event.code)
    same_code = func.upper(func.substr(events.c.body, 1, len(start))) == start.upper()
    detailed: dict[int, ResultsDetailed] = {}
    for row in log.newest_first(database, seq - 1, events.c.type.in_(kinds), same_code, size=1):
        old = log.entry_of(row).event
        if isinstance(old, ResultsDetailed):
            detailed.setdefault(old.report, old)
        elif row.seq == event.report if isinstance(event, ResultsDetailed) else _part(old) == _part(event):
            return _with_details(old, detailed.get(row.seq))
    return None


def _part(event: Event) -> int | None:
    return event.part if isinstance(event, ResultsReported) else None


def _with_details(report: Event | None, later: ResultsDetailed | None) -> Event | None:
    return report.model_copy(update={"details": later.details}) if report and later else report


def _facts(database: Database, event: Event | None) -> dict[tuple[str, ...], object]:
    """The facts of a registration or a report. The first item of each key names the fact for a reader."""
    texts = texts_of(database, set(event.sealed())) if event else {}
    if isinstance(event, TournamentDescribed):
        return {(what,): _unsealed(value, texts) for what, value in event.registration}
    if isinstance(event, ResultsReported):
        match = event.match and match_in_words(event.match)
        return {("began",): event.began, ("through",): event.through, ("match",): match} | _joined(
            _results(event, texts)
        )
    return {}


def _results(event: ResultsReported, texts: Mapping[str, str]) -> Iterator[tuple[tuple[str, ...], str]]:
    """By ids and guests' names, since a corrected report may seat the players otherwise."""
    report, table = event.report, event.report.table
    who = [str(player) for player in report.roster]
    for guest in report.guests:
        who[guest.seat] = f"guest {texts.get(guest.name or '', 'without a name')}"
        yield (f"rating of {who[guest.seat]}",), str(guest.rating or "unrated")
    if not isinstance(table, Crosstable):
        yield from (((f"score of {solver}",), f"{score:f}") for solver, score in zip(who, table.scores, strict=True))
        return
    games, byes = table.games, table.byes
    results = [RESULTS[result] for result in games.result]
    for game, codes in event.details.awarded if event.details else ():
        results[game] = "-".join(codes).replace("=", "½") + " awarded, unrated"
    for round, white, black, result in zip(games.round, games.white, games.black, results, strict=True):
        yield (f"round {round}", *sorted((who[white], who[black]))), f"{who[white]} v {who[black]} {result}"
    for round, seat, half_points in zip(byes.round, byes.seat, byes.half_points, strict=True):
        yield (f"round {round}", who[seat]), f"{who[seat]} bye {half_points / 2:g}"


def _joined(facts: Iterable[tuple[tuple[str, ...], str]]) -> dict[tuple[str, ...], object]:
    """A pair may meet twice in a round."""
    values: dict[tuple[str, ...], list[str]] = {}
    for key, value in facts:
        values.setdefault(key, []).append(value)
    return {key: " and ".join(sorted(together)) for key, together in values.items()}


def _unsealed(value: object, texts: Mapping[str, str]) -> object:
    return texts.get(value, value) if isinstance(value, str) else value


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
