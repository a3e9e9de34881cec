"""Which game of a report each game of a PGN file is. Where the tags leave a doubt, the game is left out."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from ledger.analysis.games import AnalysedGame, Side
from ledger.common import names
from ledger.common.text import counted, words
from ledger.formats import values

RESULTS = {"1": "1-0", "=": "1/2-1/2", "0": "0-1"}
# A game played ahead of its round, or adjourned, may be dated a little outside the tournament.
DAYS_OUTSIDE = timedelta(14)


@dataclass(frozen=True)
class NamedEntrant:
    """An entrant, with the ids and names of any duplicates merged into them."""

    names: tuple[str, ...]
    ids: frozenset[int] = frozenset()
    fide_ids: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Claim:
    """A game of the file, with its players' seats in the report."""

    game: AnalysedGame
    white: int
    black: int

    def has_colours_of(self, reported: values.Game) -> bool:
        return self.white == reported.white

    def has_result_of(self, reported: values.Game) -> bool:
        result = RESULTS[reported.result]
        as_seen = result if self.has_colours_of(reported) else "-".join(result.split("-")[::-1])
        return self.game.evaluations is not None and self.game.evaluations.result == as_seen

    def has_round_of(self, reported: values.Game) -> bool:
        return _round(self.game) == reported.round

    def has_day_of(self, reported: values.Game) -> bool:
        return reported.day is not None and _day(self.game) == reported.day


@dataclass(frozen=True)
class MatchedGames:
    found: dict[values.Game, Claim]
    left_out: dict[int, str]  # why, by the game's number in the file


def match_games(
    games: Sequence[AnalysedGame], people: Sequence[NamedEntrant], report: values.ReportFile
) -> MatchedGames:
    met: defaultdict[frozenset[int], list[values.Game]] = defaultdict(list)
    for reported in sorted(report.games, key=lambda game: game.round):
        if reported.result in values.PLAYED:
            met[frozenset((reported.white, reported.black))].append(reported)
    seats = {side: _seats(side, people) for side in {side for game in games for side in (game.white, game.black)}}
    matched = MatchedGames({}, {})
    claims: defaultdict[frozenset[int], list[Claim]] = defaultdict(list)
    for game in games:
        pairs = [(w, b) for w in seats[game.white] for b in seats[game.black] if frozenset((w, b)) in met]
        if why := _why_elsewhen(game, report) or _why_no_pair(game, seats, len(pairs)):
            matched.left_out[game.number] = why
        else:
            claims[frozenset(pairs[0])].append(Claim(game, *pairs[0]))
    for pair, own in claims.items():
        _settle(own, met[pair], matched)
    return matched


def _seats(side: Side, people: Sequence[NamedEntrant]) -> list[int]:
    """Those who pass the first test that anyone passes. A different FIDE id is a different person."""
    name = side.name or ""
    tests: list[Callable[[NamedEntrant], bool]] = [
        lambda person: side.fide_id in person.fide_ids,
        lambda person: bool({side.id, side.fide_id} & person.ids) and not _contradicts(name, person),
        lambda person: any(sorted(words(name)) == sorted(words(known)) for known in person.names),
        lambda person: any(names.near(name, known) for known in person.names),
        lambda person: any(set(words(name)) <= set(words(known)) for known in person.names),
    ]
    possible = {s: p for s, p in enumerate(people) if not (side.fide_id and p.fide_ids) or side.fide_id in p.fide_ids}
    passing = ([seat for seat, person in possible.items() if test(person)] for test in tests[: 5 if words(name) else 2])
    return next(filter(None, passing), [])


def _contradicts(name: str, person: NamedEntrant) -> bool:
    return bool(name and person.names) and all(names.plainly_different(name, known) for known in person.names)


def _why_elsewhen(game: AnalysedGame, report: values.ReportFile) -> str | None:
    day = _day(game)
    if day and report.start and report.end and not report.start - DAYS_OUTSIDE <= day <= report.end + DAYS_OUTSIDE:
        return f"it is dated {day}, and the tournament ran from {report.start} to {report.end}"
    return None


def _why_no_pair(game: AnalysedGame, seats: dict[Side, list[int]], pairs: int) -> str | None:
    for colour, side in ("White", game.white), ("Black", game.black):
        if not seats[side]:
            return f"nobody in the report fits the tags {colour} and {colour}FideId"
    if pairs > 1:
        return "the names fit more than one pairing; give full names, or WhiteFideId and BlackFideId"
    return None if pairs else "the report has no played game between the two"


def _settle(claims: Sequence[Claim], meetings: Sequence[values.Game], matched: MatchedGames) -> None:
    """All the games between two players."""
    if len(claims) == len(meetings) and _in_order(claims, meetings):
        matched.found.update(zip(meetings, claims, strict=True))
        return
    for claim in claims:
        found = _meeting(claim, meetings)
        if isinstance(found, str):
            matched.left_out[claim.game.number] = found
        elif found in matched.found:
            matched.left_out[claim.game.number] = f"game {matched.found[found].game.number} is the same pairing"
        else:
            matched.found[found] = claim


def _in_order(claims: Sequence[Claim], meetings: Sequence[values.Game]) -> bool:
    """A whole match needs no round numbers, if colours and results agree throughout and no tag runs backwards."""
    rounds, days = [_round(claim.game) or 0 for claim in claims], [_day(claim.game) or date.min for claim in claims]
    agree = all(c.has_colours_of(m) and c.has_result_of(m) for c, m in zip(claims, meetings, strict=True))
    distinct = len({(claim.white, claim.game.moves) for claim in claims}) == len(claims)
    return agree and distinct and rounds == sorted(rounds) and days == sorted(days)


def _meeting(claim: Claim, meetings: Sequence[values.Game]) -> values.Game | str:
    left = list(meetings)
    for agrees in claim.has_colours_of, claim.has_round_of, claim.has_day_of, claim.has_result_of:
        left = [meeting for meeting in left if agrees(meeting)] or left
    if len(left) > 1:
        return f"the two played {counted(len(meetings), 'game')}, and its Round tag does not say which it is"
    if not claim.has_round_of(left[0]) and not claim.has_result_of(left[0]):
        return f"neither its round nor its result is that of the report's game in round {left[0].round}"
    return left[0]


def _round(game: AnalysedGame) -> int | None:
    """3.1 is round 3."""
    number = re.match("[0-9]{1,4}", game.round or "")
    return int(number[0]) if number else None


def _day(game: AnalysedGame) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat((game.date or "").replace(".", "-"))
    return None
