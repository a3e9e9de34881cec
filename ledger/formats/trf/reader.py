"""FIDE's Tournament Report File, from the 2006 form to TRF26."""

import re
from collections.abc import Mapping

from ledger.errors import BadFile
from ledger.events.tournaments import System
from ledger.formats import decoding, fields, limits
from ledger.formats.dates import DateOrder, Period
from ledger.formats.faults import Faults
from ledger.formats.trf import dates as trf_dates
from ledger.formats.trf import games as trf_games
from ledger.formats.trf import players as trf_players
from ledger.formats.trf import teams as trf_teams
from ledger.formats.trf import totals as trf_totals
from ledger.formats.trf.dates import Stated
from ledger.formats.trf.other_records import other_records
from ledger.formats.trf.players import FIRST_ROUND, ROUND_WIDTH, TrfPlayer
from ledger.formats.trf.teams import Records, Teams
from ledger.formats.values import Entrant, ReportFile

_SIGNATURE = re.compile(r"^[ \t]{0,20}(?:001[ \u00a0]+[0-9]{1,4}[ \u00a0|]|001[ |][0-9 ]{1,5}\||0[14]2 )", re.MULTILINE)
_LIKE_A_PLAYER = re.compile(r" [0-9]{1,4} [wb] [10=+-](?: |$)")
_EXPECTED = {"012": "event name", "042": "start date", "052": "end date"}
_SCORING = ("162", "362", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBU")
# A national record has a federation's code in place of a number. These letters begin other programs' lines.
_NATIONAL = re.compile("(?!XX|BB|DAT|DDD)[A-Z]{3}")


def is_trf(text: str) -> bool:
    return _SIGNATURE.search(text) is not None


def without_player_lines(text: str) -> str:
    """What is left to search for a spreadsheet's header. No header begins like a player's record."""
    return re.sub(r"(?m)^001 .*\n?", "", text)


def read_trf(text: str, filename: str, near: Period | None, order: DateOrder | None, faults: Faults) -> ReportFile:
    records = _records(text, filename, faults)
    players, unread = _players(records, faults)
    _check_complete(text, records, players, faults)
    for code, what in _EXPECTED.items():
        if not _header(records, code):
            faults.remark(f"The header has no {what} (record {code}).")
    line, federation = _header(records, "032") or (0, "")
    host = faults.optional(fields.federation, federation, line)
    start, end = _header(records, "042"), _header(records, "052")
    calendar = trf_dates.settle(start, end, _round_dates(records), near, order, faults)
    games, byes = trf_games.games_and_byes(players, unread, calendar.rounds, faults)
    scoring = trf_totals.declared_scoring(text for code in _SCORING for _, text in records.get(code, ()))
    scoring = trf_totals.checked_scoring(players.values(), scoring, faults) | trf_teams.bye_points(records)
    teams = trf_teams.read_teams(records, faults)
    entrants = _entrants(players, teams, _national_ids(records, host, faults), _national_records(records))
    system = _system(records, teams)
    coded_time_control = _header_text(records, "222", "time control", faults)
    deputies = (faults.optional(fields.name, text[4:], line) for line, text in records.get("112", ()))
    return ReportFile(
        entrants=entrants,
        games=trf_teams.with_boards(games, entrants, records) if system == "team" else games,
        byes=byes,
        name=_header_text(records, "012", "event name", faults),
        place=_header_text(records, "022", "place", faults),
        start=calendar.start,
        end=calendar.end,
        system=system,
        time_control=_header_text(records, "122", "time control", faults) or coded_time_control,
        format="trf",
        host=host,
        arbiter=_header_text(records, "102", "arbiter", faults),
        deputies=tuple(filter(None, deputies)),
        coded_time_control=coded_time_control,
        scoring=tuple(scoring.items()),
        teams=tuple(teams.teams),
        unplayed_matches=tuple(trf_teams.unplayed_matches(records, teams.positions)),
        other_records=other_records(records, teams, faults),
    )


def _records(text: str, filename: str, faults: Faults) -> Records:
    """The lines by their record code. A line that numbers the columns may begin with 012, but has no space after it."""
    limits.check(filename, text.count("\n"), limits.MAX_REPORT_ROWS, "lines")
    records: dict[str, list[Stated]] = {}
    for number, raw in enumerate(decoding.lines(text), 1):
        line = raw.rstrip("\n").lstrip(" \t")
        rounds = len(range(FIRST_ROUND, len(line.rstrip()), ROUND_WIDTH))
        limits.check(filename, rounds, limits.MAX_ROUNDS, "rounds on a line")
        if line.startswith("001") and "|" in line[:11]:
            raise BadFile(f"{filename} has fields divided by bars, as in Vega's own .tdf file. Export a FIDE report.")
        if line[3:4].strip() == "":
            records.setdefault(line[:3], []).append((number, line))
        if not line.startswith(("001", "#", "8")) and len(line) > FIRST_ROUND and _LIKE_A_PLAYER.search(line, 90):
            faults.warn("The line looks like a player's but does not begin with 001, so it is not read.", number)
    limits.check(filename, len(records.get("001", ())), limits.MAX_REPORT_PLAYERS, "players")
    return records


def _players(records: Records, faults: Faults) -> tuple[dict[int, TrfPlayer], set[int]]:
    """The players by starting number, and the numbers whose lines could not be read."""
    players: dict[int, TrfPlayer] = {}
    unread = set()
    for line, text in records.get("001", ()):
        player = trf_players.read_player(text, line, faults)
        if player is None:
            unread.add(trf_players.starting_number(text) or 0)
        elif (first := players.setdefault(player.number, player)) is not player:
            faults.error(
                f"The starting number {player.number} is also on line {first.entrant.line}.", line, player.label
            )
    return players, unread


def _check_complete(text: str, records: Records, players: Mapping[int, TrfPlayer], faults: Faults) -> None:
    """Signs of a file cut short, beyond the usual one: games against players who have no line."""
    last_line = text.rpartition("\n")[2]
    if last_line and "001".startswith(last_line[:3]) and trf_players.is_cut_short(last_line):
        faults.error("The file ends in the middle of a player's line. It is cut short.", text.count("\n") + 1)
    line, stated = _header(records, "062") or (0, "")
    count, found = re.match("[0-9]{1,9}", stated), len(records.get("001", ()))
    if not count or int(count[0]) in (0, found):
        return
    message = f"The header gives {int(count[0])} players, and the file has {found}."
    # Counts are often wrong, but a final rank beyond the last player shows that someone is missing.
    if int(count[0]) > found and any((player.entrant.rank or 0) > found for player in players.values()):
        faults.error(f"{message} Is it cut short? If not, correct the number.", line)
    else:
        faults.remark(message, line)


def _header(records: Records, code: str) -> Stated | None:
    return next(((line, text[4:].strip()) for line, text in records.get(code, ()) if text[4:].strip()), None)


def _header_text(records: Records, code: str, what: str, faults: Faults) -> str | None:
    line, text = _header(records, code) or (0, "")
    return faults.optional(lambda text: fields.name(text, what), text, line)


def _round_dates(records: Records) -> dict[int, Stated]:
    """Each date belongs to the round in whose columns its middle stands. A four-digit year leaves no gap."""
    return {
        (found.start() + 4 - FIRST_ROUND) // ROUND_WIDTH + 1: (line, found[0])
        for line, text in records.get("132", ())[:1]
        for found in re.compile(r"\S{1,10}").finditer(text.expandtabs(), FIRST_ROUND - 2)
        if found[0].strip("0./-")
    }


def _national_ids(records: Records, host: str | None, faults: Faults) -> dict[int | None, str]:
    """By starting number. Where a player has records of several federations, the host's holds."""
    federations = sorted(filter(_NATIONAL.fullmatch, records), key=lambda code: code == host)
    return {
        trf_players.starting_number(text): id
        for code in federations
        for line, text in records[code]
        if (id := trf_players.national_id(text, line, faults))
    }


def _national_records(records: Records) -> dict[int | None, dict[str, str]]:
    """By starting number, and then by federation."""
    found: dict[int | None, dict[str, str]] = {}
    for code in filter(_NATIONAL.fullmatch, records):
        for _, text in records[code]:
            if record := trf_players.national_record(text):
                found.setdefault(trf_players.starting_number(text), {})[code] = record
    return found


def _entrants(
    players: Mapping[int, TrfPlayer],
    teams: Teams,
    ids: Mapping[int | None, str],
    national: Mapping[int | None, Mapping[str, str]],
) -> tuple[Entrant, ...]:
    entrants = []
    for number, player in players.items():
        team, order = teams.members.get(number, (None, None))
        national_id = ids.get(number, player.entrant.national_id)
        entrant = player.entrant._replace(team=team, team_order=order, national_id=national_id)
        entrants.append(entrant._replace(national_records=tuple(sorted(national.get(number, {}).values()))))
    return tuple(entrants)


def _system(records: Records, teams: Teams) -> System | None:
    stated = " ".join(text for code in ("092", "192") for _, text in records.get(code, ())).lower()
    # An individual event may list clubs as teams, so what the header says comes first.
    if "team" in stated:
        return "team"
    if re.search("robin|all.play.all|berger", stated):
        return "round-robin"
    if re.search("swiss|dutch|dubov|burstein", stated):
        return "swiss"
    if "match" in stated:
        return "match"
    return "team" if teams.members else None
