"""The open month: reports as organisers send them, with the troubles that real mail has."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from cli.lifelike import play
from cli.lifelike.fixtures import BOARDS, RATES, SUNDAY, Fixture, Organiser, weekday_from
from cli.lifelike.packing import RESULTS, mailed, rounds_as_pgn, zipped
from cli.lifelike.people import FEDERATION, InventedPerson
from ledger.formats import Entrant, Game, ReportFile, csv_text, write_trf

_CARD = ("Round", "Date", "Home team", "Away team", "Board", "Home id", "Result", "Away id", "Home colour")
_VISITORS = ("Farwander, Grigor", "Belloverde, Nino", "Tervalaine, Aino", "Okonvale, Chidi", "Marchetto, Lio")
_COLUMNS = ("id", "name", "federation", "birth_year", "sex", "club", "region", "member_code", "member_until")


@dataclass(frozen=True)
class RecentEvents:
    """Played in the open month, and with no report on file."""

    under_12: Fixture
    under_18: Fixture
    cups: list[Fixture]
    rapid: Fixture
    unregistered: Fixture
    congress: list[Fixture]
    blitz: Fixture
    schools: Fixture
    missing: Fixture  # the mail has no report of it

    @property
    def registered(self) -> list[Fixture]:
        juniors = self.under_12, self.under_18, self.schools
        return [*juniors, *self.cups, *self.congress, self.rapid, self.blitz, self.missing]


def first_open_day(today: date) -> date:
    """The Monday before the two last weekends that are sure to make the next list."""
    return weekday_from(today - timedelta(9), SUNDAY) - timedelta(13)


def recent_events(organiser: Organiser, today: date) -> RecentEvents:
    earlier, later = (first_open_day(today) + timedelta(days) for days in (6, 13))
    strengths = {"Masters": (1750, 3000), "Major": (1350, 1800), "Minor": (0, 1400)}
    return RecentEvents(
        under_12=organiser.juniors("Gullhaven", earlier, 12),
        under_18=organiser.juniors("Gullhaven", earlier, 18, 13),
        cups=[organiser.club_championship(club, earlier) for club in ("Ambermere", "Cinderwick", "Fennimoor")],
        rapid=organiser.quick("Eskervale", earlier, "rapid"),
        unregistered=organiser.quick("Hollowmead", earlier, "rapid"),
        congress=list(organiser.congress("Dunmarrow", later, strengths)),
        blitz=organiser.quick("Dunmarrow", later - timedelta(3), "blitz"),
        schools=organiser.juniors("Brackenholt", later, 14),
        missing=organiser.quick("Ambermere", later, "blitz"),
    )


def files(organiser: Organiser, recent: RecentEvents, today: date, league: ReportFile) -> dict[str, bytes]:
    (masters, major, minor), cups = recent.congress, recent.cups
    newcomer = Entrant(0, None, "Wrenfield, Ottilie", None, FEDERATION, today.year - 10, "F")
    visitor = Entrant(0, 4100001, _VISITORS[0], 2310, "FAR", 1988, "M")
    sections = {
        "masters.trf": write_trf(_with(masters.report, 0, visitor)),
        "major.trf": write_trf(major.report),
        "minor.trf": write_trf(minor.report),
        "minor.pgn": b"".join(rounds_as_pgn(minor.report).values()),
    }
    return {
        "Congress results.eml": mailed("Orla Quillfeather", "Congress results", sections),
        "Gullhaven U12.trf": write_trf(_with(recent.under_12.report, -1, newcomer)),
        "Gullhaven U18.zip": zipped(rounds_as_pgn(recent.under_18.report)),
        "ambermere cup.csv": _by_name(cups[0].report),
        "cinderwick.trf": write_trf(cups[1].report),
        "Our cup.eml": mailed("Piers Reedmace", "Our cup", {"fennimoor.trf": _with_a_slip(write_trf(cups[2].report))}),
        "Export.trf": write_trf(recent.rapid.report),
        "hollowmead.trf": write_trf(recent.unregistered.report),
        f"{recent.blitz.code}.trf": write_trf(recent.blitz.report),
        "schools.trf": write_trf(_with(recent.schools.report, -1, newcomer)),
        "farhaven.trf": write_trf(_abroad(organiser, recent.rapid.registration.end + timedelta(3))),
        **dict(_cards(league)),
    }


def membership_sheet(people: Sequence[InventedPerson], today: date) -> bytes:
    rows = [[getattr(person.on_the_sheet(today), column) for column in _COLUMNS] for person in people]
    return csv_text([_COLUMNS, *rows]).encode("utf-8-sig")


def _with(report: ReportFile, seat: int, stranger: Entrant) -> ReportFile:
    entrants = list(report.entrants)
    entrants[seat] = stranger
    return replace(report, entrants=tuple(entrants))


def _by_name(report: ReportFile) -> bytes:
    """A club secretary's spreadsheet, without ids."""
    names = [entrant.name for entrant in report.entrants]
    rows = [(g.round, g.day, names[g.white], names[g.black], RESULTS[g.result]) for g in report.games]
    return csv_text([("round", "date", "white", "black", "result"), *rows]).encode("utf-8-sig")


def _cards(league: ReportFile) -> Iterator[tuple[str, bytes]]:
    """A mail from each home captain of the latest round. The match that was played last is reported first."""
    games = [game for game in league.games if game.round == league.games[-1].round]
    for number, first in enumerate(range(0, len(games), BOARDS)):
        boards = games[first : first + BOARDS]
        home, away = league.entrants[boards[0].white].team, league.entrants[boards[0].black].team
        day = (boards[0].day or date.max) - timedelta(min(number, 2))
        rows = [(g.round, day, home, away, n, *_from_home(league, g, home)) for n, g in enumerate(boards, 1)]
        card = {"card.csv": csv_text([_CARD, *rows]).encode("utf-8-sig")}
        yield f"cards/{number + 1}.eml", mailed(f"{home} Captain", f"{home} v {away}", card)


def _from_home(league: ReportFile, game: Game, home: str | None) -> tuple[object, ...]:
    white, black = league.entrants[game.white], league.entrants[game.black]
    if white.team == home:
        return white.id, RESULTS[game.result], black.id, "white"
    return black.id, RESULTS[play.FOR_BLACK[game.result]], white.id, "black"


def _with_a_slip(trf: bytes) -> bytes:
    """Both players of one game are given the win."""
    return trf.replace(b" w 0", b" w 1", 1) if b" w 0" in trf else trf.replace(b" b 0", b" b 1", 1)


def _abroad(organiser: Organiser, day: date) -> ReportFile:
    """One member's games in another federation's rapid event."""
    member = max((person for person in organiser.people if person.is_member(day)), key=lambda p: p.strength(day))
    visitors = [Entrant(0, 4100001 + n, name, 2310 - 40 * n, "FAR") for n, name in enumerate(_VISITORS)]
    games = [
        Game(number, 0, number, play.outcome(organiser.chance, member.strength(day), visitor.rating or 0), day)
        for number, visitor in enumerate(visitors, 1)
    ]
    report = ReportFile((member.entrant(), *visitors), tuple(games), start=day, end=day)
    return replace(report, name="Farhaven Rapid (invented)", host="FAR", time_control=RATES["rapid"])
