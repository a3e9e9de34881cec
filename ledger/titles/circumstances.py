"""What a crosstable shows of the event as a whole: its system, its exemption, and whether it can give norms at all."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from ledger.common.text import counted
from ledger.events.titles import Exemption
from ledger.events.tournaments import Registration
from ledger.formats.values import ReportFile
from ledger.messages import Message
from ledger.reports import rate_of_play
from ledger.rules.editions import TitleEdition
from ledger.rules.titles import NORM_TITLES
from ledger.titles.values import FIDES_FLAG, NO_FEDERATION, SCORES, NormOpponent, NormRound, System

_PRESENT = (*SCORES, "+", "U")


@dataclass(frozen=True)
class FromAbroad:
    """The three counts of exemption d, each in the round where it is lowest."""

    players: int
    federations: int
    titled: int


def system_of(registration: Registration, file: ReportFile, event_rounds: int | None) -> System:
    if registration.system != "round-robin":
        return "team" if registration.system == "team" else "swiss"
    meetings = Counter(frozenset((game.white, game.black)) for game in file.games)
    is_double = max(meetings.values(), default=0) > 1 or (event_rounds or 0) > len(file.entrants)
    return "double-round-robin" if is_double else "round-robin"


def is_league(file: ReportFile) -> bool:
    """Reading: the pairings of a team event were fixed beforehand unless some two teams never met."""
    teams = [entrant.team for entrant in file.entrants]
    met = {frozenset((teams[game.white], teams[game.black])) for game in file.games}
    return sum(len(pair) == 2 for pair in met) >= len({*teams}) * (len({*teams}) - 1) // 2


def rounds_by_day(file: ReportFile) -> Counter[date]:
    """Empty unless every round has a date. A round belongs to the day of most of its games."""
    days: dict[int, Counter[date | None]] = {}
    for game in file.games:
        days.setdefault(game.round, Counter())[game.day] += 1
    usual = [tally.most_common(1)[0][0] for tally in days.values()]
    return Counter(filter(None, usual)) if all(usual) else Counter()


def rated_in_each_round(
    rules: TitleEdition, players: Sequence[NormOpponent], rounds: Mapping[int, Sequence[NormRound]], played: int
) -> list[list[NormOpponent]]:
    """1.4.3d and 1.5.6 count only those who miss at most one round. The pairing's bye is no miss."""
    present = {seat: {round.number for round in own if round.result in _PRESENT} for seat, own in rounds.items()}
    regulars = [seat for seat in present if not rules.regulars_only or len(present[seat]) >= played - 1]
    rated = [seat for seat in regulars if players[seat].rating]
    return [[players[seat] for seat in rated if number in present[seat]] for number in range(1, played + 1)]


def from_abroad(by_round: Sequence[Sequence[NormOpponent]], host: str) -> FromAbroad:
    foreign = [[p for p in own if p.federation not in (host, None, FIDES_FLAG, NO_FEDERATION)] for own in by_round]
    return FromAbroad(
        min(len(players) for players in foreign),
        min(len({player.federation for player in players}) for players in foreign),
        min(sum(not player.titles.isdisjoint(NORM_TITLES) for player in players) for players in foreign),
    )


def exemption_shown(rules: TitleEdition, registration: Registration, abroad: FromAbroad | None) -> Exemption | None:
    """1.4.3a and d. Only staff can tell b and c."""
    if (
        abroad
        and abroad.players >= rules.big_swiss_players
        and abroad.federations >= rules.big_swiss_federations
        and abroad.titled >= rules.big_swiss_titled
    ):
        return "d"
    if registration.championship:
        return "b" if registration.system == "team" else "a"
    return None


def is_open_swiss(rules: TitleEdition, by_round: Sequence[Sequence[NormOpponent]]) -> bool:
    """1.5.6. Reading: in each round the highest rated make up the number, so weaker entrants do no harm."""
    size = rules.open_swiss_players
    highest = [sorted((player.rating or 0 for player in players), reverse=True)[:size] for players in by_round]
    return all(len(ratings) == size and sum(ratings) >= size * rules.open_swiss_average for ratings in highest)


def obstacles(rules: TitleEdition, registration: Registration, file: ReportFile) -> Iterator[str]:
    """What the ledger can see, and what rules out any norm."""
    if (most := max(rounds_by_day(file).values(), default=0)) > rules.rounds_per_day:
        yield f"It had {counted(most, 'round')} on one day, and the limit for norms is {rules.rounds_per_day}."
    if (rate := rate_of_play(registration, file)) and rate.minutes < rules.least_minutes:
        yield f"Each player had {float(rate.minutes):g} minutes for 60 moves, and norms need {rules.least_minutes}."


def to_confirm(rules: TitleEdition, registration: Registration, file: ReportFile) -> Iterator[str]:
    """What the ledger cannot see. None of it fails a norm."""
    yield "The event is rated by FIDE, and was registered with FIDE 30 days ahead."
    yield "The chief arbiter is a licensed International Arbiter or FIDE Arbiter."
    yield "Play lasted at most 12 hours a day, with one time control for all, and no result was adjudicated."
    if not rounds_by_day(file):
        yield f"No day had more than {counted(rules.rounds_per_day, 'round')}. The report lacks the rounds' dates."
    if not rate_of_play(registration, file):
        yield Message(f"Each player had {rules.least_minutes} minutes for 60 moves.", cause="norm-rate-unknown")
    if not file.host:
        yield Message("The host federation, on which exemptions depend, is not known.", cause="norm-host-unknown")
    if not file.rounds_known:
        yield "The report gives no rounds, so none at the end was ignored."
    if any(bye.half_points == 2 and bye.kind in (None, "+") for bye in file.byes):
        yield "Each bye with a full point was given by the pairing."
