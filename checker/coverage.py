"""What a history holds beyond its lists, and what it holds about one player."""

from typing import NamedTuple

from checker.claims import Claims
from checker.record import Record
from checker.tournaments import Stage


class PlayerLine(NamedTuple):
    """On one list, as the checker works it out."""

    pool: str
    date: str
    revision: int
    rating: int | None  # None: not on the list
    k: int | None
    games: int
    status: str | None
    change: int
    correction: int
    adjustment: int
    tournaments: list[str]  # of the player's, those that the list rated


class PlayerFigures(NamedTuple):
    id: int  # after any merge
    lists: list[PlayerLine]
    not_rated: list[str]


def not_rated(record: Record, ids: set[int] | None = None) -> list[str]:
    """The tournaments with results that wait for a list: all, or those of the players."""
    return [
        code
        for code, tournament in record.tournaments.items()
        for stage in [tournament.stage()]
        if any(_has(stage, part, ids) for part in stage.to_rate().keys() - tournament.rated)
    ]


def corrected_since(record: Record) -> list[str]:
    """The rated tournaments whose results no longer stand as their pool's latest list counted them."""
    counted = {name: pool.counted(latest) for name, pool in record.pools.items() if (latest := pool.latest())}
    found = []
    for code, tournament in record.tournaments.items():
        now = tournament.stage()
        if tournament.rated and (counts := counted.get(now.registration["pool"])):
            then = tournament.stage(counts)
            if any(then.to_rate().get(part) != now.to_rate().get(part) for part in tournament.rated):
                found.append(code)
    return found


def figures_of(id: int, claims: Claims) -> PlayerFigures | None:
    """On the lists that stand. None if the history has no rating and no game under that id."""
    record, survivors = claims.record, claims.record.survivors()
    id = survivors.get(id, id)
    ids = {id, *(duplicate for duplicate, survivor in survivors.items() if survivor == id)}
    lines: list[PlayerLine] = []
    for listed in sorted(filter(claims.stands, claims.listed), key=lambda one: list(record.pools).index(one.pool)):
        rows = claims.with_preliminary_changes(listed, claims.worked_out(listed))
        row = next((rows[own] for own in (id, *sorted(ids)) if own in rows), None)
        reports = [] if listed.imported else record.pools[listed.pool].published()[listed.date].body["reports"]
        codes = [r["code"] for r in reports if _has(record.tournament(r["code"]).stage(), r["part"], ids)]
        which = listed.pool, str(listed.date), listed.revision
        if row:
            moves = row.change, row.correction, row.adjustment
            lines.append(PlayerLine(*which, row.rating, row.k, row.games, row.status, *moves, [*dict.fromkeys(codes)]))
        elif codes or (lines and lines[-1].pool == listed.pool and lines[-1].rating is not None):
            lines.append(PlayerLine(*which, None, None, 0, None, 0, 0, 0, [*dict.fromkeys(codes)]))
    waiting = not_rated(record, ids)
    return PlayerFigures(id, lines, waiting) if lines or waiting else None


def _has(stage: Stage, part: int, ids: set[int] | None) -> bool:
    report = stage.to_rate().get(part)
    return report is not None and (ids is None or not ids.isdisjoint(report.body["report"]["roster"]))
