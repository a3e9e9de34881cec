"""Correcting one result or one player of a report on file, without a new file. The part is recorded again, whole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from hashlib import sha256
from typing import cast

from ledger import tournaments
from ledger.errors import BadFile, NotFound, Refusal
from ledger.events.details import MatchedBy, Team
from ledger.events.results import GUEST, Report, ResultsCorrected, ResultsDetailed, ResultsReported, TeamMatch
from ledger.formats import fields
from ledger.formats.values import HALF_POINTS, Entrant, ReportFile, Result
from ledger.office import Action, Caution, Decision
from ledger.projections.state.as_of import survivors
from ledger.projections.state.lifecycle import Part
from ledger.projections.state.view import View
from ledger.reports import building, game_changes
from ledger.reports.arrival import Submission
from ledger.reports.confirmation import ABOUT_THE_REGISTRATION, Question
from ledger.reports.matching import Matched
from ledger.reports.recording import record
from ledger.reports.report_details import as_received
from ledger.reports.report_warnings import Routine
from ledger.reports.standings import crosstable

RANKS_LOST = "The report's own final ranks no longer hold, so the places now go by the results."
ROUNDS_LOST = "The scores by round no longer add up, so the table now has only each solver's total."
_SCORING_KEYS = {Decimal(1): "W", Decimal("0.5"): "D", Decimal(0): "L"}


@dataclass(frozen=True)
class FiledResult:
    """A game or, in a solving event, one solver's score."""

    part: int
    number: int  # its place in the part, from 1
    match: TeamMatch | None
    round: int | None  # None for a score, and where the report gave no rounds
    players: tuple[str, ...]  # White and Black, or the solver
    result: str  # a game's letter, or the score
    colours_known: bool = True
    is_awarded: bool = False  # it stands, and is not rated

    @property
    def is_game(self) -> bool:
        return len(self.players) == 2


@dataclass(frozen=True)
class _Contents:
    """A part, by its seats."""

    part: Part
    file: ReportFile
    roster: tuple[int, ...]
    how: tuple[MatchedBy | None, ...]


def results_on_file(view: View, code: str) -> list[FiledResult]:
    return [result for part in view.state.tournament(code).now.parts for result in _results(view, _read(view, part))]


def result_on_file(view: View, code: str, part: int, number: int) -> FiledResult:
    return list(_results(view, _holder(view, code, part, number)))[number - 1]


def correct_result(
    action: Action, code: str, part: int, number: int, result: str, reason: str, swap_colours: bool = False
) -> Decision:
    """`result` is a solver's score, or a game's letter. That is for the players as on file, before any swap."""
    code = tournaments.tournament_open_to(action, code, "correct-report").code
    old = _holder(action, code, part, number)
    if old.file.solutions:
        file = _with_score(old.file, number - 1, result, action.state.tournament(code).now.registration.max_score)
    else:
        file = _with_result(old.file, number - 1, result, swap_colours)
    if file == old.file:
        raise Refusal("That is the result on file, so there is nothing to correct.", cause="same-result")
    yield from _record(action, code, [(old, replace(old, file=file))], reason)


def replace_player(
    action: Action, code: str, part: int, number: int, side: int, player: int, reason: str, throughout: bool = False
) -> Decision:
    """A member takes a place in that game, or in the whole event. `side` is 1 for Black, and otherwise 0."""
    tournament = tournaments.tournament_open_to(action, code, "correct-report")
    code, old, index = tournament.code, _holder(action, code, part, number), number - 1
    player = survivors(action.state).get(player, player)
    if not action.state.players.get(player):
        raise NotFound(f"No player has the id {player}.")
    seat = _seats(old.file, index)[side]
    wrong = _people(action, old.part)[seat]
    if wrong == player:
        raise Refusal("That is the player on file, so there is nothing to correct.", cause="same-player")
    if throughout or old.file.solutions:
        seated = ((own, _people(action, own)) for own in tournament.now.parts)
        olds = [(_read(action, own), people.index(wrong)) for own, people in seated if wrong in people]
        changes = [(own, _with_player(action, own, seat, player, range(len(own.file.games)))) for own, seat in olds]
    else:
        changes = [(old, _with_player(action, old, seat, player, [index]))]
    for before, after in changes:
        _require_free(action, code, before, after, player)
    yield from _record(action, code, changes, reason)


def _read(view: View, part: Part) -> _Contents:
    report, details = _report(view, part), view.state.details_of(part.seq)
    how = details.matched_by(len(report.roster)) if details else [None] * len(report.roster)
    return _Contents(part, as_received(view, report, details), report.roster, tuple(how))


def _report(view: View, part: Part) -> Report:
    return view.state.event(part.seq, ResultsReported).report


def _holder(view: View, code: str, part: int, number: int) -> _Contents:
    found = [_read(view, own) for own in view.state.tournament(code).now.parts if own.number == part]
    if not found or not 1 <= number <= len(found[0].file.games or found[0].file.solutions):
        raise NotFound("No such result is on file. The report may have been corrected or withdrawn since.")
    return found[0]


