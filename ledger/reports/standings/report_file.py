"""A report on file, turned back into what a report file holds."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ledger.errors import NotFound
from ledger.events.details import Details
from ledger.events.results import GUEST, Report, ResultsReported
from ledger.formats.reports.roster import contradictions
from ledger.formats.trf.other_records import about_the_event
from ledger.formats.values import Bye, Entrant, Game, ReportFile, Solution
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import LATEST_LIST, survivors
from ledger.projections.state.lifecycle import Part, TournamentState
from ledger.projections.state.titles import printed_on
from ledger.projections.state.view import View
from ledger.reports.report_details import as_received
from ledger.reports.standings.card_rounds import card_rounds, in_round
from ledger.reports.standings.periods import Days, with_one_game_a_round, within
from ledger.tournaments import code_for_report


@dataclass(frozen=True)
class JoinedPart:
    part: Part
    report: Report
    details: Details | None
    received: ReportFile  # by the part's own seats, with the ids and ratings that its file gave
    seats: tuple[int, ...]  # for each of the part's own seats, the position among all the entrants

    def games(self) -> Iterator[Game]:
        return (g._replace(white=self.seats[g.white], black=self.seats[g.black]) for g in self.received.games)

    def byes(self) -> Iterator[Bye]:
        return (replace(bye, seat=self.seats[bye.seat]) for bye in self.received.byes)

    def solutions(self) -> Iterator[Solution]:
        return (replace(solution, seat=self.seats[solution.seat]) for solution in self.received.solutions)


@dataclass(frozen=True)
class JoinedReport:
    """A member is one entrant under the id that survives any merge. A guest is known from part to part by name."""

    file: ReportFile  # with ledger ids and the register's names, and no ratings but the guests'
    parts: tuple[JoinedPart, ...]
    renumbered: Mapping[int, int] = field(default_factory=dict)  # the event's round for each of the file's, if changed


def joined_for_a_file(view: View, code: str, days: Days | None = None) -> JoinedReport:
    """With one game a round for each player. Some `days` of an event have their rounds numbered from 1."""
    joined = joined_report(view, code, days)
    file, renumbered = with_one_game_a_round(joined.file, from_one=days is not None)
    return JoinedReport(file, joined.parts, renumbered)


def with_the_register(view: View, code: str, file: ReportFile) -> ReportFile:
    """Each member has the register's particulars, and the title and rating in force at the start."""
    registration = view.state.tournament(code).now.registration
    register = view.state.players.many(entrant.id for entrant in file.entrants if entrant.id)
    history = History(view.state, registration.pool, LATEST_LIST)
    start = file.start or registration.start
    in_force = history.list_in_force(start)
    listed = history.rating_states(in_force.date, register.keys()) if in_force else {}
    retitled = printed_on(view.state.title_stories.many(register).values(), start)
    entrants = list(file.entrants)
    for seat, entrant in enumerate(entrants):
        if player := register.get(entrant.id or GUEST):
            entrants[seat] = entrant._replace(
                rating=listed[player.id].rating if player.id in listed else None,
                federation=player.federation,
                birth_year=player.birth_year,
                born=entrant.born if entrant.birth_year == player.birth_year else None,
                sex=player.sex,
                title=retitled.get(player.id, player.title),
            )
    return replace(file, entrants=tuple(entrants))


def ratings_at_start(history: History, code: str, part: int, report: Report) -> Sequence[int | None]:
    """By the part's own seats, as rating takes them. In a part that cannot be rated nobody has one."""
    contest = history.contest(code, part, whatever_its_approval=True)
    prepared = contest if isinstance(contest, str) else history.at_start(contest)
    return [None] * len(report.roster) if isinstance(prepared, str) else prepared.seating.ratings


