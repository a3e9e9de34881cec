"""What each organiser owes for the rating of their tournaments. The ledger keeps neither rates nor payments."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from ledger.common.text import counted, some
from ledger.errors import NotFound, Refusal
from ledger.messages import Message
from ledger.overview.year_play import ended_between, in_good_standing, play_of
from ledger.players import distinct_places, place_key
from ledger.projections.state.as_of import survivors
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import tournament_key
from ledger.projections.state.view import View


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
    players: int  # guests too; a member in two sections counts once
    amount: Decimal


@dataclass(frozen=True)
class TournamentFee(Charge):
    code: str
    name: str
    end: date
    sections: list[str]  # of a congress, those that are charged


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

    A tournament counts whole on its last day, so periods that follow each other charge no game twice. A congress is
    one tournament, under its own code.
    """
    if until < since:
        raise Refusal(f"The last day, {until}, is before the first, {since}.")
    keys = None if codes is None else set(map(tournament_key, codes))
    ended = [t for t in ended_between(view, since, until) if keys is None or tournament_key(t.code) in keys]
    charged = {t.code: [each for each in in_good_standing(view, t) if _is_charged(each)] for t in ended}
    by_organiser = _by_organiser(view, [t for t in ended if charged[t.code]], organiser)
    aliases, organisers = survivors(view.state), []
    for name, own in by_organiser.items():
        if events := [fee for t in own if (fee := _fee(view, t, charged[t.code], aliases, rates))]:
            organisers.append(OrganiserFees(**vars(_total(events)), name=name, tournaments=len(events), events=events))
    chosen = (each for own in by_organiser.values() for t in own for each in charged[t.code])
    awaited = sorted(each.code for each in chosen if each.lacks_results and not each.now.is_complete_on(view.today))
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


def _fee(
    view: View, event: Tournament, charged: Sequence[Tournament], aliases: Mapping[int, int], rates: FeeRates
) -> TournamentFee | None:
    """`charged` are the event itself, or its sections. None if nothing is reported yet."""
    reported = [each for each in charged if each.now.parts_to_rate]
    if not reported:
        return None
    played = [play_of(view, each, aliases, rated_only=True) for each in reported]
    games = sum(play.games for play in played)
    players = len({id for play in played for id in play.games_by_player}) + sum(play.guests for play in played)
    amount, about = games * rates.per_game + players * rates.per_player, event.now.registration
    sections = [each.section for each in reported if each.section]
    return TournamentFee(games, players, amount, event.code, about.name, about.end, sections)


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
