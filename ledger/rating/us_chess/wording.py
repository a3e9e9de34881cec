"""Each pass of an event, in words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import cast

from ledger.common.text import counted
from ledger.rating.contest import Outcome
from ledger.rating.curve import CERTAIN, MILLION
from ledger.rating.event_by_event import in_decimals
from ledger.rating.pairings import NOT_PLAYED
from ledger.rating.rounding import half_up
from ledger.rating.us_chess.event import Entrant, Section, as_kept
from ledger.rating.us_chess.floors import Kind, floors
from ledger.rating.us_chess.formulas import K_NUMERATOR, Pass, expected_score
from ledger.rating.values import HUNDREDTHS, WIN, NewcomerResult, UsChessRecord
from ledger.rating.workings import GameLine, NewcomerTerms, in_places
from ledger.rules.editions import UsChessEdition

FLOORS: dict[Kind, str] = {
    "earned": "that the player’s wins, draws and events have earned",
    "peak": "that follows from the player’s highest established rating",
    "master": "for many games with a master’s rating",
    "staff": "that the federation has set",
}


def game_lines(section: Section, seat: int) -> list[GameLine]:
    """Of the second pass, which gives the result."""
    entrant, lines = section.entrants.get(seat), []
    for pairing in section.pairings[seat]:
        figure = section.second_figures[pairing.opponent]
        if pairing.score is None:
            lines.append(GameLine(pairing, section.seating.ratings[pairing.opponent], NOT_PLAYED))
        elif not entrant or entrant.is_special or not section.seating.bases[seat]:
            lines.append(GameLine(pairing, Fraction(figure, HUNDREDTHS), None))
        else:
            gap = entrant.start.rating - figure
            expected, whole = Fraction(expected_score(gap) * WIN, CERTAIN), half_up(gap, HUNDREDTHS)
            lines.append(GameLine(pairing, Fraction(figure, HUNDREDTHS), None, whole, whole, expected))
    return lines


def rating_source(section: Section, seat: int) -> str | None:
    return "first pass" if seat in section.entrants else None


def working(section: Section, outcome: Outcome) -> Iterator[str]:
    edition, seat = cast(UsChessEdition, section.contest.edition), outcome.seat
    if not (entrant := section.entrants.get(seat)) or not outcome.after:
        return
    yield _start(entrant)
    yield _formula(edition, entrant)
    first, second = section.first_pass[seat], section.second_pass[seat]
    opponents = ", ".join(in_decimals(section.first_figures[opponent]) for opponent in entrant.opponents)
    yield f"First pass. The opponents count at {opponents}. {_result(edition, entrant, first)}"
    guests = "" if section.entrants.keys() >= {*entrant.opponents} else ", or as guests at their stated ratings"
    opponents = f"The opponents count at their results of the first pass{guests}."
    yield f"Second pass. {opponents} {_result(edition, entrant, second)}"
    if not edition.keeps_fractions:
        yield f"The rating is rounded to {half_up(second.rating, HUNDREDTHS)}."
    if outcome.after.hundredths > as_kept(edition, second.rating):
        own = outcome.basis.rating_state.record if outcome.basis else None
        by_kind = floors(edition, own) if isinstance(own, UsChessRecord) else {}
        kind: Kind = max(by_kind, key=by_kind.__getitem__, default="staff")
        yield f"That is under {outcome.after.rating}, the floor {FLOORS[kind]}. So the rating is raised to it."


def private_working(section: Section, outcome: Outcome) -> Iterator[str]:
    """It tells the player's age."""
    if (entrant := section.entrants.get(outcome.seat)) and entrant.start.source == "age":
        yield f"The start by age is {in_decimals(entrant.start.rating)}."


def newcomer_terms(edition: UsChessEdition, counting: Sequence[NewcomerResult]) -> NewcomerTerms:
    return NewcomerTerms(1, int(counting[0].ru) if counting else None, "the result of the first event")


def _start(entrant: Entrant) -> str:
    start = entrant.start
    rating, games = in_decimals(start.rating), counted(start.games, "game")
    weight = f"N′ = {in_places(entrant.weight, MILLION, 2)}"
    match start.source:
        case "age":
            return "The player is new. They start from a rating set by age, which is worth no games: N′ = 0."
        case "stated":
            return f"The player is new. They start from a stated rating of {rating}, worth {games}: {weight}."
        case "standard":
            return f"The player is new here. They start from their standard rating, {rating}, worth {games}: {weight}."
    return f"The rating before is {rating}, from {games}, with the weight {weight}."


def _formula(edition: UsChessEdition, entrant: Entrant) -> str:
    if entrant.is_special:
        only, few = entrant.start.only, f"the player had at most {counted(edition.special_games, 'game')}"
        why = f"all earlier games were {only}" if only else few
        return f"The special formula applies, because {why}. It finds the rating that would expect the score so far."
    games = len(entrant.opponents)
    bonus = f"A gain over {edition.bonus_threshold} × √{max(games, 4)} earns the excess again, as a bonus."
    no_bonus = "There is no bonus with so few games or opponents."
    return f"K = {K_NUMERATOR} / (N′ + {games}) = {_k(entrant)}. {bonus if entrant.may_earn_bonus else no_bonus}"


def _result(edition: UsChessEdition, entrant: Entrant, result: Pass) -> str:
    rating = in_decimals(result.rating)
    if entrant.is_special:
        limits = {edition.lowest_rating * HUNDREDTHS: "least", edition.special_most * HUNDREDTHS: "most"}
        limit = f", which is the {limits[result.rating]} that it may give" if result.rating in limits else ""
        return f"The formula gives {rating}{limit}."
    margin = f"{in_places(entrant.score, WIN, 1)} − {in_places(result.expected, CERTAIN, 4)}"
    bonus = f", and the bonus is {in_decimals(result.bonus, '+')}" if result.bonus else ""
    is_lowest = result.rating > entrant.start.rating + result.gain + result.bonus
    gives = f"No pass gives less than {rating}." if is_lowest else f"That gives {rating}."
    return f"The gain is {_k(entrant)} × ({margin}) = {in_decimals(result.gain, '+')}{bonus}. {gives}"


def _k(entrant: Entrant) -> str:
    return in_places(K_NUMERATOR * MILLION, entrant.weight + len(entrant.opponents) * MILLION, 3)
