"""The round under which each match card is shown, where a league's cards are put together."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import count

from ledger.events.results import TeamMatch
from ledger.formats.values import ReportFile
from ledger.projections.state.lifecycle import Part
from ledger.reports.cards.same_match import ONE_ROUND, teams_of

Placed = Mapping[int, tuple[int, bool]]  # by the card's number: its round, and whether the league has such a round


def card_rounds(parts: Sequence[Part]) -> Placed:
    """A card without a round joins that of the nearest match in its week, or else follows its teams' earlier ones."""
    cards = {part.number: part.match for part in parts if part.match}
    placed = {number: (match.round, True) for number, match in cards.items() if match.round}
    numbered = [cards[number] for number in placed if cards[number].day]
    played: defaultdict[str, dict[int, date]] = defaultdict(dict)  # by team and round

    def place(number: int) -> None:
        for team in teams_of(cards[number]):
            played[team][placed[number][0]] = _day(cards[number])

    for number in placed:
        place(number)
    for number in sorted(cards.keys() - placed.keys(), key=lambda number: (_day(cards[number]), number)):
        day = _day(cards[number])
        taken = {round: when for team in teams_of(cards[number]) for round, when in played[team].items()}
        near = [(abs(_day(other) - day), other.round) for other in numbered if other.round and other.round not in taken]
        if near and min(near)[0] <= ONE_ROUND:
            placed[number] = min(near)[1], True
        else:
            latest = max((round for round, when in taken.items() if when <= day), default=0)
            placed[number] = next(round for round in count(latest + 1) if round not in taken), False
        place(number)
    return placed


def in_round(card: ReportFile, round: int, is_known: bool) -> ReportFile:
    games = tuple(game._replace(round=round) for game in card.games)
    return replace(card, games=games, byes=tuple(replace(bye, round=round) for bye in card.byes), rounds_known=is_known)


def _day(match: TeamMatch) -> date:
    return match.day or date.max
