"""Which heading means which column."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ledger.common.text import words
from ledger.errors import BadFile
from ledger.formats.faults import quoted

# A column's spellings, as `key` gives them. Of two present, one before a "|" wins over one after it.
ID = (
    "id | ecfcode nrffe idfsi | playerid idnumber idno idnr nationalid nationalno localid locid ledgerid memberid "
    "membernumber memberno pin uscfid cfc cfcid cfcnumber icuid relatienummer pnr"
)
FIDE_ID = "fideid | idfide fideno fidenr fidenumber fidenummer fidecode codefide fin"
NAME = (
    "name | fullname playername player solver solvername spieler spielername nom nomprenom nombre naam nome navn "
    "nominativo"
)
PERSON = {
    "id": ID,
    "fide_id": FIDE_ID,
    "name": NAME,
    "surname": "surname lastname familyname | nachname apellidos cognome achternaam prijmeni nazwisko | last",
    "given_name": "firstname givenname givennames forename | vorname prenom voornaam jmeno imie | first",
    "federation": "federation fed | country nation nat land fideland federazione",
    "birth_year": (
        "birthyear | yearofbirth yob born byear bday birth birthday birthdate dateofbirth dob "
        "geburtsjahr geboren fodt naissance | geburtsdatum datedenaissance annonascita nacimiento geboortejaar | year"
    ),
    "sex": "sex gender geschlecht sexe sexo",
    "title": "title tit titl titel titre | fidetitle fidetitel",
}
NATIONAL_RATING = "rtgnat natrtg nationalrating ratingnat localrating elonat nationalelo rtgn dwz"
RATING = "rating | elo rtg rtng elorating currentrating | fiderating"

_NEVER_NEEDED = "# no nr number rank place pos position board table"
_NUMBERED_HEADING = re.compile(r"(.*)#([1-9][0-9]{0,3})")
_ROUND = re.compile(r"(?:round|rnd|rd|r)0*([1-9][0-9]{0,3})")


@dataclass(frozen=True)
class Layout:
    """One kind of spreadsheet."""

    kind: str
    spellings: Mapping[str, str]
    needs: tuple[tuple[str, ...], ...]  # at least one column of each group
    ignored: str = ""  # headings that are passed over without a warning
    marks: str = ""  # a header that lacks a column is taken for this kind only if it has one of these
    hints: Mapping[str, str] = field(default_factory=dict)  # by the column that is missing
    has_rounds: bool = False
    is_one_cell_enough: bool = False  # so any title could be a row
    headings_can_be_chosen: bool = False
    chosen: Mapping[str, str] = field(default_factory=dict)  # headings that the user has named

    def misfit(self, message: str) -> BadFile:
        if self.headings_can_be_chosen:
            return BadFile(message, cause="headings-to-choose")
        return BadFile(f"{message} Add, rename or remove a column.")

    def choosing(self, chosen: Mapping[str, str]) -> "Layout":
        """With each chosen heading as its column's only spelling. An empty heading leaves the column unread.

        `Nr#2` is the second column headed Nr, and `#3` is the third column.
        """
        if unknown := [column for column in chosen if column not in self.spellings]:
            raise BadFile(f"A {self.kind} has no field {quoted(unknown[0])}. It has {', '.join(self.spellings)}.")
        taken = {key(heading) for heading in chosen.values()}
        spellings = {
            column: " ".join(spelling for spelling in usual.split() if spelling not in taken)
            for column, usual in self.spellings.items()
        }
        spellings |= {column: _spelt(heading) for column, heading in chosen.items()}
        needs = (*((column,) for column, heading in chosen.items() if heading), *self.needs)
        return replace(self, spellings=spellings, needs=needs, chosen=chosen)


@lru_cache(maxsize=1024)
def key(heading: str) -> str:
    """A heading without case, accents, spaces, punctuation, or a unit in brackets."""
    bare = re.sub(r"\((?:min|mins|minutes|optional|required|[ymd/. -]+)\)", "", heading[:100].lower())
    return "".join(words(bare)) or ("#" if bare.strip() == "#" else "")


def choices(headings: Sequence[str]) -> dict[str, str]:
    """Each column's name for `Layout.choosing`, with its name for a reader."""
    found, keys = {}, [key(heading) for heading in headings]
    for position, (heading, spelt) in enumerate(zip(headings, keys, strict=True), 1):
        if not spelt:
            found[f"#{position}"] = f"Column {position}"
        elif keys.count(spelt) > 1:
            found[f"{heading}#{keys[:position].count(spelt)}"] = f"{heading} (column {position})"
        else:
            found[heading] = heading
    return found


