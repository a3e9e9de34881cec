"""The report that a rating officer forwards to FIDE: as it was received, with its gaps filled from the register."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ledger.common.text import counted, some
from ledger.features.membership.fide import fide_figures
from ledger.features.standings.report_file import JoinedPart, joined_report, with_the_register
from ledger.formats.values import PENALTIES, Entrant, ReportFile
from ledger.projections.state.records import Player
from ledger.projections.state.view import View

# Our field, its record in a TRF, and the option of `tournament amend` that gives it.
_REQUIRED = {
    "place": ("the city (022)", "--place"),
    "host": ("the host federation (032)", "--host"),
    "arbiter": ("the chief arbiter (102)", "--arbiter"),
    "time_control": ("the rate of play (122)", "--time-control"),
}


@dataclass(frozen=True)
class FideReport:
    file: ReportFile
    lacking: list[str]  # what to mend or check before it is sent


def fide_report(view: View, code: str) -> FideReport:
    joined, registration = joined_report(view, code), view.state.tournament(code).now.registration
    ours = with_the_register(view, code, joined.file).entrants
    register = view.state.players.many(entrant.id for entrant in ours if entrant.id)
    has_fides_ratings = _has_fides_ratings(joined.parts)
    stated: dict[int, Entrant] = {}
    for part in reversed(joined.parts):
        stated |= zip(part.seats, _in_fides_terms(part, view.state.players.many(part.report.roster)), strict=True)
    entrants, unsure, unrated = [], [], []
    for seat, own in enumerate(ours):
        entrant, player = _filled(stated[seat], own), register.get(own.id or 0)
        if player and player.fide_id:
            entrant = entrant._replace(id=player.fide_id)
        elif player and entrant.id:
            unsure.append(entrant)
        if player and not entrant.rating and not has_fides_ratings:
            noted = fide_figures(view.state, player.id, registration.start).ratings.get(registration.pool)
            # A ledger that keeps its players under their FIDE ids is taken to keep FIDE's ratings.
            entrant = entrant._replace(rating=noted or (own.rating if player.id == player.fide_id else None))
            unrated += [entrant] * (entrant.rating is None and entrant.id is not None)
        entrants.append(entrant)
    file = replace(joined.file, entrants=tuple(entrants))
    lacking = [*_lacking_headers(file), *_lacking_of_players(file.entrants, unsure, unrated), *_lacking_of_games(file)]
    if not all(part.details for part in joined.parts):
        lacking.insert(0, "The report was filed without its details. Submit the same file again, and they are added.")
    return FideReport(file, lacking)


def _in_fides_terms(part: JoinedPart, register: Mapping[int, Player]) -> Iterator[Entrant]:
    """A sheet's ids and ratings are the ledger's. So are a TRF's ids, if it calls anyone by one that is not FIDE's."""
    roster, details = part.report.roster, part.details
    how = details.matched_by(len(roster)) if details else [None] * len(roster)
    own_ids = any(way == "ledger id" and register[id].fide_id for id, way in zip(roster, how, strict=True))
    is_sheet = part.received.format == "sheet"
    for entrant, id, way in zip(part.received.entrants, roster, how, strict=True):
        is_fide_id = not (own_ids or way == "member code" or (is_sheet and id))
        yield entrant._replace(
            id=entrant.id if is_fide_id else None, rating=None if is_sheet and id else entrant.rating
        )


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
    if missing := [required for name, required in _REQUIRED.items() if not getattr(file, name)]:
        what, options = zip(*missing, strict=True)
        yield f"FIDE needs {', '.join(what)}. Give that with `tournament amend {' '.join(options)}`, and export again."


def _lacking_of_players(entrants: Sequence[Entrant], unsure: list[Entrant], unrated: list[Entrant]) -> Iterator[str]:
    for players, what in (
        ([e for e in entrants if not e.id], "no FIDE id, which FIDE needs. For a member, `player amend --fide-id`"),
        ([e for e in entrants if not e.federation], "no federation"),
        ([e for e in entrants if not e.name], "no name"),
        (unsure, "the report's id, which the register does not have as a FIDE id. Check that it is one"),
        (unrated, "no FIDE rating on record. `player refresh` takes them from FIDE's list"),
    ):
        if players:
            who = some([player.name or f"number {player.number or player.line}" for player in players], 5)
            yield f"{counted(len(players), 'player')} ({who}): {what}."


def _lacking_of_games(file: ReportFile) -> Iterator[str]:
    if not file.rounds_known:
        yield "The report gave no rounds, so the games stand in rounds of this program's making."
    elif undated := sorted({game.round for game in file.games if not game.day}):
        yield f"FIDE needs each round's date (132), and the report has none for round {some(undated, separator=', ')}."
    if colourless := sum(not game.colours_known for game in file.games if game.result in "1=0"):
        yield f"The report gave no colours for {counted(colourless, 'game')}."
    if penalties := sum(game.awarded in PENALTIES for game in file.games):
        yield f"Written as awarded, though the two scores do not add up to a point: {counted(penalties, 'game')}."
