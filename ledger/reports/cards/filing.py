"""Match cards. Each is a part of its league, and is added, corrected and withdrawn alone."""

import sys
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from ledger import tournaments
from ledger.common.text import counted, itemised
from ledger.errors import Refusal
from ledger.events.results import ResultsCorrected, ResultsSubmitted, ResultsWithdrawn, TeamMatch
from ledger.events.tournaments import HomeWhite, Registration
from ledger.formats.reports.team_matches import cards_of
from ledger.formats.values import Card, Game, ReportFile
from ledger.office import Action, Caution, Decision, Note, correction_outlook
from ledger.projections.state.lifecycle import Part, Tournament, TournamentState
from ledger.reports import building, game_changes, parts
from ledger.reports.arrival import DAYS_APART, Submission, in_time, require_sound
from ledger.reports.cards import same_match
from ledger.reports.cards.league import League, with_known_names
from ledger.reports.cards.same_match import is_same_time, match_in_words, teams_of
from ledger.reports.cards.values import FiledPart, NewCard, completed, new_card
from ledger.reports.confirmation import Unconfirmed
from ledger.reports.erased_guests import keep_erased
from ledger.reports.matching import match
from ledger.reports.recording import record
from ledger.reports.report_checks import check_against_registration
from ledger.reports.report_warnings import MOST_SHOWN

_FURTHER_CARD = "A different card arrived for the match."


def goes_by_cards(stage: TournamentState, file: ReportFile, on: date, through: date | None = None) -> bool:
    """Whether a file is taken match by match. Once a league has a card, every file is."""
    registration = stage.registration
    if stage.has_cards:
        return True
    if registration.pool == "solving" or registration.system == "match":
        return False
    if file.in_card_form:
        is_whole = len(file.cards) > 1 if stage.fully_reported else not stage.parts and _has_every_match(file)
        return not (is_whole and on >= registration.end and not through and _has_plain_rounds(file))
    has_only_matches = sum(len(card.games) for card in file.cards) == len(file.games) > 0
    is_open = not (through or stage.fully_reported)
    return registration.system == "team" and is_open and (file.is_card or (has_only_matches and on < registration.end))


def _has_every_match(file: ReportFile) -> bool:
    """Each team has as many matches as any other, and more than one."""
    matches = set(Counter(team for card in file.cards for team in teams_of(card.match)).values())
    return len(matches) == 1 and matches != {1}


def _has_plain_rounds(file: ReportFile) -> bool:
    """As any other report must, it has at most one game a round for each player."""
    turns = [(game.round, seat) for game in file.games for seat in (game.white, game.black)]
    return file.rounds_known and len(set(turns)) == len(turns)


def submit(
    action: Action, code: str, submission: Submission, through: date | None, history_only: bool | None
) -> Decision:
    rest = yield from _take(action, code, submission, through, history_only, None)
    if rest:
        raise parts.differs(submission.filename, rest[0].round)


def correct(action: Action, code: str, submission: Submission, reason: str) -> Generator[Any, None, list[Game]]:
    """Returns the games that are for the league's other parts to take."""
    return _take(action, code, submission, None, None, reason)


