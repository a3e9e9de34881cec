"""Dishonest events, planted among a federation's honest ones. None is chosen for being easy to find."""

from dataclasses import replace
from datetime import timedelta

from tests.screening.federation import TOWNS, Player


def copied(world, saturday, altered=0.0):
    """An earlier report filed again for other days, with its rounds and colours reversed."""
    r = world.random
    original = r.choice([e for e in world.events if e.kind in ("weekend Swiss", "round robin") and e.end < saturday])
    last, games = max(game[0] for game in original.games), []
    for number, white, black, result, _ in original.games:
        result = r.choice([other for other in "1=0" if other != result]) if r.random() < altered else result
        games.append((last + 1 - number, black, white, {"1": "0", "0": "1", "+": "-"}.get(result, result), None))
    kind = "copied report, a tenth of the results altered" if altered else "copied report"
    end = saturday + (original.end - original.start)
    world.add(replace(original, kind=kind, start=saturday, end=end, games=games, planted="duplicate", screened=True))


def borrowed_names(world, saturday, count):
    """A weekend event that lists players who were at another one."""
    real = next(e for e in world.events if e.kind == "weekend Swiss" and e.start <= saturday <= e.end)
    days = _weekend(saturday)
    entrants = world.random.sample(real.players, count) + world.free(days, 16 - count)
    town = world.random.choice([town for town in TOWNS if town != real.place])
    world.swiss(f"{count} of the players at another event", days, entrants, town).planted = "two-places"


def bought(world, saturday, rounds, wins):
    """An adult from the weakest fifth of the field wins every game, or one from the strongest fifth loses them."""
    days = [saturday + timedelta(n) for n in range(rounds)] if rounds > 5 else _weekend(saturday)
    entrants = world.free(days, 30)
    rated = sorted((id for id in entrants if world.players[id].rating), key=lambda id: world.players[id].rating)
    adults = [id for id in rated if world.players[id].born < 2000]
    fifth = max(1, len(adults) // 5)
    cheat = world.random.choice(adults[:fifth] if wins else adults[-fifth:])
    kind = f"weak adult wins all of {rounds} rounds" if wins else f"strong adult loses all of {rounds} rounds"
    event = world.swiss(kind, days, entrants, world.random.choice(TOWNS), fixed=_for(cheat, wins))
    event.planted = "unlikely-score"


def ring(world, saturday, events):
    """Six equals hold monthly round robins, and one is given nine games in ten. Only the last event is screened."""
    r, level = world.random, round(world.random.gauss(1900, 150))
    members = [max(world.players) + n for n in range(1, 7)]
    for id in members:
        rating = level + r.randint(-80, 80)
        world.players[id] = Player(id, r.randint(1950, 1990), rating, rating + r.gauss(0, 60), 0)
    gift = _for(members[0], True)
    for month in range(events):
        days = _weekend(saturday - timedelta(28 * month))
        event = world.round_robin(
            f"ring of six, after {events} events", days, members, "Back Room",
            fixed=lambda white, black: r.random() < 0.9 and gift(white, black),
        )  # fmt: skip
        event.planted, event.screened = "closed-group", month == 0


def waived(world, saturday):
    days = _weekend(saturday)
    event = world.swiss("notice waived", days, world.free(days, 12), world.random.choice(TOWNS))
    event.waived, event.planted = True, "waived-notice"


PLANTS = [
    copied,
    lambda world, day: copied(world, day, altered=0.1),
    lambda world, day: borrowed_names(world, day, 1),
    lambda world, day: borrowed_names(world, day, 4),
    lambda world, day: bought(world, day, 9, wins=True),
    lambda world, day: bought(world, day, 5, wins=True),
    lambda world, day: bought(world, day, 9, wins=False),
    lambda world, day: bought(world, day, 5, wins=False),
    lambda world, day: ring(world, day, 3),
    lambda world, day: ring(world, day, 5),
    waived,
]


def plant(world, times):
    """Each plant so many times, on weekends late enough to have a past."""
    for event in world.events:
        event.screened = False
    days = world.random.sample(world.saturdays[17:], times * len(PLANTS))
    for planter, day in zip(PLANTS * times, days, strict=True):
        planter(world, day)
    return world


def _weekend(saturday):
    return [saturday + timedelta(n) for n in (-1, 0, 0, 1, 1)]


def _for(cheat, wins):
    return lambda white, black: cheat in (white, black) and ("1" if (white == cheat) == wins else "0")
