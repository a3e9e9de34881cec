"""A correction as a player would put it: which tournament, and which games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from ledger.events.base import Event
from ledger.events.results import GUEST, Crosstable, ResultsReported
from ledger.events.tournaments import TournamentEvent
from ledger.lists import Cause
from ledger.projections.state.as_of import survivors
from ledger.projections.state.lifecycle import Part, Tournament
from ledger.projections.state.view import View
from ledger.reports import PairingSide

RESULTS = {"1": "1–0", "=": "½–½", "0": "0–1", "+": "+/−", "-": "−/+", "d": "=/=", "x": "−/−"}
_REVERSED = {"1": "0", "0": "1", "+": "-", "-": "+"}


@dataclass(frozen=True)
class CorrectedGame:
    round: int
    players: list[PairingSide]  # in the order of the results
    before: str | None  # None for a game that was added
    after: str | None  # None for one that was taken out


@dataclass(frozen=True)
class CorrectedTournament:
    event: int  # the correction
    code: str
    name: str
    games: list[CorrectedGame]


_Game = tuple[int, PairingSide, PairingSide, str]  # its round, White, Black and the result's letter


def corrected_tournaments(view: View, causes: Iterable[Cause]) -> list[CorrectedTournament]:
    """For each of the causes that is about a tournament."""
    found = []
    for seq in sorted({cause.event for cause in causes if cause.event}):
        if isinstance(event := view.state.event(seq, Event), TournamentEvent):
            tournament = view.state.tournament(event.code)
            games = sorted(_changed_games(view, tournament, seq), key=lambda game: game.round)
            found.append(CorrectedTournament(seq, tournament.code, tournament.now.registration.name, games))
    return found


def _changed_games(view: View, tournament: Tournament, seq: int) -> Iterator[CorrectedGame]:
    step = next(step for step in tournament.story if step.seq == seq)
    before = tournament.before(step)
    replaced = [part for part in before.parts if part.number == step.part.number] if before and step.part else []
    if not replaced or not step.part:
        return
    old, new = _games(view, replaced[0]), _games(view, step.part)
    gone, come = _by_pair(old - new), _by_pair(new - old)
    for pair in {**gone, **come}:
        yield from _between(gone[pair], come[pair])


def _between(gone: list[_Game], come: list[_Game]) -> Iterator[CorrectedGame]:
    """For one pair of players. A game that only changed its round or colours is passed over."""
    _, first, second, _ = (come or gone)[0]
    before, after = ([(game[0], _result(game, first)) for game in games] for games in (gone, come))
    for game in list(before):
        if same := [other for other in after if other[1] == game[1]]:
            before.remove(game)
            after.remove(same[0])
    for (old_round, was), (new_round, now) in zip_longest(before, after, fillvalue=(0, None)):
        yield CorrectedGame(new_round or old_round, [first, second], was, now)


def _games(view: View, part: Part) -> Counter[_Game]:
    report, aliases = view.state.event(part.seq, ResultsReported).report, survivors(view.state)
    if not isinstance(report.table, Crosstable):
        return Counter()
    ids = [aliases.get(id, id) for id in report.roster]
    names, guests = view.names(ids), {guest.seat: view.texts.get(guest.name) for guest in report.guests}
    sides = [
        PairingSide(None, guests.get(seat)) if id == GUEST else PairingSide(id, names.get(id))
        for seat, id in enumerate(ids)
    ]
    games = report.table.games
    rows = zip(games.round, games.white, games.black, games.result, strict=True)
    return Counter((number, sides[white], sides[black], result) for number, white, black, result in rows)


def _by_pair(games: Counter[_Game]) -> defaultdict[frozenset[PairingSide], list[_Game]]:
    paired: defaultdict[frozenset[PairingSide], list[_Game]] = defaultdict(list)
    for game in games.elements():
        paired[frozenset(game[1:3])].append(game)
    return paired


def _result(game: _Game, first: PairingSide) -> str:
    """With one player's score first, since a correction may also have swapped the colours."""
    _, white, _, letter = game
    return RESULTS[letter if white == first else _REVERSED.get(letter, letter)]
