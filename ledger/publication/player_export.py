"""The register as a file for an organiser, who enters players from it with the right ids."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal

from ledger.common.text import counted, some
from ledger.errors import Refusal
from ledger.formats.lists.pairing_programs import MOST_SWISS_MANAGER_ID, PairingRow, sharly_chess, swiss_manager
from ledger.formats.sheets.csv_writer import csv_text
from ledger.formats.sheets.xlsx_writer import xlsx_bytes
from ledger.lists import PARTICULARS, RegisteredPlayer, find_list, register_today
from ledger.messages import Message
from ledger.players import children, first_membership_day, withheld
from ledger.projections.state.as_of import survivors
from ledger.projections.state.register import code_holders, holders
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.publication.files import MEDIA_TYPES, Kind, nameless_cautions
from ledger.rules.calendar import add_months
from ledger.rules.editions import Pool

Program = Literal["swiss-manager", "sharly-chess", "spreadsheet"]
# The kinds of file for each program, the usual one first.
PROGRAM_KINDS: dict[Program, tuple[Kind, ...]] = {
    "swiss-manager": ("txt",),
    "sharly-chess": ("csv",),
    "spreadsheet": ("csv", "xlsx"),
}
# Membership sheets often give a life member a last day in the far future.
LIFE_YEARS = 50
_COLUMNS = ("id", "fide_id", "member_code", "name", "federation", "sex", "title", "birth_year", "club", "region")
_WITHHELD: dict[str, Any] = dict.fromkeys((*PARTICULARS, "member_code", "club", "region", "member_until", "membership"))


@dataclass(frozen=True)
class PlayersFile:
    name: str  # for a download
    media_type: str
    data: bytes
    players: int
    unrated: int
    list_date: date  # of the ratings
    cautions: list[str]  # for staff: they count what is withheld


def players_file(
    view: View,
    program: Program,
    pool: Pool = "standard",
    *,
    kind: Kind | None = None,
    public: bool = True,
    childrens_clubs: bool = False,
) -> PlayersFile:
    """Everyone but the erased and the deceased. By default it is fit for any organiser.

    With `public`, a private player keeps only the id and ratings. A child has no club or region, unless
    `childrens_clubs`.
    """
    kinds = PROGRAM_KINDS.get(program, ())
    if not kinds or kind not in (None, *kinds):
        known = "; ".join(f"{name} as {' or '.join(own)}" for name, own in PROGRAM_KINDS.items())
        raise Refusal(f"The players' file cannot be written in that form. The forms are: {known}.")
    kind, list_date = kind or kinds[0], find_list(view.state, pool).date
    players, cautions = _shown(view, public, childrens_clubs)
    if program == "spreadsheet":
        table, title = _table(players, pool, view.state.pools_in_use()), f"The register of players on {view.today}"
        data = xlsx_bytes(table, title, "players", view.today) if kind == "xlsx" else csv_text(table).encode()
    elif program == "sharly-chess":
        data = sharly_chess(_pairing_rows(view, players, pool))
    else:
        short = _short_ids(view.state, players)
        rows = _pairing_rows(view, players, pool)
        data = swiss_manager((row._replace(id=short.get(row.id or 0)) for row in rows), list_date)
        cautions += _too_long([player.id for player in players if player.id not in short])
    unrated = sum(not player.ratings[pool] for player in players)
    name = f"players-{pool}-{view.today}-{program}.{kind}"
    return PlayersFile(name, MEDIA_TYPES[kind], data, len(players), unrated, list_date, cautions)


def _shown(view: View, public: bool, childrens_clubs: bool) -> tuple[list[RegisteredPlayer], list[str]]:
    everyone = [player for player in register_today(view) if not player.erased and player.membership != "deceased"]
    private = withheld(view.state, [player.id for player in everyone]) if public else set()
    placed = [player.id for player in everyone if (player.club or player.region) and player.id not in private]
    young = set() if childrens_clubs else children(view, placed)
    cautions = list(nameless_cautions(len(private), 0))
    if young:
        left_out = f"The file leaves out the club and region of {counted(len(young), 'player')} who may be under 16."
        cautions.append(Message(left_out, cause="childrens-clubs-left-out"))
    named = [replace(p, club=None, region=None) if p.id in young else p for p in everyone if p.id not in private]
    # A place in the order of names would narrow down who a private player is.
    nameless = sorted((replace(p, **_WITHHELD) for p in everyone if p.id in private), key=lambda player: player.id)
    return named + nameless, cautions


def _table(players: Sequence[RegisteredPlayer], pool: Pool, pools: Sequence[Pool]) -> Iterator[list[object]]:
    """The headings are those of a membership sheet and of a rating list."""
    others = [other for other in pools if other != pool]
    yield [*_COLUMNS, "member_until", "membership", "rating", *(f"{other}_rating" for other in others)]
    for player in players:
        details = [getattr(player, column) for column in _COLUMNS]
        until = player.member_until and player.member_until.isoformat()
        yield [*details, until, player.membership, *(player.ratings[each] for each in (pool, *others))]


def _pairing_rows(view: View, players: Sequence[RegisteredPlayer], pool: Pool) -> Iterator[PairingRow]:
    keeps_memberships = first_membership_day(view.state) is not None
    for p in players:
        letter, words = _membership(p, view.today) if keeps_memberships and p.name else ("", "")
        person = p.id, p.fide_id, p.name, p.federation, p.sex, p.title, p.birth_year
        yield PairingRow(*person, p.ratings[pool], p.games[pool], p.club, letter, words)


def _membership(player: RegisteredPlayer, today: date) -> tuple[str, str]:
    """As Swiss-Manager's letter, and in words."""
    until = player.member_until
    if player.membership == "member":
        if until and until.year < today.year + LIFE_YEARS:
            return "S", f"paid up until {until}"
        return "L", "paid up"
    if until and until < today:
        return "P" if until >= add_months(today, -12) else "U", f"membership ended on {until}"
    return "U", "not paid up"


def _short_ids(state: State, players: Sequence[RegisteredPlayer]) -> dict[int, int]:
    """Where the ledger's id is too long, a member code or FIDE id serves, if a report with it can mean nobody else."""
    short = {player.id: player.id for player in players if player.id <= MOST_SWISS_MANAGER_ID}
    others = [
        (player.id, int(key))
        for player in players
        for key in (player.member_code or "", str(player.fide_id))
        if player.id not in short and key.isdigit() and int(key) <= MOST_SWISS_MANAGER_ID
    ]
    numbers, aliases = [number for _, number in others], survivors(state)
    by_id, by_code = holders(state, numbers), code_holders(state, list(map(str, numbers)))
    for id, number in others:
        if {aliases.get(meant, meant) for meant in (*by_id[number], by_code.get(str(number), id))} == {id}:
            short.setdefault(id, number)
    return short


def _too_long(ids: Sequence[int]) -> Iterator[str]:
    if ids:
        yield Message(
            f"Swiss-Manager has room for an id of 8 digits, so the file has 0000 for {counted(len(ids), 'player')} "
            f"({some(sorted(ids), 5)}). In a report, the ledger finds them by name and birth year.",
            cause="ids-too-long",
        )
