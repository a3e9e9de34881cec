"""Whether a rate of play suits the edition."""

from collections.abc import Iterator, Sequence

from ledger.common.text import counted
from ledger.events.tournaments import Registration
from ledger.formats.rates_of_play import RateOfPlay
from ledger.rules.editions import PlayingRules, Pool


def limits_the_rate(edition: PlayingRules) -> bool:
    return bool(edition.least_minutes or edition.minutes_over or edition.minutes_under or edition.minutes_up_to)


def outside_the_pool(edition: PlayingRules, pool: Pool, rate: RateOfPlay) -> str | None:
    """Why no game at this rate belongs in the pool, whoever plays it."""
    least = dict(edition.least_minutes).get(0, 0)
    if rate.minutes <= edition.minutes_over:
        return f"{_gives(rate)}, and {pool} needs more than {edition.minutes_over}."
    if rate.minutes < least:
        return f"{_gives(rate)}, and {pool} needs at least {least}."
    if 0 < edition.minutes_under <= rate.minutes:
        return f"{_gives(rate)}, and {pool} needs less than {edition.minutes_under}."
    if 0 < edition.minutes_up_to < rate.minutes:
        return f"{_gives(rate)}, and {pool} allows at most {edition.minutes_up_to}."
    return None


def unsuitable_rate(
    edition: PlayingRules, registration: Registration, rate: RateOfPlay, levels: Sequence[int] = ()
) -> Iterator[str]:
    """`levels` are the ratings that set each game's least time."""
    pool = registration.pool
    if why := outside_the_pool(edition, pool, rate):
        yield why
    elif missed := [(rating, minutes) for rating, minutes in edition.least_minutes if rate.minutes < minutes]:
        rating, minutes = min(missed)
        if short := sum(level >= rating for level in levels):
            where = "the field has a player" if edition.minutes_set_by == "field" else "either player is"
            needs = f"{minutes} are needed if {where} rated {rating} or more"
            yield f"{_gives(rate)}, too few for {counted(short, 'game')}: {needs}."
    least, most = edition.first_control_least, edition.first_control_most
    if rate.first_control and not least <= rate.first_control <= (most or rate.first_control):
        needs = f"at least {least}" if rate.first_control < least else f"at most {most}"
        yield f"The first time control has {counted(rate.first_control, 'move')}, and must have {needs}."
    if edition.equal_times and not rate.equal:
        yield f"The two players' times differ, and {pool} needs them equal."


def _gives(rate: RateOfPlay) -> str:
    return f"The rate of play gives each player {float(rate.minutes):g} minutes for 60 moves"
