"""From games listed one by one, in a spreadsheet or a PGN file, to a report with one opponent per round."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ledger.formats import dates, limits, results
from ledger.formats.dates import DateOrder, Period, Reading
from ledger.formats.faults import Faults
from ledger.formats.reports import roster
from ledger.formats.reports.team_matches import Board, by_match
from ledger.formats.values import HALF_POINTS, Bye, Entrant, Game, ReportFile, Result
from ledger.messages import Message


class StatedPairing(NamedTuple):
    """One game as the file states it. Without `black` it is a bye."""

    line: int
    round: int | None  # None where the file does not number its rounds
    leg: str  # tells apart the games that two players have in one round; two with the same leg are a mistake
    white: Entrant
    black: Entrant | None
    result: Result | None  # None while unfinished
    day: str
    board: int | None = None
    awarded: str | None = None


def assemble(
    pairings: Sequence[StatedPairing], filename: str, near: Period | None, order: DateOrder | None, faults: Faults
) -> ReportFile:
    mentions = [player for pairing in pairings for player in (pairing.white, pairing.black or pairing.white)]
    entrants, seats = roster.seat_players(mentions, faults)
    limits.check(filename, len(entrants), limits.MAX_REPORT_PLAYERS, "players")
    tables = list(zip(seats[::2], seats[1::2], strict=True))
    rounds_known = all(pairing.round for pairing in pairings)
    if rounds_known:
        _check_repeats(pairings, tables, faults)
    else:
        pairings = _numbered_in_order(pairings, tables, faults)
    rounds = _rounds(pairings, tables, entrants, faults)
    limits.check(filename, max(rounds, default=0), limits.MAX_ROUNDS, "rounds")
    days = days_of(pairings, near, order, faults)
    games, byes, boards = [], [], []
    for pairing, (white, black), round in zip(pairings, tables, rounds, strict=True):
        day = days.get(pairing.day)
        if pairing.result is None:
            faults.error(results.UNFINISHED, pairing.line, roster.label(pairing.white), round, day)
        elif pairing.black is None:
            byes.append(Bye(round, white, HALF_POINTS[pairing.result][0]))
            boards.append(Board(byes[-1], pairing.round if rounds_known else None, day, pairing.white.team, None))
        elif white == black:
            faults.error("The player is paired with themselves.", pairing.line, roster.label(pairing.white), round)
        else:
            games.append(Game(round, white, black, pairing.result, day, pairing.board, awarded=pairing.awarded))
            teams = pairing.white.team, pairing.black.team
            boards.append(Board(games[-1], pairing.round if rounds_known else None, day, *teams))
    start, end = min(days.values(), default=None), max(days.values(), default=None)
    cards = by_match(boards)
    return ReportFile(entrants, tuple(games), tuple(byes), start=start, end=end, rounds_known=rounds_known, cards=cards)


def _check_repeats(pairings: Sequence[StatedPairing], tables: list[tuple[int, int]], faults: Faults) -> None:
    """The second game of a double round has the other colours. With the same, it may be a copy under another label."""
    firsts: dict[object, StatedPairing] = {}
    for pairing, table in zip(pairings, tables, strict=True):
        first = firsts.setdefault((pairing.round, table, pairing.result), pairing)
        if first.leg != pairing.leg:
            message = f"The round, players, colours and result are those on line {first.line}. Both games count."
            faults.warn(message, pairing.line, roster.label(pairing.white), pairing.round)


def _numbered_in_order(
    pairings: Sequence[StatedPairing], tables: list[tuple[int, int]], faults: Faults
) -> list[StatedPairing]:
    """Each game goes in the first round after both players' earlier games."""
    line = next(pairing.line for pairing in pairings if pairing.round is None)
    faults.warn("A game has no round, so all rounds are numbered by the order of the games.", line)
    latest: Counter[int] = Counter()
    numbered = []
    for pairing, (white, black) in zip(pairings, tables, strict=True):
        latest[white] = latest[black] = max(latest[white], latest[black]) + 1
        numbered.append(pairing._replace(round=latest[white]))
    return numbered


def _rounds(
    pairings: Sequence[StatedPairing], tables: list[tuple[int, int]], entrants: Sequence[Entrant], faults: Faults
) -> list[int]:
    """The round of each game. Where two players meet several times in a round, each game gets a round of its own."""
    meetings: dict[tuple[int, int], dict[str, tuple[int, set[int]]]] = {}
    places = []
    for pairing, table in zip(pairings, tables, strict=True):
        round, game = pairing.round or 0, 0
        for seat in dict.fromkeys(table):
            earlier = meetings.setdefault((round, seat), {})
            line, players = earlier.get(pairing.leg) or next(iter(earlier.values()), (0, set(table)))
            if pairing.leg in earlier or players != set(table):
                faults.error(
                    f"The player is already in this round, on line {line}. "
                    "Remove the game if it is repeated, or give it a round of its own.",
                    pairing.line,
                    roster.label(entrants[seat]),
                    round,
                )
            else:
                game = len(earlier)
                earlier[pairing.leg] = pairing.line, players
        places.append((round, game))
    return _spread(places, faults)


def _spread(places: list[tuple[int, int]], faults: Faults) -> list[int]:
    extra = [0] * (max((round for round, _ in places), default=0) + 1)
    for round, game in places:
        extra[round] = max(extra[round], game)
    if any(extra):
        faults.warn("Players meet more than once in a round, so the rounds are renumbered with one game in each.")
    added_before = [0, *accumulate(extra)]
    return [round + added_before[round] + game for round, game in places]


def days_of(pairings: Sequence[StatedPairing], near: Period | None, order: DateOrder | None, faults: Faults) -> Reading:
    first_lines = {pairing.day: pairing.line for pairing in reversed(pairings) if pairing.day}
    texts = []
    for text, line in sorted(first_lines.items(), key=lambda item: item[1]):
        if dates.is_date(text):
            texts.append(text)
        else:
            faults.warn(f"{dates.unreadable(text)} The game is left without a date.", line)
    found = dates.nearest(dates.readings(texts, order), near)
    if len(found) == 1:
        return found[0]
    text, message = dates.unsettled(texts, found, order)
    faults.warn(Message(message, " The games are left without dates."), first_lines[text])
    return {}