def joined_report(view: View, code: str, days: Days | None = None) -> JoinedReport:
    """Of the headers, the registration's hold, and the report's fill the gaps. With `days`, only their games."""
    tournament = view.state.tournament(code)
    if not tournament.now.parts:
        code_for_report(view.state, code, None)  # a congress says which sections it has
        raise NotFound(f"{tournament.code} has no report on file.", cause="no-report")
    entrants: dict[Hashable, Entrant] = {}
    parts = []
    for part, report, details, received in _parts(view, tournament.now, days):
        seats = []
        for key, entrant in _keyed(_under_ledger_ids(view, report, received.entrants)):
            if key in entrants and not entrant.id and contradictions(entrants[key], entrant):
                key = key, entrant.birth_year, entrant.federation  # another guest of that name
            earlier = entrants.get(key)
            line = earlier.line if earlier else len(entrants) + 1
            name = entrant.name or (None if entrant.id else f"Guest {line}")
            team = entrant.team or (earlier.team if earlier else None)
            entrants[key] = entrant._replace(line=line, name=name, team=team)
            seats.append(line - 1)
        parts.append(JoinedPart(part, report, details, received, tuple(seats)))
    if not parts:
        r = tournament.now.registration
        raise NotFound(
            f"No game of {tournament.code} on file was played on those days. It runs from {r.start} to {r.end}.",
            cause="no-games-then",
        )
    if details and not days and (others := details.other_ranks):
        aliases = survivors(view.state)
        ranks: dict[Hashable, int] = {
            aliases.get(id, id): rank for id, rank in zip(others.player, others.rank, strict=True)
        }
        entrants = {key: entrant._replace(rank=ranks.get(key, entrant.rank)) for key, entrant in entrants.items()}
    games = tuple(game for part in parts for game in part.games())
    # A game that was put off takes the place of the absence that stood for it.
    paired = {(game.round, seat) for game in games for seat in (game.white, game.black)} if parts[1:] else set()
    byes = [bye for part in parts for bye in part.byes() if part.part.match or (bye.round, bye.seat) not in paired]
    r, latest = tournament.now.registration, parts[-1].received
    file = replace(
        latest,
        entrants=tuple(entrants.values()),
        games=games,
        byes=tuple(byes),
        solutions=tuple(solution for part in parts for solution in part.solutions()),
        rounds_known=all(part.received.rounds_known for part in parts),
        other_records=about_the_event(latest.other_records) if parts[1:] else latest.other_records,
        name=r.name,
        start=max(r.start, days.first) if days else r.start,
        end=min(r.end, days.last) if days else r.end,
        system=r.system,
        place=r.place or latest.place,
        time_control=r.time_control or latest.time_control,
        host=r.host or latest.host,
        arbiter=view.texts.get(r.arbiter) or latest.arbiter,
    )
    return JoinedReport(file, tuple(parts))


def _parts(
    view: View, stage: TournamentState, days: Days | None
) -> Iterator[tuple[Part, Report, Details | None, ReportFile]]:
    placed = card_rounds(stage.parts)
    for part in stage.parts:
        report, details = view.state.event(part.seq, ResultsReported).report, view.state.details_of(part.seq)
        received = as_received(view, report, details)
        if part.match:
            received = in_round(received, *placed[part.number])
        if days:
            report, received = within(days, Days(*part.dates(stage.registration)), report, received)
        if received.games or not days:
            yield part, report, details, received


def _under_ledger_ids(view: View, report: Report, received: Sequence[Entrant]) -> list[Entrant]:
    aliases = survivors(view.state)
    ids = [aliases.get(id, id) for id in report.roster]
    names = view.names(ids)
    return [
        entrant._replace(id=None) if id == GUEST else entrant._replace(id=id, name=names.get(id), rating=None)
        for id, entrant in zip(ids, received, strict=True)
    ]


def _keyed(entrants: Sequence[Entrant]) -> Iterator[tuple[Hashable, Entrant]]:
    """Two seats of one part are two people, even if they share a name."""
    seen: set[Hashable] = set()
    for entrant in entrants:
        key: Hashable = entrant.id or entrant.name
        yield (key if key and key not in seen else object()), entrant
        seen.add(key)