def _take(
    action: Action,
    code: str,
    submission: Submission,
    through: date | None,
    history_only: bool | None,
    reason: str | None,
) -> Generator[Any, None, list[Game]]:
    league, file, head = League(action, code), submission.file, action.state.head
    registration = league.tournament.now.registration
    require_sound(submission, registration, range(sys.maxsize), through or date.max)
    yield from check_against_registration(file, registration, whole=False)
    in_matches = {game for card in cards_of(file) for game in card.games}
    teamless = [game for game in file.games if game not in in_matches and _is_by(game.day, through)]
    cards = [_played_by(card, through) for card in cards_of(file) if _is_by(card.match.day, through)]
    seats = building.seats_in_play(replace(file, games=(*teamless, *(g for card in cards for g in card.games))))
    matches = [card.match for card in cards]
    superseded = league.superseded(matches) if submission.may_be_outdated else []
    settled = [one for old in (*superseded, *league.related(matches, bool(teamless))) for one in old.settled]
    matched = match(action, registration, file, seats, submission.own_matching, settled, is_later_part=True)

    rest = _teamless_not_on_cards(league, new_card(file, teamless, matched, league.aliases), submission, reason)
    known, has_outdated = [], False
    for card in cards:
        new = new_card(file, card.games, matched, league.aliases, card)
        stored = league.holders(new, submission.own_matching, of_cards=False)
        if stored and (reason or not all(agrees for _, agrees in stored.values())):
            _require_whole_parts(submission, [holder for holder, _ in stored.values()], new.match)
            rest += card.games
            continue
        if stored:
            unfiled = [game for game, own in zip(card.games, new.file.games, strict=True) if own not in stored]
            new = new_card(file, unfiled, matched, league.aliases, replace(card, byes=()))
        old = None if stored and not new.file.games else _match_on_file(league, new, submission, reason, head)
        is_repeat = old and _is_repeat(new, old, submission, reason, registration.home_white)
        if not is_repeat and any(_repeats_past(new, past, submission) for past in superseded):
            said = f"The card of {match_in_words(new.match)} repeats one that has since been corrected or withdrawn."
            yield Note(said, cause="card-outdated")
            has_outdated = True
        elif old and not is_repeat:
            yield from _correct(league, new, old, submission, reason)
        elif old or (stored and not new.file.games):
            known.append(old.match if old else card.match)
            if old:
                tournaments.require_answer_on_file(league.tournament, old.part.number, history_only)
                yield from _other_date(new, old)
        else:
            yield from _add(league, new, submission, history_only)
    yield from _closing_notes(action, league.tournament.code, known, head, bool(rest) or has_outdated)
    return rest


def _require_whole_parts(submission: Submission, holders: Sequence[FiledPart], match: TeamMatch) -> None:
    """A part that is no card is replaced whole, so one match's card would remove the part's other matches."""
    games = len(submission.file.games)
    for old in holders if submission.file.is_card and "removals" not in submission.accept else ():
        if len(cards_of(old.boards.file)) != 1 and len(old.boards.file.games) > games:
            raise Refusal(
                f"The games of {match_in_words(match)} are on file in part {old.part.number}, with other games. "
                "A card cannot change them.",
                cause="match-in-a-part",
            )


def _is_by(day: date | None, through: date | None) -> bool:
    return not (day and through) or day <= through


def _played_by(card: Card, through: date | None) -> Card:
    return replace(card, games=tuple(game for game in card.games if _is_by(game.day, through)))


def _closing_notes(action: Action, code: str, known: Sequence[TeamMatch], head: int, has_others: bool) -> Decision:
    changed = action.state.head != head
    if changed and known:
        yield Note(f"Already on file: {counted(len(known), 'other card')}.")
    if changed:
        yield from tournaments.outlook(action, code, since=head)
    elif not has_others:
        what = f"The card of {match_in_words(known[0])} is" if len(known) == 1 else "These results are"
        yield Note(f"{what} already on file for {code}. Nothing changed.")


def _teamless_not_on_cards(league: League, games: NewCard, submission: Submission, reason: str | None) -> list[Game]:
    """A game that names no teams can be of no new card. Returns those that may correct another part."""
    holders = league.holders(games, submission.own_matching, of_cards=True)
    unfiled, for_other_parts = [], []
    for game, in_file in zip(games.file.games, games.as_sent, strict=True):
        holder, agrees = holders.get(game, (None, False))
        if reason and holder and not holder.part.match:
            for_other_parts.append(in_file)
        elif not agrees:
            players = " against ".join(games.label(seat) for seat in (game.white, game.black))
            unfiled.append(f"round {game.round}, {players}")
    if unfiled:
        heading = (
            f"{league.tournament.code} is reported by match cards. {submission.filename} does not name both teams for "
            f"{counted(len(unfiled), 'game')} that the results on file lack, or have otherwise:"
        )
        advice = "Send them on their match cards, or add the columns white_team and black_team."
        raise Refusal(f"{itemised(heading, unfiled, MOST_SHOWN)}\n{advice}", cause="games-without-teams")
    return for_other_parts


