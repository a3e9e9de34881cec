"""An invented international all-play-all, in which the federation's best player makes a norm."""

from collections.abc import Sequence
from datetime import date, timedelta
from random import Random

from cli.lifelike import play
from cli.lifelike.fixtures import MONDAY, RATES, Fixture, weekday_from
from cli.lifelike.people import FEDERATION, InventedPerson
from ledger.events import Registration
from ledger.formats import Entrant, Game, ReportFile, Result

_MASTERS = (
    ("Valdemarsk, Ilya", "GM", 2505, "FAR"),
    ("Quennevale, Odile", "GM", 2470, "YON"),
    ("Zaborin, Teodor", "IM", 2435, "FAR"),
    ("Ishikarra, Ren", "IM", 2410, "YON"),
    ("Montavello, Ciro", "IM", 2390, "HIT"),
    ("Ulvenhart, Signe", "FM", 2345, "HIT"),
    ("Xanthero, Milos", "FM", 2320, "FAR"),
)
_MEMBERS = 3
# The best member's results, round by round. Six points against this field are an IM norm.
_NORM: tuple[Result, ...] = ("=", "1", "=", "1", "0", "1", "=", "1", "=")


def masters(chance: Random, people: Sequence[InventedPerson], month: date) -> Fixture:
    """It is played from Monday to Friday, when no other event is. The norm is that of its first entrant."""
    monday = weekday_from(month + timedelta(14), MONDAY)
    days = [monday + timedelta(number // 2) for number in range(len(_NORM))]
    adults = (person for person in people if person.is_member(days[-1]) and not person.is_junior(person.joined))
    best = sorted(adults, key=lambda person: -person.strength_on_joining)[:_MEMBERS]
    entrants = [person.entrant()._replace(rating=person.strength_on_joining - 40) for person in best]
    entrants += [
        Entrant(0, 4200001 + number, name, rating, federation, title=title)
        for number, (name, title, rating, federation) in enumerate(_MASTERS)
    ]
    games = play.round_robin(chance, [entrant.rating or 0 for entrant in entrants], days)
    about = Registration(
        name="International Masters (invented)",
        start=days[0],
        end=days[-1],
        system="round-robin",
        place="Ambermere",
        time_control=RATES["standard"],
        series="International Masters",
        host=FEDERATION,
    )
    header = about.model_dump(include={"name", "start", "end", "system", "place", "time_control", "host"})
    report = ReportFile(tuple(entrants), tuple(map(_with_the_norm, games)), format="trf", **header)
    return Fixture(f"MASTERS-{days[0]:%y%m%d}", about, report)


def _with_the_norm(game: Game) -> Game:
    own = _NORM[game.round - 1]
    return game._replace(result={game.white: own, game.black: play.FOR_BLACK[own]}.get(0, game.result))
