"""The columns of a rating list as a spreadsheet. Where a heading leaves doubt, the user is asked."""

import re
from collections.abc import Iterable

from ledger.common.text import words
from ledger.errors import BadFile
from ledger.formats.faults import quoted
from ledger.formats.sheets import columns
from ledger.formats.sheets.columns import Layout
from ledger.formats.sheets.reader import SheetTable

_POOL_WORDS = {
    "standard": "standard std classical classic regular",
    "rapid": "rapid rapide rapido rpd schnell quick",
    "blitz": "blitz blz",
    "solving": "solving",
}
_RATING_WORDS = ("rating", "elo", "rtg", "rtng")
_FIDE_RATING = "fiderating fideelo elofide fidertg ratingfide rtgint rtgi"
_GAMES = "games gms gamesplayed played ratedgames numberofgames noofgames partien parties partidas partite partijen"
# Headings by which our own lists and FIDE's are known. In both, the games are those of the period.
_KNOWN_LISTS = ({"change", "correction", "adjustment"}, {"idnumber", "bday"})
_LIKE_A_RATING = re.compile("rating|rtn?g|grade|\\belo|elo\\b")
_OTHER_RATING = re.compile("fide|peak|high|max|best|prev|old|last|change|diff|date|games|status")
_LIKE_AN_ID = re.compile(r"#|\b(?:n[or°º]|num|ref|reg)\b|(?:id|nr|code|kod|number|nummer|numero)\b|licen|lizenz|matric")
_OTHER_ID = re.compile("club|verein|team|phone|post|zip|region|country|fed|fide")


def list_layout(pool: str) -> Layout:
    names = _POOL_WORDS.get(pool, "").split()
    # FIDE's own: SRtng and SK, RRtng and RK, BRtng and BK.
    initial = [] if pool == "solving" else [pool[0]]
    own = [*names, *(f"{name}{word} {word}{name}" for name in names for word in _RATING_WORDS)]
    own += [f"{letter}rtng" for letter in initial]
    own += [f"revised{name}" for name in names]  # the English list has the original beside it
    own_games = [f"{name}games games{name}" for name in names] + [f"{letter}gm" for letter in initial]
    general = f"rating | {columns.NATIONAL_RATING} | elo rtg rtng elorating currentrating | {_FIDE_RATING}"
    return Layout(
        kind="rating list",
        spellings=columns.PERSON
        | {
            "rating": f"{' '.join(own)} | {general}",
            "k": f"{' '.join(f'{name}k' for name in names + initial)} | k kfactor kitalia",
            "womens_title": "wtitle wtit",
            "total_games": "totalgames gamestotal careergames lifetimegames",
            "period_games": " | ".join([*own_games, *_GAMES.split()]),
            "status": "status | flag flags",
            "last_game": "lastgame lastgamedate dateoflastgame lastplayed lastactive",
            "newcomer_games": "newcomergames",
            "newcomer_score": "newcomerscore",
            "newcomer_average": "newcomeraverage",
            "floor": "floor ratingfloor",
            "only": "only",
            "start_rating": "startrating",
            "joined": "joined yearjoined",
        },
        needs=(("id", "fide_id"), ("rating",)),
        ignored="change correction adjustment club clubname clubnumber region membercode memberuntil",
        headings_can_be_chosen=True,
    )


def refuse_doubt(table: SheetTable, pool: str, filename: str) -> None:
    """Refuses the sheet if an unread column could be the id or the rating, in place of the one that was taken."""
    for field, rivals in (("id", _rival_ids(table)), ("rating", _rival_ratings(table, pool))):
        if rivals and field not in table.layout.chosen:
            taken = table.headings.get(field) or table.headings["fide_id"]
            raise BadFile(
                f"{filename}: the columns {quoted(rivals[0])} and {quoted(taken)} could each be the {field}.",
                cause="rival-columns",
                heading=quoted(rivals[0]),
                field=field,
            )
    taken = table.headings["rating"]
    others = [heading for heading in table.unread if _pools_in(heading)]
    if pool != "standard" and others and not _pools_in(taken) and "rating" not in table.layout.chosen:
        raise BadFile(
            f"{filename} has ratings of several kinds, such as {quoted(others[0])}, and none is headed as {pool}.",
            cause="no-column-for-the-pool",
            heading=quoted(taken),
            pool=pool,
        )


def status_is_for_standard_play(table: SheetTable, pool: str) -> bool:
    """Whether the one status column stands beside standard ratings too, and so need not describe this pool."""
    if pool == "standard" or "status" not in table.headings or "status" in table.layout.chosen:
        return False
    has_standard_ratings = "rating" in columns.candidates(list_layout("standard"), table.unread)
    return has_standard_ratings and bool(_pools_in(table.headings["rating"]))


def status_is_of_club_membership(table: SheetTable) -> bool:
    """The German list, known by its clubs' codes, marks active and passive members of a club with A and P."""
    is_german = not {"zps", "vkz"}.isdisjoint(map(columns.key, table.all_headings))
    return is_german and "status" in table.headings and "status" not in table.layout.chosen


def games_may_be_totals(table: SheetTable) -> bool:
    """Whether a count of games stands in a column that neither the user nor the kind of list explains."""
    if "period_games" not in table.headings or "total_games" in table.headings:
        return False
    if table.layout.chosen.keys() & {"period_games", "total_games"}:
        return False
    spelt = set(map(columns.key, table.all_headings))
    return not any(marks <= spelt for marks in _KNOWN_LISTS)


def _rival_ids(table: SheetTable) -> list[str]:
    return [] if "id" in table.headings else _like(table.unread, _LIKE_AN_ID, _OTHER_ID)


def _rival_ratings(table: SheetTable, pool: str) -> list[str]:
    taken = table.headings["rating"]
    if _pools_in(taken):
        return []
    named = [heading for heading in table.unread if pool in _pools_in(heading)]
    # A plain rating is the federation's own for standard play, and comes before FIDE's.
    if pool == "standard" and columns.key(taken) not in _FIDE_RATING.split():
        named = [heading for heading in named if "fide" not in columns.key(heading)]
    if named:
        return named
    if columns.key(taken) in ("rating", *columns.NATIONAL_RATING.split()):
        return []
    general = [heading for heading in table.unread if not _pools_in(heading)]
    return _like(general, _LIKE_A_RATING, _OTHER_RATING)


def _pools_in(heading: str) -> set[str]:
    """The pools whose ratings a heading could name."""
    spelt = columns.key(heading)
    if spelt in ("srtng", "rrtng", "brtng"):
        return {pool for pool in ("standard", "rapid", "blitz") if pool[0] == spelt[0]}
    if _OTHER_RATING.search(spelt.replace("fide", "")):
        return set()
    return {pool for pool, names in _POOL_WORDS.items() if any(name in spelt for name in names.split())}


def _like(headings: Iterable[str], like: re.Pattern[str], unlike: re.Pattern[str]) -> list[str]:
    spelt = {heading: " ".join(words(heading)) + "#" * ("#" in heading) for heading in headings}
    return [heading for heading, text in spelt.items() if like.search(text) and not unlike.search(text)]