def _match_on_file(
    league: League, new: NewCard, submission: Submission, reason: str | None, head: int
) -> FiledPart | None:
    """To correct with a card is to say that it is of the match that it resembles."""
    found = [(old, new.sameness(old, submission.own_matching)) for old in league.candidates(new.match)]
    same = [old for old, sameness in found if sameness == "same"]
    doubtful = [old for old, sameness in found if sameness == "doubtful" and old.part.seq <= head]
    if "match" in submission.accept:
        doubtful = []
    if any(old.part.seq > head for old in same):
        raise Refusal(f"{submission.filename} has {match_in_words(new.match)} twice. Remove one.", cause="match-twice")
    fitting = same or doubtful
    cards = [f"card {old.part.number}, {match_in_words(old.match)}" for old in fitting]
    if fitting[1:] and (same or reason):
        heading = f"The card of {match_in_words(new.match)} fits several matches on file:"
        raise Refusal(itemised(heading, cards), cause="several-matches")
    if fitting and not (same or reason):
        doubt = f"The card of {match_in_words(new.match)} may be of a match that is on file: {' or '.join(cards)}."
        raise Unconfirmed("match", doubt, cause="unconfirmed-match")
    return fitting[0] if fitting else None


def _is_repeat(
    new: NewCard, old: FiledPart, submission: Submission, reason: str | None, rule: HomeWhite | None
) -> bool:
    """Only staff's correction mends the teams, the round or the date, or adds the colours."""
    said = new.as_in(old, submission.own_matching)
    if not same_match.says_nothing_new(said.boards, old.boards):
        return False
    if reason is None:
        return True
    said = completed(said, old, rule)
    return said.match == old.match and said.boards.whites <= old.boards.whites


def _repeats_past(new: NewCard, past: FiledPart, submission: Submission) -> bool:
    """The other captain's card is never recorded if it agrees. It stays in the folder, and must undo nothing."""
    said = new.as_in(past, submission.own_matching)
    return new.sameness(past, submission.own_matching) == "same" and same_match.says_nothing_new(
        said.boards, past.boards
    )


def _other_date(new: NewCard, old: FiledPart) -> Iterator[Caution]:
    if new.match.day and old.match.day and new.match.day != old.match.day:
        yield Caution(f"This card is dated {new.match.day}, and the one on file {old.match.day}.", cause="card-date")


def _add(league: League, new: NewCard, submission: Submission, history_only: bool | None) -> Decision:
    action, tournament = league.action, league.tournament
    code, registration = tournament.code, tournament.now.registration
    if tournament.now.fully_reported:
        raise Refusal(
            f"{code} has its whole report, and that lacks {match_in_words(new.match)}.", cause="card-after-whole-report"
        )
    tournaments.tournament_open_to(action, code, "submit-report")
    new = yield from with_known_names(league, new, None)
    new = completed(new, None, registration.home_white)
    withdrawn = list(_withdrawn_cards(tournament, new.match))
    began, end = _days(action, registration, new, submission) or _days_without_a_date(league, new.match, withdrawn)
    number = _number(tournament, withdrawn, end)
    lateness = list(in_time(action, tournament, number, end))
    yield from () if history_only else lateness
    yield from tournaments.require_choice(action.state, tournament, began, end, history_only)
    yield from league.clashes(new, None)
    built = yield from keep_erased(action, code, building.build(action, new.file, new.matched, whole=False))
    event = ResultsSubmitted(
        code=code,
        part=number,
        began=began,
        through=end,
        match=new.match,
        file=submission.sha256,
        report=built.report,
        details=built.details,
    )
    yield from record(action, event, built, new.matched, submission, bool(history_only))


def _number(tournament: Tournament, withdrawn: Sequence[Part], end: date) -> int:
    """A match that comes back after a withdrawal returns to the list that rated it, if it was played before that."""
    returning = (old.number for old in withdrawn if end < (tournament.rated_on(old.number) or date.max))
    return next(returning, None) or tournament.next_part(is_card=True)


def _withdrawn_cards(tournament: Tournament, match: TeamMatch) -> Iterator[Part]:
    """Those of the same match, whose numbers are free."""
    on_file = {part.number for part in tournament.now.parts}
    last_filed = {step.part.number: step.part for step in tournament.story if step.part}
    later_parts = [part.number for part in tournament.now.parts if not part.match]
    for number, old in last_filed.items():
        is_free = number not in on_file and number > max(later_parts, default=0)
        other = old.match
        if is_free and other and teams_of(other) == teams_of(match) and is_same_time(other, match):
            yield old


def _days_without_a_date(league: League, match: TeamMatch, withdrawn: Sequence[Part]) -> tuple[date, date]:
    """A card that comes back after a withdrawal has the days that it had."""
    if withdrawn:
        return withdrawn[0].dates(league.tournament.now.registration)
    day = league.day_of_round(match.round)
    return day, day


