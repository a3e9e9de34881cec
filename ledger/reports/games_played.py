"""The games that a player has played: wins, draws and losses, by colour and by opponent."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date

from ledger.events.results import Crosstable, ResultsReported
from ledger.formats.values import HALF_POINTS, PLAYED
from ledger.projections.state.as_of import ids_of, survivors
from ledger.projections.state.lifecycle import Part, Tournament
from ledger.projections.state.view import View
from ledger.reports.standings.crosstable import Colour
from ledger.rules.editions import Pool


@dataclass(frozen=True)
class OwnGame:
    code: str
    tournament: str
    year: int  # of `start`
    start: date  # the game's day or, where the report does not tell, the first on which it can have been played
    end: date  # the same day, or the last
    round: int | None  # None where the report does not tell, as for the colour
    colour: Colour | None
    opponent: int | None  # None for a guest
    opponent_name: str | None
    score: float


@dataclass(frozen=True)
class ScoreTally:
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True)
class GameRecord:
    white: ScoreTally
    black: ScoreTally
    all: ScoreTally  # also those whose colours the report does not tell


def own_games(view: View, player: int, pool: Pool) -> list[OwnGame]:
    """The latest first. Rated or not, in tournaments in good standing. Forfeits and byes are no games."""
    aliases = survivors(view.state)
    tournaments = view.state.tournaments_of(ids_of(player, aliases))
    games = [
        game
        for tournament in sorted(tournaments, key=lambda t: (t.now.registration.start, t.code))
        if tournament.now.registration.pool == pool and tournament.now.approval == "good"
        for part in tournament.now.parts
        for game in sorted(_games_in(view, tournament, part, player, aliases), key=lambda game: game.round or 0)
    ]
    games.sort(key=lambda game: game.start)  # a league's games lie between other tournaments
    names = view.names(game.opponent for game in games if game.opponent)
    return [replace(game, opponent_name=names.get(game.opponent)) if game.opponent else game for game in games[::-1]]


def record_of(games: Iterable[OwnGame]) -> GameRecord:
    played = Counter((game.colour, game.score) for game in games)

    def tally(*colours: Colour | None) -> ScoreTally:
        return ScoreTally(*(sum(played[colour, score] for colour in colours) for score in (1, 0.5, 0)))

    return GameRecord(tally("white"), tally("black"), tally("white", "black", None))


def _games_in(
    view: View, tournament: Tournament, part: Part, player: int, aliases: Mapping[int, int]
) -> Iterator[OwnGame]:
    """Reads the report's columns directly, for speed. The caller adds the names of opponents who are members."""
    report, details = view.state.event(part.seq, ResultsReported).report, view.state.details_of(part.seq)
    if not isinstance(report.table, Crosstable):
        return
    games, registration = report.table.games, tournament.now.registration
    ids, guests = [aliases.get(id, id) for id in report.roster], {guest.seat: guest.name for guest in report.guests}
    round_days, game_days = dict(report.table.round_dates), dict(details.dates if details else ())
    for index, (white, black, result) in enumerate(zip(games.white, games.black, games.result, strict=True)):
        if result in PLAYED and player in (ids[white], ids[black]):
            has_white = ids[white] == player
            opponent = black if has_white else white
            day = game_days.get(index) or round_days.get(games.round[index])
            start, end = (day, day) if day else part.dates(registration)
            yield OwnGame(
                code=tournament.code,
                tournament=registration.name,
                year=start.year,
                start=start,
                end=end,
                round=None if details and not details.rounds_known else games.round[index],
                colour=None if details and index in details.colours_unknown else "white" if has_white else "black",
                opponent=ids[opponent] or None,
                opponent_name=view.texts.get(guests.get(opponent)),
                score=HALF_POINTS[result][0 if has_white else 1] / 2,
            )