def _spelt(chosen: str) -> str:
    numbered = _NUMBERED_HEADING.fullmatch(chosen.strip())
    return f"{key(numbered[1])}#{numbered[2]} | {key(chosen)}" if numbered else key(chosen)


def candidates(layout: Layout, headings: Sequence[str]) -> dict[str, list[int]]:
    """For each column that is present, the positions of the headings with the best claim to it."""
    positions: dict[str, list[int]] = {}
    for position, heading in enumerate(headings):
        positions.setdefault(spelt := key(heading), []).append(position)
        if layout.chosen:
            positions[f"{spelt}#{len(positions[spelt])}"] = [position]
    if layout.chosen:
        positions |= {f"#{position + 1}": [position] for position in range(len(headings))}
    found: dict[str, list[int]] = {}
    for column, spellings in layout.spellings.items():
        for equals in spellings.split("|"):
            if claims := [position for spelling in equals.split() for position in positions.get(spelling, ())]:
                found[column] = sorted(claims)
                break
    for spelling, claims in positions.items():
        if layout.has_rounds and (numbered := _ROUND.fullmatch(spelling)):
            found.setdefault(f"round{numbered[1]}", []).extend(claims)
    return found


def is_marked(layout: Layout, headings: Sequence[str]) -> bool:
    return not layout.marks or not set(layout.marks.split()).isdisjoint(map(key, headings[:100]))


def missing(layout: Layout, found: Mapping[str, object]) -> list[str]:
    lacking = dict.fromkeys(group[0] for group in layout.needs if not any(column in found for column in group))
    return [f"{name} headed {quoted(layout.chosen[name])}" if layout.chosen.get(name) else name for name in lacking]


def locate(layout: Layout, headings: Sequence[str], place: str) -> dict[str, int]:
    found = candidates(layout, headings)
    for column, claims in found.items():
        if len(claims) > 1 and layout.headings_can_be_chosen and len({key(headings[at]) for at in claims}) == 1:
            heading, numbers = headings[claims[0]].strip(), " and ".join(str(at + 1) for at in claims[:2])
            raise BadFile(
                f"{place}: the columns {numbers} are both headed {quoted(heading)}, and each could be the {column}.",
                cause="equal-headings",
                field=column,
                first=quoted(f"{heading}#1"),
                second=quoted(f"{heading}#2"),
            )
        if len(claims) > 1:
            both = " and ".join(quoted(headings[position]) for position in claims[:2])
            raise layout.misfit(f"{place}: the columns {both} could each be the {column}.")
    return {column: claims[0] for column, claims in found.items()}


def unread(layout: Layout, headings: Sequence[str], located: Mapping[str, int]) -> list[str]:
    """Headings that may be a misspelling of something that matters."""
    harmless = {"", *_NEVER_NEEDED.split(), *layout.ignored.split()}
    used = set(located.values())
    return [heading for at, heading in enumerate(headings) if at not in used and key(heading) not in harmless]


def unheaded_after_name(headings: Sequence[str], located: Mapping[str, int], rows: Sequence[list[str]]) -> int | None:
    """The number of a column that may hold given names, under one heading with the surnames."""
    after = located.get("name", len(headings)) + 1
    is_used = any(map(str.strip, headings[after:])) or any("".join(row[after : after + 1]).strip() for row in rows)
    is_gap = is_used and after < len(headings) and not headings[after].strip()
    return after + 1 if is_gap and after not in located.values() else None


def full_name(cells: Mapping[str, str]) -> str:
    """The name in one column, or joined from two as `Surname, Given`."""
    name, surname, given = cells.get("name", ""), cells.get("surname", ""), cells.get("given_name", "")
    if not (surname or given) or (name and surname and given):
        return name
    # Beside one of the two parts, a column called "name" is the other part, unless it holds both.
    if name and set(words(surname or given)) <= set(words(name)):
        return name
    return ", ".join(part for part in (surname or name, given or (name if surname else "")) if part)