def _correct(league: League, new: NewCard, old: FiledPart, submission: Submission, reason: str | None) -> Decision:
    action, number = league.action, old.part.number
    tournament = tournaments.tournament_open_to(action, league.tournament.code, "correct-report")
    code, registration = tournament.code, tournament.now.registration
    new = new.as_in(old, submission.own_matching)
    if not (reason or submission.file.is_card or old.boards.outcomes <= new.boards.outcomes):
        raise parts.differs(submission.filename, new.file.games[0].round)
    new = yield from with_known_names(league, new, old, keeps_teams=reason is None)
    new = completed(new, old, registration.home_white)
    began, end = _days(action, registration, new, submission) or old.part.dates(registration)
    if (rated_on := tournament.rated_on(number)) and end >= rated_on:
        raise Refusal(
            f"Card {number} was rated on the list of {rated_on}, which cannot take a game of {end}.",
            cause="card-was-rated",
            card=number,
        )
    yield from league.clashes(new, old)
    built = yield from keep_erased(action, code, building.build(action, new.file, new.matched, whole=False))
    before = game_changes.played_in(action, old.boards.file, old.roster)
    changes = game_changes.game_changes(before, game_changes.played_in(action, built.file, built.report.roster))
    if reason:
        game_changes.require_most_kept(changes, submission.filename, submission.accept)
    elif 2 * len(changes.removed) > changes.before:
        heading = f"This card would remove most of the games of card {number}, {match_in_words(old.match)}:"
        raise Refusal(itemised(heading, changes.removed, MOST_SHOWN), cause="card-removes-most")
    event = ResultsCorrected(
        code=code,
        part=number,
        began=began,
        through=end,
        match=new.match,
        file=submission.sha256,
        report=built.report,
        details=built.details,
        reason=action.reason(reason or _FURTHER_CARD),
    )
    yield from record(action, event, built, new.matched, submission)
    yield from game_changes.notes(changes, submission.verbose)


def _days(action: Action, registration: Registration, new: NewCard, submission: Submission) -> tuple[date, date] | None:
    """The match's first and last day, within the league's. None if the card has no date."""
    days = sorted(filter(None, (new.match.day, *(game.day for game in new.file.games))))
    if not days:
        return None
    start, end = registration.start, registration.end
    if days[-1] > action.on:
        raise Refusal(f"The card of {match_in_words(new.match)} is dated after the day of its arrival, {action.on}.")
    if max(start - days[0], days[-1] - end) > DAYS_APART and "dates" not in submission.accept:
        raise Unconfirmed(
            "dates",
            f"The card of {match_in_words(new.match)} is dated outside the league, which runs from {start} to {end}.",
            cause="unconfirmed-dates",
            file=(days[0], days[-1]),
            registered=(start, end),
        )
    return min(max(days[0], start), end), min(max(days[-1], start), end)


def withdraw_card(
    action: Action, code: str, named: str, reason: str, round: int | None = None, section: str | None = None
) -> Decision:
    """`named` is the card's number, one of its teams, or both as in Harbour v Hill."""
    code = tournaments.code_for_report(action.state, code, section)
    tournament = tournaments.tournament_open_to(action, code, "withdraw-report")
    tournaments.respect_the_appeal(action, tournament, "upheld", "withdrawing a match card")
    number, match = _card_named(tournament.now, named, round)
    yield ResultsWithdrawn(code=tournament.code, from_part=number, alone=True, reason=action.reason(reason))
    yield Note(f"Withdrew card {number} of {tournament.code}, {match_in_words(match)}.")
    yield from correction_outlook(action)


def _card_named(stage: TournamentState, named: str, round: int | None) -> tuple[int, TeamMatch]:
    cards = {part.number: part.match for part in stage.parts if part.match}
    if not cards:
        raise Refusal("No match card is on file. Other reports are withdrawn whole, or by parts.", cause="no-such-card")
    fitting = {
        number: match
        for number, match in cards.items()
        if round in (None, match.round) and (named.strip() == str(number) or same_match.is_named(match, named))
    }
    if len(fitting) == 1:
        return fitting.popitem()
    listed = [f"card {number}: {match_in_words(match)}" for number, match in (fitting or cards).items()]
    if fitting:
        raise Refusal(itemised("Several matches fit:", listed), cause="which-card")
    raise Refusal(
        itemised("No match on file fits. The latest cards are:", listed[::-1], MOST_SHOWN), cause="no-such-card"
    )
