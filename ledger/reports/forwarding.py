"""The report that a rating officer forwards to FIDE: as it was received, with its gaps filled from the register."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ledger.common.text import counted, some
from ledger.events.results import GUEST
from ledger.formats.values import PENALTIES, PLAYED, Entrant, ReportFile
from ledger.messages import Message
from ledger.players import fide_figures
from ledger.projections.state.records import Player
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.reports.standings.report_file import JoinedPart, joined_report, with_the_register

# Each field of the registration that FIDE needs, and its record in a TRF.
_REQUIRED = {
    "place": "the city (022)",
    "host": "the host federation (032)",
    "arbiter": "the chief arbiter (102)",
    "time_control": "the rate of play (122)",
}


@dataclass(frozen=True)
class FideReport:
    file: ReportFile
    lacking: list[str]  # what to mend or check before it is sent


def fide_report(view: View, code: str) -> FideReport:
    joined = joined_report(view, code)
    ours = with_the_register(view, code, joined.file).entrants
    register = view.state.players.many(entrant.id for entrant in ours if entrant.id)
    stated: dict[int, Entrant] = {}
    for part in reversed(joined.parts):
        stated |= zip(part.seats, _in_fides_terms(view.state, part), strict=True)
    entrants = [_filled(stated[seat], own) for seat, own in enumerate(ours)]
    members = {seat: register[own.id] for seat, own in enumerate(ours) if own.id}
    unsure = [entrants[seat] for seat, player in members.items() if entrants[seat].id and not player.fide_id]
    for seat, player in members.items():
        entrants[seat] = entrants[seat]._replace(id=player.fide_id or entrants[seat].id)
    to_look_up = [] if _has_fides_ratings(joined.parts) else [seat for seat in members if not entrants[seat].rating]
    for seat in to_look_up:
        entrants[seat] = entrants[seat]._replace(
            rating=_fide_rating(view.state, code, members[seat], ours[seat].rating)
        )
    unrated = [entrants[seat] for seat in to_look_up if entrants[seat].id and not entrants[seat].rating]
    file = replace(joined.file, entrants=tuple(entrants))
    lacking = [*_lacking_headers(file), *_lacking_of_players(file.entrants, unsure, unrated), *_lacking_of_games(file)]
    if not all(part.details for part in joined.parts):
        lacking.insert(0, Message("The report was filed without its details.", cause="filed-without-details"))
    return FideReport(file, lacking)


def _in_fides_terms(state: State, part: JoinedPart) -> Iterator[Entrant]:
    """For members, a sheet has our ids and ratings. Any other file has FIDE's, unless its ids prove to be ours."""
    seats = list(zip(part.report.roster, part.received.entrants, strict=True))
    register, members = state.players.many(part.report.roster), state.members.many(part.report.roster)
    has_our_ids = any(
        (entrant.id == id and register[id].fide_id not in (None, id))
        or (id in members and str(entrant.id) == members[id].member_code)
        for id, entrant in seats
    )
    for id, entrant in seats:
        if id != GUEST and part.received.format == "sheet":
            yield entrant._replace(id=None, rating=None)
        else:
            yield entrant._replace(id=None) if has_our_ids and id != GUEST else entrant


def _fide_rating(state: State, code: str, player: Player, listed: int | None) -> int | None:
    """A ledger that keeps its players under their FIDE ids is taken to keep FIDE's ratings."""
    registration = state.tournament(code).now.registration
    noted = fide_figures(state, player.id, registration.start).ratings.get(registration.pool)
    return noted or (listed if player.id == player.fide_id else None)


def _has_fides_ratings(parts: Sequence[JoinedPart]) -> bool:
    """Where the report has FIDE's ratings, a player without one is unrated."""
    return all(
        part.received.format != "sheet" and any(entrant.rating for entrant in part.received.entrants) for part in parts
    )


def _filled(stated: Entrant, own: Entrant) -> Entrant:
    gaps = {name: getattr(own, name) for name in ("name", "federation", "birth_year", "sex", "title")}
    kept = {name: getattr(own, name) for name in ("line", "team", "team_order", "rank")}
    return stated._replace(**{name: value for name, value in gaps.items() if not getattr(stated, name)}, **kept)


def _lacking_headers(file: ReportFile) -> Iterator[str]:
    if missing := {name: what for name, what in _REQUIRED.items() if not getattr(file, name)}:
        yield Message(f"FIDE needs {', '.join(missing.values())}.", cause="fide-needs-details", fields=list(missing))


def _lacking_of_players(entrants: Sequence[Entrant], unsure: list[Entrant], unrated: list[Entrant]) -> Iterator[str]:
    for players, what in (
        ([e for e in entrants if not e.id], Message("no FIDE id, which FIDE needs.", cause="no-fide-id")),
        ([e for e in entrants if not e.federation], "no federation."),
        ([e for e in entrants if not e.name], "no name."),
        (unsure, "the report's id, which the register does not have as a FIDE id. Check that it is one."),
        (unrated, Message("no FIDE rating on record.", cause="no-fide-rating")),
    ):
        if players:
            who = some([player.name or f"number {player.number or player.line}" for player in players], 5)
            yield Message(f"{counted(len(players), 'player')} ({who}): ", what)


def _lacking_of_games(file: ReportFile) -> Iterator[str]:
    if not file.rounds_known:
        yield "The report gave no rounds, so the games stand in rounds of this program's making."
    elif undated := sorted({game.round for game in file.games if not game.day}):
        yield f"FIDE needs each round's date (132), and the report has none for round {some(undated, separator=', ')}."
    if colourless := sum(not game.colours_known for game in file.games if game.result in PLAYED):
        yield f"The report gave no colours for {counted(colourless, 'game')}."
    if penalties := sum(game.awarded in PENALTIES for game in file.games):
        yield f"Written as awarded, though the two scores do not add up to a point: {counted(penalties, 'game')}."
