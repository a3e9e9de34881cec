"""Random games: (white, black, result)."""

from itertools import combinations

PLAYED = ["1-0", "1-0", "1/2-1/2", "0-1", "0-1"]
FORFEITS = ["+-", "-+", "--"]


def result(rng, forfeits):
    return rng.choice(FORFEITS if rng.random() < forfeits else PLAYED)


def swiss(rng, field):
    pairs = list(combinations(field, 2))
    chosen = rng.sample(pairs, min(len(pairs), len(field) * rng.randint(3, 7) // 2))
    return [(*rng.sample(pair, 2), result(rng, 0.05)) for pair in chosen]


def round_robin(rng, field):
    pairs, forfeits = list(combinations(field, 2)), rng.choice([0, 0, 0, 0.05])
    if len(field) <= 7 and rng.random() < 0.3:
        pairs += [(black, white) for white, black in pairs]
    return [(white, black, result(rng, forfeits)) for white, black in pairs]


def match(rng, field):
    pair = rng.sample(field, 2)
    return [(*rng.sample(pair, 2), result(rng, 0.1)) for _ in range(rng.randint(2, 10))]


def games_for(rng, system, field):
    return {"round-robin": round_robin, "match": match}.get(system, swiss)(rng, field)


def with_other_results(rng, games):
    """At least one result differs."""
    changed = rng.sample(range(len(games)), rng.randint(1, min(4, len(games))))
    return [
        (white, black, rng.choice([r for r in [*PLAYED, "+-"] if r != old]) if n in changed else old)
        for n, (white, black, old) in enumerate(games)
    ]


def with_other_id(games, old, new):
    return [(new if white == old else white, new if black == old else black, result) for white, black, result in games]
