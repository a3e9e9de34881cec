"""A player's games, against everyone or one opponent."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Query

from ledger.projections import IdKind, survivor
from ledger.reports import GameRecord, OwnGame, own_games, record_of
from ledger.rules import Pool
from web.public.pages.search import public_holders
from web.public.paging import Paging, paged
from web.public.parameters import PER_PAGE, PageNumber, PageSize, PlayerId
from web.public.reader import Visit

Against = Annotated[int | None, Query(ge=1, lt=10**15, description="Only the games against the player with this id")]


@dataclass(frozen=True)
class Opponent:
    id: int
    name: str | None


@dataclass(frozen=True)
class PlayerGames:
    id: int
    name: str | None
    pool: Pool
    against: Opponent | None
    record: GameRecord
    opponents: list[Opponent]
    games: list[OwnGame]
    paging: Paging


def games(
    visit: Visit,
    id: PlayerId,
    pool: Pool = "standard",
    opponent: Against = None,
    ids: IdKind | None = None,
    page: PageNumber = 1,
    per_page: PageSize = PER_PAGE,
) -> PlayerGames:
    """A player's games, the latest first, with their wins, draws and losses."""
    own = _person(visit, id, ids)
    against = _person(visit, opponent, ids) if opponent else None
    played = own_games(visit.view, own.id, pool)
    chosen = [game for game in played if not against or game.opponent == against.id]
    shown, paging = paged(chosen, page, per_page)
    return PlayerGames(own.id, own.name, pool, against, record_of(chosen), opponents_in(played), list(shown), paging)


def opponents_in(played: list[OwnGame]) -> list[Opponent]:
    """In order of their ids: in order of their names, a private player's place would hint at theirs."""
    names = {game.opponent: game.opponent_name for game in played if game.opponent}
    return [Opponent(id, names[id]) for id in sorted(names)]


def _person(visit: Visit, number: int, kind: IdKind | None) -> Opponent:
    id = survivor(visit.view.state, public_holders(visit, number, kind)[0], "ledger").id
    return Opponent(id, visit.view.names([id]).get(id))
