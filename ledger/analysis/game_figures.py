"""The figures for a file of games: by game, by player and by move."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from ledger.analysis.curves import DEFAULT_CURVE, Curve
from ledger.analysis.games import AnalysedGame, Side
from ledger.analysis.intelligence import GameFigures, SideFigures, costliest, game_figures, why_no_figures
from ledger.analysis.summary import Summary, summarise
from ledger.common.text import words


@dataclass(frozen=True)
class GameRow:
    game: int
    round: str | None
    white: str | None
    black: str | None
    result: str | None
    plies: int | None
    filled: int | None  # Plies that repeat the evaluation before them.
    white_mp: float | None
    black_mp: float | None
    white_gi: float | None
    black_gi: float | None
    weighted: bool
    engine: str | None
    depth: int | None
    note: str | None  # Why there are no figures.


@dataclass(frozen=True)
class PlayerRow(Summary):
    name: str | None
    fide_id: int | None


@dataclass(frozen=True)
class MoveRow:
    game: int
    player: str | None
    ply: int
    move: str
    cost: float
    after_gap: bool


@dataclass(frozen=True)
class GamesReport:
    model: str
    weighted: bool
    games: list[GameRow]
    players: list[PlayerRow]  # Highest mean GI first.
    costliest: list[MoveRow]


def report(
    games: Sequence[AnalysedGame], curve: Curve = DEFAULT_CURVE, *, weighted: bool = False, moves: int = 10
) -> GamesReport:
    figures = [(game, _figures(game, curve, weighted)) for game in games]
    counted = [(game, found) for game, found in figures if found]
    worst = [row for game, _ in counted for row in _move_rows(game, curve, moves)]
    return GamesReport(
        model=curve.name,
        weighted=weighted,
        games=[_game_row(game, found) for game, found in figures],
        players=_player_rows(counted),
        costliest=sorted(worst, key=lambda row: -row.cost)[:moves],
    )


def _figures(game: AnalysedGame, curve: Curve, weighted: bool) -> GameFigures | None:
    ratings = (game.white.rating, game.black.rating) if weighted else (None, None)
    return game_figures(game.evaluations, curve, ratings) if game.evaluations else None


def _game_row(game: AnalysedGame, figures: GameFigures | None) -> GameRow:
    evaluations = game.evaluations
    return GameRow(
        game=game.number,
        round=game.round,
        white=game.white.name,
        black=game.black.name,
        result=evaluations.result if evaluations else None,
        plies=evaluations.plies if evaluations else None,
        filled=evaluations.gaps if evaluations else None,
        white_mp=figures.white.mp if figures else None,
        black_mp=figures.black.mp if figures else None,
        white_gi=figures.white.gi if figures else None,
        black_gi=figures.black.gi if figures else None,
        weighted=bool(figures and figures.weighted),
        engine=game.engine,
        depth=game.depth,
        note=why_no_figures(evaluations) if evaluations else game.problem,
    )


def _move_rows(game: AnalysedGame, curve: Curve, count: int) -> list[MoveRow]:
    return [
        MoveRow(
            game=game.number,
            player=(game.white if loss.by_white else game.black).name,
            ply=loss.ply,
            move=game.moves[loss.ply - 1],
            cost=loss.points,
            after_gap=loss.after_gap,
        )
        for loss in (costliest(game.evaluations, count, curve) if game.evaluations else [])
    ]


def _player_rows(games: Sequence[tuple[AnalysedGame, GameFigures]]) -> list[PlayerRow]:
    people = _people([side for game, _ in games for side in (game.white, game.black)])
    as_white: dict[Side | None, list[SideFigures]] = defaultdict(list)
    as_black: dict[Side | None, list[SideFigures]] = defaultdict(list)
    for game, figures in games:
        as_white[people.get(game.white)].append(figures.white)
        as_black[people.get(game.black)].append(figures.black)
    rows = [
        PlayerRow(name=person.name, fide_id=person.fide_id, **asdict(summarise(as_white[person], as_black[person])))
        for person in dict.fromkeys(people.values())
    ]
    return sorted(rows, key=lambda row: -(row.gi or 0))


def _people(sides: Sequence[Side]) -> dict[Side, Side]:
    """Each side's person: the same FIDE id, else the same name. A side with neither belongs to nobody."""
    ids_by_name: dict[str, set[int]] = defaultdict(set)
    for side in sides:
        if side.name and side.fide_id:
            ids_by_name[_name_key(side)].add(side.fide_id)
    first_seen: dict[int | str, Side] = {}
    people = {}
    for side in sides:
        # A game without ids borrows the id from the player's other games, unless namesakes make that a guess.
        known = ids_by_name[_name_key(side)]
        fide_id = side.fide_id or (min(known) if len(known) == 1 else None)
        if key := fide_id or _name_key(side):
            people[side] = first_seen.setdefault(key, Side(side.name, fide_id, rating=None))
    return people


def _name_key(side: Side) -> str:
    return " ".join(sorted(words(side.name or "")))
