"""B.01, 1.4.1e-f and 1.4.2c: the games that may be ignored, and the search for the best norm among the rest."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from ledger.rating.values import LOSS, WIN
from ledger.titles import norms
from ledger.titles.values import FIDES_FLAG, Attempt, NormGame, NormOpponent

Selection = tuple[NormGame, ...]
Merit = tuple[int, int, int]
NO_NORM: Merit = (0, 0, 0)


def merit(attempt: Attempt, games: Sequence[NormGame]) -> Merit:
    """Reading: the best norm is credited with most games, then ignores fewest, then has the highest performance."""
    if not norms.passes(attempt, games):
        return NO_NORM
    return norms.credited(attempt, games), len(games), norms.performance(attempt, games)


def endings(attempt: Attempt) -> Iterator[Selection]:
    """All the games and, unless the pairings were fixed beforehand, those up to each earlier round (1.4.1e)."""
    games = attempt.games
    yield games
    if not (attempt.fixed_pairings or attempt.is_round_robin):
        yield from (games[:n] for n in range(len(games) - 1, norms.games_needed(attempt) - 1, -1))
    if forfeit := _last_forfeit_as_a_loss(attempt):
        yield (*games, forfeit)


def _last_forfeit_as_a_loss(attempt: Attempt) -> NormGame | None:
    """1.4.2c: only to reach the number of games."""
    last = attempt.rounds[-1] if attempt.rounds else None
    if not last or last.number != attempt.event_rounds or last.result != "+" or not last.opponent:
        return None
    is_needed = len(attempt.games) + 1 == norms.games_needed(attempt) or norms.was_denied_a_game(attempt)
    is_counted = is_needed and not attempt.never_counts(last.opponent)
    return NormGame(len(attempt.rounds) - 1, LOSS, last.opponent) if is_counted else None


def may_ignore_wins(attempt: Attempt, games: Selection) -> bool:
    """1.4.1f: in a round robin, the whole field must pass the tests of federations and titles too."""
    if len(games) > len(attempt.games):
        return False  # the forfeit was counted for want of games
    return not attempt.is_round_robin or not any(test.shortfall for test in norms.field_tests(attempt, games))


def best_selection(attempt: Attempt) -> Selection | None:
    """None if no permitted selection is a norm."""
    best: Selection = ()
    best_merit = NO_NORM
    tried: dict[Hashable, int] = {}  # by profile, the highest total of ratings

    def choose(kept: Selection, wins: Selection, places: int) -> None:
        """Fill the places from the wins, the highest rated first. Trying every way would take days for a league."""
        nonlocal best, best_merit
        if places in (0, len(wins)):
            games = kept + wins[:places]
            if (found := merit(attempt, games)) > best_merit:
                best, best_merit = games, found
            return
        profile, total = _profile(attempt, kept, wins, places), sum(norms.rating_of(attempt, g.opponent) for g in kept)
        if total <= tried.get(profile, -1):
            return
        tried[profile] = total
        if merit(attempt, kept + _at_best(attempt, kept, wins, places)) > best_merit:
            choose(kept + wins[:1], wins[1:], places - 1)
            choose(kept, wins[1:], places)

    for games in filter(None, endings(attempt)):
        others = tuple(game for game in games if game.score != WIN)
        wins = sorted((g for g in games if g.score == WIN), key=lambda g: -norms.rating_of(attempt, g.opponent))
        fewest = max(norms.games_needed(attempt) - len(others), 0) if may_ignore_wins(attempt, games) else len(wins)
        for places in range(len(wins), fewest - 1, -1):
            tried.clear()
            choose(others, tuple(wins), places)
    return tuple(sorted(best, key=lambda game: game.place)) or None


def _profile(attempt: Attempt, kept: Selection, wins: Selection, places: int) -> Hashable:
    """All that the tests can tell about the games kept so far, but for their ratings."""
    rules, floor = attempt.rules, dict(attempt.rules.adjusted_floor)[attempt.title]
    met = Counter(game.opponent.federation for game in kept)
    largest = norms.at_most(rules.one_federation_share, len(kept) + places)
    at_risk = [fed for fed, games in Counter(g.opponent.federation for g in attempt.games).items() if games > largest]
    foreign = frozenset(met) - {attempt.federation, None, FIDES_FLAG}
    is_double = attempt.system == "double-round-robin"
    return (
        len(wins),
        places,
        norms.holders(kept, norms.TITLE_HOLDERS),
        norms.holders(kept, norms.qualifying_titles(attempt.title)),
        tuple(met[federation] for federation in (attempt.federation, *at_risk)),
        foreign if len(foreign) < rules.other_federations else None,
        tuple(game.place for game in kept if is_double and norms.rating_of(attempt, game.opponent) < floor),
    )


def _at_best(attempt: Attempt, kept: Selection, wins: Selection, places: int) -> Selection:
    """Imagined wins with the best ratings, titles and federations that are left. No real choice can do better."""
    ratings = [norms.rating_of(attempt, win.opponent) for win in wins]
    if attempt.system == "double-round-robin":  # where a low opponent can be worth more, for being lifted twice
        ratings = [max(rating, dict(attempt.rules.adjusted_floor)[attempt.title]) for rating in ratings]
    qualifying = norms.qualifying_titles(attempt.title)
    titles = sorted(
        (win.opponent.titles for win in wins), key=lambda held: (not held & qualifying, not held & norms.TITLE_HOLDERS)
    )
    federations = _most_helpful_first(attempt, kept, wins, len(kept) + places)
    return tuple(NormGame(0, WIN, NormOpponent(object(), ratings[i], titles[i], federations[i])) for i in range(places))


def _most_helpful_first(attempt: Attempt, kept: Selection, wins: Selection, games: int) -> list[str | None]:
    """Federations not met yet, then those that are within their share, then the rest."""
    share_of_one = norms.at_most(attempt.rules.one_federation_share, games)
    share_of_own = min(share_of_one, norms.at_most(attempt.rules.own_federation_share, games))
    met = Counter(game.opponent.federation for game in kept)
    new, within, beyond = list[str | None](), list[str | None](), list[str | None]()
    for federation in (win.opponent.federation for win in wins):
        met[federation] += 1
        if federation in (None, FIDES_FLAG):
            within.append(federation)
        elif met[federation] > (share_of_own if federation == attempt.federation else share_of_one):
            beyond.append(federation)
        elif met[federation] == 1 and federation != attempt.federation:
            new.append(federation)
        else:
            within.append(federation)
    return new + within + beyond
