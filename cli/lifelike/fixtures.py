"""The invented federation's calendar, and who plays in what."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from random import Random

from cli.lifelike import play
from cli.lifelike.people import FEDERATION, REGIONS, InventedPerson
from ledger.events import Registration, System
from ledger.formats import ReportFile
from ledger.rules import Pool, add_months

CLUBS = list(REGIONS)
RATES: dict[Pool, str] = {"standard": "90 min + 30 sec", "rapid": "15 min + 10 sec", "blitz": "3 min + 2 sec"}
MONDAY, WEDNESDAY, SUNDAY = 0, 2, 6
BOARDS = 5


@dataclass(frozen=True)
class Fixture:
    code: str
    registration: Registration
    report: ReportFile
    section: str | None = None  # if so, the code and the registration are its congress's


@dataclass
class Organiser:
    chance: Random
    people: Sequence[InventedPerson]
    busy: defaultdict[date, set[int]] = field(default_factory=lambda: defaultdict(set))

    def month(self, first: date) -> Iterator[Fixture]:
        sunday, host = weekday_from(first + timedelta(2), SUNDAY), CLUBS[first.month % len(CLUBS)]
        yield from self.congress(host, sunday, {"Open": (1600, 3000), "Minor": (0, 1650)})
        yield self.juniors(host, sunday + timedelta(7), 18)
        yield self.club_championship(CLUBS[(first.month + 3) % len(CLUBS)], sunday + timedelta(7))
        yield self.quick(host, sunday + timedelta(14), "rapid" if first.month % 2 else "blitz")

    def congress(self, host: str, sunday: date, sections: Mapping[str, tuple[int, int]]) -> Iterator[Fixture]:
        """Each section is named with the weakest and the strongest play that it admits."""
        for name, strengths in sections.items():
            own = self.section(host, sunday, name, *strengths)
            about = own.registration.model_copy(
                update={"name": f"{host} Congress (invented)", "series": f"{host} Congress"}
            )
            report = replace(own.report, name=f"{host} Congress {name} (invented)")
            yield Fixture(f"{host[:3]}-{about.start:%y%m%d}".upper(), about, report, name)

    def section(self, host: str, sunday: date, name: str, weakest: int, strongest: int) -> Fixture:
        days = _weekend(sunday)
        players = self._entries(days, 28, lambda person: weakest <= person.strength(sunday) < strongest)
        return self._event(host, name, days, players)

    def juniors(self, host: str, sunday: date, age: int, youngest: int = 0) -> Fixture:
        days = _weekend(sunday)[1:]
        players = self._entries(days, 18, lambda person: youngest <= sunday.year - person.birth_year <= age)
        return self._event(host, f"U{age}", days, players)

    def club_championship(self, club: str, sunday: date) -> Fixture:
        days = _weekend(sunday)
        players = self._entries(days, 6, lambda person: person.club == club and not person.is_junior(sunday))
        return self._event(club, "Cup", days, players, system="round-robin")

    def quick(self, host: str, day: date, pool: Pool) -> Fixture:
        return self._event(host, pool.title(), [day] * 7, self._entries([day], 30, lambda person: True), pool)

    def league(self, first: date) -> Fixture:
        """From October to April or from May to September, with a round on the first Wednesday of each month."""
        season, clubs = ("Winter", CLUBS) if first.month == 10 else ("Summer", CLUBS[:6])
        days = [weekday_from(add_months(first, months), WEDNESDAY) for months in range(len(clubs) - 1)]
        regulars = (p for p in self.people if p.is_member(first) and p.is_member(days[-1]) and p.keenness > 0.6)
        strongest = sorted(regulars, key=lambda person: -person.strength(first))
        teams = [[person for person in strongest if person.club == club][:BOARDS] for club in clubs]
        return self._event(season, "League", days, [person for team in teams for person in team], system="team")

    def _entries(
        self, days: Sequence[date], most: int, admits: Callable[[InventedPerson], bool]
    ) -> list[InventedPerson]:
        """The keen enter more often, and nobody is in two places."""
        free = (p for p in self.people if not any(p.id in self.busy[day] for day in days))
        willing = [p for p in free if p.is_member(days[0]) and p.is_member(days[-1]) and admits(p)]
        willing.sort(key=lambda person: self.chance.random() / person.keenness)
        players = willing[: min(most, len(willing)) // 2 * 2]
        for day in days:
            self.busy[day].update(person.id for person in players)
        return sorted(players, key=lambda person: -person.strength(days[0]))

    def _event(
        self,
        host: str,
        kind: str,
        days: Sequence[date],
        players: Sequence[InventedPerson],
        pool: Pool = "standard",
        system: System = "swiss",
    ) -> Fixture:
        strengths, is_league = [person.strength(days[0]) for person in players], system == "team"
        if system == "swiss":
            games = play.swiss(self.chance, strengths, days)
        else:
            games = play.round_robin(self.chance, strengths, days, BOARDS if is_league else 1)
        about = Registration(
            name=f"{host} {kind} (invented)",
            start=days[0],
            end=days[-1],
            system=system,
            pool=pool,
            place=None if is_league else host,
            time_control=RATES[pool],
            series=f"{host} {kind}",
            host=FEDERATION,
        )
        entrants = tuple(person.entrant()._replace(team=person.club if is_league else None) for person in players)
        header = about.model_dump(include={"name", "start", "end", "system", "place", "time_control", "host"})
        report = ReportFile(entrants, tuple(games), format="trf", **header)
        return Fixture(f"{host[:3]}-{kind}-{days[0]:%y%m%d}".upper(), about, report)


def weekday_from(day: date, weekday: int) -> date:
    return day + timedelta((weekday - day.weekday()) % 7)


def _weekend(sunday: date) -> list[date]:
    """The days of five rounds."""
    return [sunday - timedelta(before) for before in (2, 1, 1, 0, 0)]
