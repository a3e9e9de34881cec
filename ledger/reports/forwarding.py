"""The report that a rating officer forwards to FIDE: as it was received, with its gaps filled from the register."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from ledger.common.text import counted, listed, some
from ledger.events.results import GUEST
from ledger.events.tournaments import Registration
from ledger.formats.rates_of_play import from_seconds, from_words, in_seconds
from ledger.formats.trf.writer import has_own_ranks
from ledger.formats.values import PENALTIES, PLAYED, Entrant, Game, ReportFile
from ledger.messages import Message
from ledger.players import fide_figures
from ledger.projections.state.records import Player
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.reports.standings.periods import Days
from ledger.reports.standings.report_file import JoinedPart, joined_for_a_file, with_the_register

# Each field of the registration that FIDE needs, and its record in a TRF.
_REQUIRED = {
    "place": "the city (022)",
    "host": "the host federation (032)",
    "arbiter": "the chief arbiter (102)",
    "time_control": "the rate of play (222)",
}
# What FIDE also needs of an event with title norms. Only the pairing program knows it.
_REQUIRED_FOR_TITLES = {
    ("182",): "the pairing program (182)",
    ("192",): "the type of event (192)",
    ("202", "212"): "the tie-breaks (202 or 212)",
}


@dataclass(frozen=True)
class FideReport:
    file: ReportFile
    lacking: list[str]  # what to mend or check before it is sent


def fide_report(view: View, code: str, days: Days | None = None) -> FideReport:
    joined = joined_for_a_file(view, code, days)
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
            rating=_fide_rating(view.state, code, members[seat], ours[seat].rating, joined.file.start)
        )
    unrated = [entrants[seat] for seat in to_look_up if entrants[seat].id and not entrants[seat].rating]
    file, registration = replace(joined.file, entrants=tuple(entrants)), view.state.tournament(code).now.registration
    lacking = [
        *_lacking_headers(file, registration),
        *_lacking_of_players(file.entrants, unsure, unrated),
        *_lacking_of_ranks(file),
        *_lacking_of_games(file),
    ]
    if not all(part.details for part in joined.parts):
        lacking.insert(0, Message("The report was filed without its details.", cause="filed-without-details"))
    coded = file.coded_time_control or in_seconds(file.time_control or "")
    return FideReport(replace(file, coded_time_control=coded, games=_one_day_a_round(file)), lacking)


def _one_day_a_round(file: ReportFile) -> tuple[Game, ...]:
    """A TRF has one date for a round, and FIDE needs it. A round that took several days has its last."""
    last_days = {round: max(days) for round, days in _days_by_round(file).items() if days}
    return tuple(game._replace(day=last_days.get(game.round)) for game in file.games)


def _days_by_round(file: ReportFile) -> dict[int, set[date]]:
    """An event of one day needs no dates in its report."""
    only_day = file.start if file.start == file.end else None
    days: dict[int, set[date]] = {}
    for game in file.games:
        days.setdefault(game.round, set()).update(filter(None, [game.day or only_day]))
    return dict(sorted(days.items()))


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


def _fide_rating(state: State, code: str, player: Player, on_our_list: int | None, start: date | None) -> int | None:
    """A ledger that keeps its players under their FIDE ids is taken to keep FIDE's ratings."""
    registration = state.tournament(code).now.registration
    noted = fide_figures(state, player.id, start or registration.start).ratings.get(registration.pool)
    return noted or (on_our_list if player.id == player.fide_id else None)


def _has_fides_ratings(parts: Sequence[JoinedPart]) -> bool:
    """Where the report has FIDE's ratings, a player without one is unrated."""
    return all(
        part.received.format != "sheet" and any(entrant.rating for entrant in part.received.entrants) for part in parts
    )


def _filled(stated: Entrant, own: Entrant) -> Entrant:
    gaps = {name: getattr(own, name) for name in ("name", "federation", "birth_year", "sex", "title")}
    kept = {name: getattr(own, name) for name in ("line", "team", "team_order", "rank")}
    return stated._replace(**{name: value for name, value in gaps.items() if not getattr(stated, name)}, **kept)


def _lacking_headers(file: ReportFile, registration: Registration) -> Iterator[str]:
    if missing := {name: what for name, what in _REQUIRED.items() if not getattr(file, name)}:
        yield Message(f"FIDE needs {', '.join(missing.values())}.", cause="fide-needs-details", fields=list(missing))
    yield from _about_the_rate(file, registration)
    codes = {record[:3] for record in file.other_records}
    for_titles = [what for either, what in _REQUIRED_FOR_TITLES.items() if codes.isdisjoint(either)]
    if registration.norms and for_titles:
        yield Message(f"For title norms, FIDE also needs {listed(for_titles)}.", cause="fide-needs-trf26")


def _about_the_rate(file: ReportFile, registration: Registration) -> Iterator[str]:
    """Record 222 has it in seconds. Where the report lacks that, it is worked out from the words."""
    words, coded = file.time_control or "", file.coded_time_control
    if coded and (stated := from_seconds(coded)):
        if (registered := from_words(registration.time_control or "")) and registered.minutes != stated.minutes:
            yield f"The report's rate of play, {coded} (222), is not the registered one, {words} (122)."
    elif coded:
        yield Message(
            f"FIDE needs the rate of play in seconds (222), and the report has {coded!r}.", cause="fide-needs-trf26"
        )
    elif words and not in_seconds(words):
        yield Message(
            f"FIDE needs the rate of play in seconds (222), and {words!r} does not give it.", cause="fide-needs-seconds"
        )
    elif words and not registration.time_control:
        yield f"The report has no rate of play in seconds (222), so {words!r} is written as {in_seconds(words)}."


def _lacking_of_ranks(file: ReportFile) -> Iterator[str]:
    if has_own_ranks(file) and (unranked := sum(not entrant.rank for entrant in file.entrants)):
        yield Message(
            f"FIDE needs each player's final rank (001), and the report has none for {counted(unranked, 'player')}.",
            cause="fide-needs-trf26",
        )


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
    days = _days_by_round(file)
    if not file.rounds_known:
        yield "The report gave no rounds, so the games stand in rounds of this program's making."
    if undated := [round for round in days if not days[round]]:
        yield f"FIDE needs each round's date (132), and the report has none for round {some(undated, separator=', ')}."
    if spread := [round for round in days if len(days[round]) > 1]:
        yield f"A round has one date (132), so these have the last of their days: round {some(spread, separator=', ')}."
    if colourless := sum(not game.colours_known for game in file.games if game.result in PLAYED):
        yield f"The report gave no colours for {counted(colourless, 'game')}."
    if penalties := sum(game.awarded in PENALTIES for game in file.games):
        yield f"Written as awarded, though the two scores do not add up to a point: {counted(penalties, 'game')}."
