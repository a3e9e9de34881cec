"""A file that is sent again does not bring back a guest's erased name."""

from collections import defaultdict
from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import Any

from ledger.common.names import near
from ledger.events.details import Personal
from ledger.events.results import Crosstable, Report, ResultsReported
from ledger.office import Caution
from ledger.players import erased_by_checksum, name_checksum
from ledger.projections.state.as_of import survivors
from ledger.projections.state.view import View
from ledger.reports.building import Built

_NAMELESS: dict[str, Any] = dict.fromkeys(
    ("name", "id", "national_id", "federation", "birth_year", "born", "sex", "title")
)


def keep_erased(view: View, code: str, built: Built) -> Generator[Caution, None, Built]:
    """Such a guest takes the digest of the erased name, so that the next correction knows them too."""
    file, report, details = built
    steps = view.state.tournament(code).story if report.guests else ()
    earlier = (view.state.event(step.seq, ResultsReported).report for step in steps if step.part)
    erased = {seat: digest for old in earlier for seat, digest in _erased_in(view, old, report)}
    if not erased:
        return built
    for seat in erased:
        yield Caution(
            f"{file.entrants[seat].name} has the games or the name of a guest whose name was erased, "
            "so the name is left out.",
            cause="erased-guest",
        )
    entrants = (one._replace(**_NAMELESS) if seat in erased else one for seat, one in enumerate(file.entrants))
    guests = (guest.model_copy(update={"name": erased.get(guest.seat, guest.name)}) for guest in report.guests)
    said = details.personal or Personal.of([])
    kept = [row for row in zip(said.seat, said.player, said.text, strict=True) if row[0] not in erased]
    return Built(
        replace(file, entrants=tuple(entrants)),
        report.model_copy(update={"guests": tuple(guests)}),
        details.model_copy(update={"personal": Personal.of(kept) if kept else None}),
    )


def _erased_in(view: View, old: Report, new: Report) -> Iterator[tuple[int, str]]:
    """The seat of each new guest with an erased name or half an erased guest's games, and the erased digest."""
    named = view.texts.many(guest.name for guest in old.guests)
    erased = {guest.seat: guest.name for guest in old.guests if guest.name and guest.name not in named}
    if not erased:
        return
    before, now = _games_by_seat(view, old), _games_by_seat(view, new)
    checksums = erased_by_checksum(view)
    for guest in new.guests:
        name = view.texts.get(guest.name)
        if name and not any(near(name, other) for other in named.values()):
            if checksums.get(name_checksum(name)):
                yield guest.seat, min(erased.values())
            for seat, digest in erased.items():
                if before[seat] and 2 * len(before[seat] & now[guest.seat]) >= len(before[seat]):
                    yield guest.seat, digest


def _games_by_seat(view: View, report: Report) -> defaultdict[int, set[object]]:
    """Each game as its round and opponent. A solver has a score and a rating instead."""
    games: defaultdict[int, set[object]] = defaultdict(set)
    table, aliases = report.table, survivors(view.state)
    if not isinstance(table, Crosstable):
        for guest in report.guests:
            games[guest.seat] = {("score", table.scores[guest.seat]), *filter(None, [guest.rating])}
        return games
    ids = [aliases.get(id, id) for id in report.roster]
    for number, white, black in zip(table.games.round, table.games.white, table.games.black, strict=True):
        games[white].add((number, ids[black]))
        games[black].add((number, ids[white]))
    return games