def _seats(file: ReportFile, index: int) -> tuple[int, ...]:
    return (file.games[index].white, file.games[index].black) if file.games else (file.solutions[index].seat,)


def _people(view: View, part: Part) -> list[int]:
    """By seat: a member's surviving id, or a guest's number with a minus sign."""
    report, aliases = _report(view, part), survivors(view.state)
    numbers = report.guest_numbers()
    return [-numbers[seat] if id == GUEST else aliases.get(id, id) for seat, id in enumerate(report.roster)]


def _results(view: View, own: _Contents) -> Iterator[FiledResult]:
    part, file = own.part, own.file
    for index, played in enumerate(game_changes.played_in(view, file, own.roster)):
        about = part.number, index + 1, part.match, played.round if file.rounds_known else None, played.names
        if file.games:
            game = file.games[index]
            yield FiledResult(*about, game.result, game.colours_known, bool(game.awarded))
        else:
            yield FiledResult(*about, played.result)


def _with_result(file: ReportFile, index: int, letter: str, swap_colours: bool) -> ReportFile:
    if letter not in HALF_POINTS:
        raise Refusal(f"{letter!r} is not a result.")
    game = file.games[index]
    if letter != game.result:
        game = game._replace(result=cast(Result, letter), awarded=None)
    if swap_colours:
        game = game.with_other_colours()._replace(colours_known=True)
    return replace(file, games=(*file.games[:index], game, *file.games[index + 1 :]))


def _with_score(file: ReportFile, index: int, text: str, maximum: Decimal | None) -> ReportFile:
    try:
        score = fields.decimal(text, "score")
    except BadFile:
        score = None
    if score is None or not 0 <= score <= (maximum or score):
        raise Refusal(f"A score in this event is a number from 0 to {maximum}.", cause="impossible-score")
    if score == file.solutions[index].score:
        return file
    # The scores by round would no longer add up, and the table has them for everyone or for nobody.
    solutions = (
        replace(one, rounds=(), score=score if n == index else one.score) for n, one in enumerate(file.solutions)
    )
    entrants = (entrant._replace(points=None, rank=None) for entrant in file.entrants)
    return replace(file, solutions=tuple(solutions), entrants=tuple(entrants))


def _with_player(view: View, old: _Contents, seat: int, player: int, games: Sequence[int]) -> _Contents:
    """The seat changes hands if all its games do. Otherwise those games move to another seat."""
    file, people, wrong = old.file, _people(view, old.part), old.file.entrants[seat]
    roster, how, entrants = list(old.roster), list(old.how), list(file.entrants)
    own = {index for index, game in enumerate(file.games) if seat in (game.white, game.black)}
    if own <= set(games) and player not in people:
        kept = {name: getattr(wrong, name) for name in ("team", "points", "number", "rank", "team_order")}
        roster[seat], how[seat], entrants[seat] = player, "map", Entrant(wrong.line, player, **kept)
        return _Contents(old.part, replace(file, entrants=tuple(entrants)), tuple(roster), tuple(how))
    if not own:
        raise Refusal("That player is in this report already.", cause="player-not-free")
    if player not in people:
        roster.append(player)
        how.append("map")
        entrants.append(Entrant(len(entrants) + 1, player, team=wrong.team, points=wrong.points and Decimal(0)))
    new_seat, moved = [*people, player].index(player), list(file.games)
    for index in own.intersection(games):
        game = moved[index]
        moved[index] = game._replace(white=new_seat) if game.white == seat else game._replace(black=new_seat)
    playing = {game.round for game in moved if new_seat in (game.white, game.black)}
    byes = (bye for bye in file.byes if bye.half_points or bye.seat != new_seat or bye.round not in playing)
    file = replace(file, entrants=tuple(entrants), games=tuple(moved), byes=tuple(byes))
    return _Contents(old.part, file, tuple(roster), tuple(how))


def _require_free(view: View, code: str, old: _Contents, new: _Contents, player: int) -> None:
    """Nobody has two games in a round. Leagues have their own rules on that, so other cards do not count."""
    aliases = survivors(view.state)

    def rounds(own: _Contents) -> list[int]:
        seats = [seat for seat, id in enumerate(own.roster) if aliases.get(id, id) == player]
        byes = [bye for bye in own.file.byes if bye.half_points]
        return [turn.round for turn in crosstable.turns(own.file.games, byes) if turn.seat in seats]

    parts = [] if old.part.match else view.state.tournament(code).now.parts
    others = [_read(view, part) for part in parts if part != old.part and not part.match]
    taken = rounds(new) + [number for own in others for number in rounds(own)]
    if twice := [number for number in rounds(new) if taken.count(number) > 1]:
        when = f"in round {twice[0]}" if old.file.rounds_known else "at the same place in the report"
        raise Refusal(f"That player already has a game or a bye {when}.", cause="player-not-free")


