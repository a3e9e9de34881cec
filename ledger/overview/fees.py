"""What each organiser owes for the rating of their tournaments. The ledger keeps neither rates nor payments."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from ledger.common.text import counted, some
from ledger.errors import NotFound, Refusal
from ledger.messages import Message
from ledger.overview.year_play import ended_between, play_of
from ledger.players import distinct_places, place_key
from ledger.projections.state.as_of import survivors
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import tournament_key
from ledger.projections.state.view import View
from ledger.rules.editions import Pool


@dataclass(frozen=True)
class FeeRates:
    per_game: Decimal = Decimal(0)
    per_player: Decimal = Decimal(0)
    currency: str | None = None

    @property
    def decimals(self) -> int:
        """Enough to show every amount exactly, since none is rounded."""
        return max(2, *(len(f"{rate.normalize():f}".partition(".")[2]) for rate in (self.per_game, self.per_player)))


@dataclass(frozen=True)
class Charge:
    games: int
    players: int  # each counts once in each tournament, as does a guest
    amount: Decimal


@dataclass(frozen=True)
class TournamentFee(Charge):
    code: str
    name: str
    end: date
    pool: Pool


@dataclass(frozen=True)
class OrganiserFees(Charge):
    name: str | None  # None for the tournaments that name no organiser
    tournaments: int
    events: list[TournamentFee]


@dataclass(frozen=True)
class Fees(Charge):
    since: date
    until: date
    rates: FeeRates
    tournaments: int
    organisers: list[OrganiserFees]
    awaited: list[str]  # the codes of the tournaments that have ended, and whose results are not all in
    cautions: list[str]


def fees_due(
    view: View,
    since: date,
    until: date,
    rates: FeeRates,
    *,
    organiser: str | None = None,
    codes: Collection[str] | None = None,
) -> Fees:
    """For the tournaments that ended from `since` to `until`: all, or one organiser's, or those with the `codes`.

    A tournament counts whole on its last day, so periods that follow each other charge no game twice.
    """
    if until < since:
        raise Refusal(f"The last day, {until}, is before the first, {since}.")
    keys = None if codes is None else set(map(tournament_key, codes))
    ended = [t for t in ended_between(view, since, until) if keys is None or not keys.isdisjoint(_keys(t))]
    by_organiser = _by_organiser(view, [t for t in ended if _is_charged(t)], organiser)
    aliases, organisers = survivors(view.state), []
    for name, own in by_organiser.items():
        if events := [_fee(view, t, aliases, rates) for t in own if t.now.parts_to_rate]:
            held = len({t.event_code for t in own if t.now.parts_to_rate})  # a congress counts once
            organisers.append(OrganiserFees(**vars(_total(events)), name=name, tournaments=held, events=events))
    awaited = sorted(t.code for own in by_organiser.values() for t in own if t.lacks_results)
    return Fees(
        **vars(_total(organisers)),
        since=since,
        until=until,
        rates=rates,
        tournaments=sum(each.tournaments for each in organisers),
        organisers=organisers,
        awaited=awaited,
        cautions=list(_cautions(organisers, awaited)),
    )


def _keys(tournament: Tournament) -> set[str]:
    return {tournament_key(tournament.code), tournament_key(tournament.event_code)}


def _is_charged(tournament: Tournament) -> bool:
    """An event abroad has no organiser of ours, and one that is kept as history was not rated here."""
    now = tournament.now
    return not now.registration.abroad and not (now.fully_reported and not now.parts_to_rate)


def _by_organiser(
    view: View, tournaments: Sequence[Tournament], wanted: str | None
) -> dict[str | None, list[Tournament]]:
    """In alphabetical order. Names are compared as clubs' are, without case, accents or punctuation."""
    texts = view.texts.many(tournament.now.registration.organiser for tournament in tournaments)
    by_key = defaultdict(list)
    for tournament in sorted(tournaments, key=lambda t: (t.now.registration.end, t.code)):
        by_key[place_key(texts.get(tournament.now.registration.organiser or "", ""))].append(tournament)
    names = distinct_places(texts.values())
    if wanted is None:
        return {name: by_key[place_key(name or "")] for name in (*names, None)}
    if not (chosen := [name for name in names if place_key(name) == place_key(wanted)]):
        known = some(names, 30) or "none"
        raise NotFound(f"No tournament of {wanted!r} ended in that time. The organisers of those that did: {known}.")
    return {chosen[0]: by_key[place_key(wanted)]}


def _fee(view: View, tournament: Tournament, aliases: Mapping[int, int], rates: FeeRates) -> TournamentFee:
    play = play_of(view, tournament, aliases, rated_only=True)
    players = len(play.games_by_player) + play.guests
    amount = play.games * rates.per_game + players * rates.per_player
    name = tournament.now.registration.name
    return TournamentFee(play.games, players, amount, tournament.code, name, play.end, play.pool)


def _total(charges: Sequence[Charge]) -> Charge:
    amount = sum((charge.amount for charge in charges), Decimal(0))
    return Charge(sum(charge.games for charge in charges), sum(charge.players for charge in charges), amount)


def _cautions(organisers: Sequence[OrganiserFees], awaited: Sequence[str]) -> Iterator[str]:
    if awaited:
        yield f"Results are still to come for these tournaments, so more may be due: {some(awaited)}."
    if unnamed := [event.code for each in organisers if each.name is None for event in each.events]:
        yield Message(
            f"No organiser is on record for {counted(len(unnamed), 'tournament')}: {some(unnamed)}.",
            cause="no-organiser",
        )
