"""The invented members and their clubs."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from ledger.formats import Entrant, ListRow, MemberRow, Sex

FEDERATION = "INV"
MEMBERS, FOUNDERS = 320, 250
REGIONS = {
    "Ambermere": "North",
    "Brackenholt": "North",
    "Cinderwick": "East",
    "Dunmarrow": "East",
    "Eskervale": "South",
    "Fennimoor": "South",
    "Gullhaven": "West",
    "Hollowmead": "West",
}
_GIVEN: dict[Sex, str] = {
    "F": "Ada Bríd Clara Dara Elin Freya Greta Hana Ines Júlia Katya Lena Maya Noor Orla Priya Rosa Síle Tara Zoë",
    "M": "Aidan Bruno Cormac Dmitri Emil Felix Goran Hugo Ivan Jonas Kofi Liam Mateo Nils Oisín Pavel Ravi Tomás Wei",
}
_BEGINNINGS = "Alder Bram Cob Dusk Ember Fallow Gorse Heron Ivy Jay Kestrel Lark Moss Nettle Otter Pike Rush Sedge"
_ENDINGS = "barrow bell cairn drift fathom gable glint holm latch loom mantle quill rill shale spar tarn vane wisp"


@dataclass(frozen=True)
class InventedPerson:
    id: int
    name: str
    sex: Sex
    birth_year: int
    club: str
    joined: date
    last_year: int  # of membership
    strength_on_joining: int
    keenness: float

    def is_junior(self, day: date) -> bool:
        return day.year - self.birth_year <= 18

    def is_member(self, day: date) -> bool:
        """The membership sheet comes in on the first of each month."""
        return self.joined <= day.replace(day=1) and day.year <= self.last_year

    def strength(self, day: date) -> float:
        """Juniors improve, and their ratings have to catch up."""
        growth = 110 * self.keenness if self.is_junior(self.joined) else 0
        return self.strength_on_joining + growth * (day - self.joined).days / 365

    def entrant(self) -> Entrant:
        return Entrant(0, self.id, self.name, None, FEDERATION, self.birth_year, self.sex)

    def on_the_sheet(self, day: date) -> MemberRow:
        until = date(min(day.year, self.last_year), 12, 31)
        particulars = self.id, None, self.name, FEDERATION, self.birth_year, self.sex, None
        return MemberRow(self.id, *particulars, self.club, REGIONS[self.club], f"D{self.id + 49000}", until)

    def on_the_list(self, chance: Random) -> ListRow:
        rating, games = max(450, self.strength_on_joining + chance.randint(-50, 50)), chance.randint(15, 400)
        return ListRow(self.id, self.id, self.name, FEDERATION, self.birth_year, rating, self.sex, total_games=games)


def invent_people(chance: Random, first_day: date, today: date) -> list[InventedPerson]:
    """The founders are members from the first day, and the others join one by one until today."""
    surnames = [first + second for first in _BEGINNINGS.split() for second in _ENDINGS.split()]
    people = []
    for number, surname in enumerate(chance.sample(surnames, MEMBERS), 1):
        later = max(0, number - FOUNDERS) / (MEMBERS - FOUNDERS)
        joined = first_day + timedelta(round(later * (today - first_day).days))
        sex: Sex = "F" if chance.random() < 0.22 else "M"
        age = chance.randint(8, 16) if chance.random() < (0.6 if later else 0.25) else chance.randint(19, 78)
        usual, spread = (450 + 55 * age, 170) if age < 19 else (1300, 220) if later else (1620, 290)
        people.append(
            InventedPerson(
                id=1000 + number,
                name=f"{surname}, {chance.choice(_GIVEN[sex].split())}",
                sex=sex,
                birth_year=joined.year - age,
                club=chance.choice(list(REGIONS)),
                joined=joined,
                last_year=joined.year + chance.choices([0, 1, 9], [6, 6, 88])[0],
                strength_on_joining=min(2420, max(550, round(chance.gauss(usual, spread)))),
                keenness=chance.uniform(0.2, 1.6),
            )
        )
    return people