def _record(action: Action, code: str, changes: Sequence[tuple[_Contents, _Contents]], reason: str) -> Decision:
    before, after, points_moved = [], [], False
    ranks_lost = rounds_lost = False
    for old, new in changes:
        totals = _totals(old.file, new.file)
        points_moved |= totals is not None
        ranks_lost |= _has_ranks(old.file) and not _has_ranks(totals or new.file)
        rounds_lost |= _has_scores_by_round(old.file) and not _has_scores_by_round(new.file)
        yield from _record_part(action, code, old, replace(new, file=totals or new.file), reason)
        before += game_changes.played_in(action, old.file, old.roster)
        after += game_changes.played_in(action, new.file, new.roster)
    last = action.state.tournament(code).now.parts[-1]
    details = action.state.details_of(last.seq)
    if points_moved and details and details.teams != _unranked(details.teams):
        ranks_lost = True
        details = details.model_copy(update={"teams": _unranked(details.teams)})
        yield ResultsDetailed(code=code, report=last.seq, file=last.file, details=details)
    yield from game_changes.notes(game_changes.game_changes(before, after), verbose=True)
    if ranks_lost:
        yield Caution(RANKS_LOST, cause="stated-details-lost")
    if rounds_lost:
        yield Caution(ROUNDS_LOST, cause="stated-details-lost")
    yield from tournaments.outlook(action, code)


def _has_ranks(file: ReportFile) -> bool:
    return any(entrant.rank for entrant in file.entrants) or file.teams != _unranked(file.teams)


def _has_scores_by_round(file: ReportFile) -> bool:
    return any(solution.rounds for solution in file.solutions)


def _record_part(action: Action, code: str, old: _Contents, new: _Contents, reason: str) -> Decision:
    filed, details = action.state.event(old.part.seq, ResultsReported), action.state.details_of(old.part.seq)
    is_emptied = building.seats_in_play(old.file) - building.seats_in_play(new.file)
    kept = building.seats_kept(new.file, whole=not is_emptied)
    matched = Matched(dict(enumerate(new.roster)), dict(enumerate(new.how)))
    built = building.build(action, new.file, matched, whole=not is_emptied)
    # The guests stay as they are stored, so that an erased name keeps its digest.
    guests = [guest for guest in filed.report.guests if guest.seat in kept and new.roster[guest.seat] == GUEST]
    reseated = tuple(guest.model_copy(update={"seat": kept.index(guest.seat)}) for guest in guests)
    report = built.report.model_copy(update={"guests": reseated})
    other_ranks = details.other_ranks if details and any(one.rank for one in built.file.entrants) else None
    event = ResultsCorrected(
        code=code,
        part=filed.part,
        began=filed.began,
        through=filed.through,
        match=filed.match,
        file=sha256(report.model_dump_json().encode()).hexdigest(),
        report=report,
        details=built.details.model_copy(update={"other_ranks": other_ranks}),
        reason=action.reason(reason),
    )
    start, end = filed.accepted_dates or (None, None)
    settled = frozenset[Question]({*ABOUT_THE_REGISTRATION, "duplicate"})
    submission = Submission("", event.file, replace(built.file, start=start, end=end), accept=settled)
    steps = record(action, event, built._replace(report=report), matched, submission)
    yield from (step for step in steps if not isinstance(step, Routine))


def _totals(old: ReportFile, new: ReportFile) -> ReportFile | None:
    """The file with its stated totals brought up to date, and without its ranks. None if nobody's points have moved."""
    size, scoring = len(new.entrants), dict(old.scoring)
    before, after = (crosstable.by_seat(crosstable.turns(file.games, file.byes), size) for file in (old, new))
    counted = [*map(crosstable.points_of, before)]
    if counted == [*map(crosstable.points_of, after)]:
        return None

    def scored(turns: Sequence[crosstable.Turn]) -> Decimal:
        return sum((scoring.get(_SCORING_KEYS[turn.points], turn.points) for turn in turns), Decimal(0))

    stated, rounds = [entrant.points for entrant in old.entrants], len({game.round for game in old.games})
    with_byes = [crosstable.with_unlisted_byes(own, rounds, total) for own, total in zip(before, stated, strict=False)]
    is_unknown_scoring = not scoring and crosstable.has_own_scoring(stated, with_byes)
    entrants = []
    for entrant, was, now in zip(new.entrants, before, after, strict=True):
        is_lost = is_unknown_scoring or entrant.points is None
        points = None if is_lost else max((entrant.points or 0) + scored(now) - scored(was), Decimal(0))
        entrants.append(entrant._replace(points=points, rank=None))
    return replace(new, entrants=tuple(entrants), teams=_unranked(new.teams))


def _unranked(teams: Sequence[Team]) -> tuple[Team, ...]:
    return tuple(team.model_copy(update=dict.fromkeys(("rank", "match_points", "game_points"))) for team in teams)
