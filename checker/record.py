"""What the entries so far say, before anything is rated."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from checker import accounts
from checker.accounts import Account
from checker.entries import Counts, Entry, day, everything, rows, undated
from checker.rulebook import POOLS, Book
from checker.tournaments import STEPS, Tournament

# Where a day begins first, and where last.
EARLIEST_ZONE, LATEST_ZONE = timezone(timedelta(hours=14)), timezone(timedelta(hours=-12))


@dataclass
class Pool:
    openings: dict[date, list[list[Entry]]] = field(default_factory=dict)  # each version of a list, in its pieces
    publications: list[Entry] = field(default_factory=list)
    holds: dict[date, Entry] = field(default_factory=dict)  # a list's last hold or release
    assignments: list[Entry] = field(default_factory=list)

    def published(self) -> dict[date, Entry]:
        """The last revision of each computed list."""
        return {day(entry.body["date"]): entry for entry in self.publications}

    def latest(self) -> date | None:
        return max([*self.openings, *self.published()], default=None)

    def cutoff(self, list_date: date) -> date:
        """The list's date or, after a hold, the day after the release."""
        hold = self.holds.get(list_date)
        return max(list_date, hold.on + timedelta(1)) if hold and hold.type == "list.released" else list_date

    def counted(self, through: date) -> Counts:
        """An entry counts if it is dated before a list's cutoff. What one list has counted, later ones count too."""
        lists = [entry for entry in reversed(self.publications) if day(entry.body["date"]) <= through]
        cutoffs = [(entry.seq, day(entry.body["cutoff"])) for entry in lists]
        return lambda entry: entry.on == date.min or any(entry.seq < seq and entry.on < end for seq, end in cutoffs)

    def assigned(self, list_date: date, counts: Counts) -> dict[int, tuple[int, int | None]]:
        """By player, the rating and the number of games that hold from a list."""
        given = {
            player: (rating, games)
            for entry in self.assignments
            if day(entry.body["date"]) == list_date and counts(entry)
            for player, rating, games in rows(entry.body["rows"], "id", "rating", "total_games")
        }
        return {player: figures for player, figures in given.items() if figures[0] is not None}

    def floors(self, list_date: date, counts: Counts) -> dict[int, int]:
        """By player, the floor that staff have set from a list. 0 ends the one before."""
        return {
            player: floor
            for entry in self.assignments
            if day(entry.body["date"]) == list_date and counts(entry) and entry.body.get("floors")
            for player, floor in rows(entry.body["floors"], "id", "floor")
        }


@dataclass
class Record:
    ledger_id: str = ""
    zone: str = "UTC"
    officers: dict[str, str] = field(default_factory=dict)  # the role, by the name in lower case
    accounts: dict[str, Account] = field(default_factory=dict)  # by id
    scheduler_enabled: bool = False
    adoptions: list[tuple[Entry, Book]] = field(default_factory=list)
    birth_years: dict[int, int | None] = field(default_factory=dict)  # of everyone in the register
    acknowledgements: list[Entry] = field(default_factory=list)
    merges: list[Entry] = field(default_factory=list)
    tournaments: dict[str, Tournament] = field(default_factory=dict)  # by the code in capitals
    dismissed: set[str] = field(default_factory=set)  # the codes, in capitals, that ever had an appeal dismissed
    norms: dict[int, int] = field(default_factory=dict)  # the player, by the event that put it on record
    complaints: dict[int, Entry] = field(default_factory=dict)  # the last entry of each
    waiver_requests: dict[str, str] = field(default_factory=dict)  # "requested" or "refused", by the code in capitals
    arrivals: dict[str, Entry] = field(default_factory=dict)  # of the reports that wait on the desk, by upload
    pools: dict[str, Pool] = field(default_factory=lambda: {name: Pool() for name in POOLS})

    def add(self, entry: Entry) -> None:
        body = entry.body
        accounts.add(self.accounts, entry)
        match entry.type.split("."):
            case "ledger", "opened":
                self.ledger_id, self.zone = body["ledger_id"], body["timezone"]
            case "rules", "adopted":
                self.adoptions.append((entry if body["retroactive"] else undated(entry), Book(body["book"])))
            case "officer", "appointed":
                self.officers[body["name"].casefold()] = body["role"]
            case "officer", "dismissed":
                self.officers.pop(body["name"].casefold(), None)
            case "fault", "acknowledged":
                self.acknowledgements.append(entry)
            case "scheduler", state:
                self.scheduler_enabled = state == "enabled"
            case "players", "registered" | "amended":
                self.birth_years.update(rows(body["players"], "id", "birth_year"))
            case "player", "merged" | "unmerged":
                self.merges.append(entry)
            case "tournament", "registered":
                self.tournaments[body["code"].upper()] = Tournament([entry])
            case _ if entry.type in STEPS:
                self.tournament(body["code"]).story.append(entry)
                if entry.type == "appeal.dismissed":
                    self.dismissed.add(body["code"].upper())
            case "norm", "revoked":
                self.norms.pop(body["event"], None)
            case "norm", _:
                self.norms[entry.seq] = body["player"]
            case "complaint", _:
                self.complaints[body["number"]] = entry
            case "waiver", state:
                self.waiver_requests[body["proposed_code"].upper()] = state
            case "report", "received":
                self.arrivals[body["upload"]] = entry
            case "report", _:
                self.arrivals.pop(body["upload"], None)
            case "list" | "ratings", _:
                self._add_to_pool(entry, self.pools[body["pool"]], day(body["date"]))

    def _add_to_pool(self, entry: Entry, pool: Pool, list_date: date) -> None:
        match entry.type:
            case "list.imported":
                versions = pool.openings.setdefault(list_date, [])
                if entry.body["piece"] == 1:
                    versions.append([])
                versions[-1].append(entry if pool.publications and len(versions) > 1 else undated(entry))
            case "list.withdrawn":
                del pool.openings[list_date]
            case "list.held" | "list.released":
                pool.holds[list_date] = entry
            case "ratings.assigned":
                pool.assignments.append(entry if list_date in pool.published() else undated(entry))
            case "list.annulled":
                self._annul(pool, list_date)
            case "list.published":
                pool.publications.append(entry)
                for report in entry.body["reports"]:
                    self.tournament(report["code"]).rated.add(report["part"])

    def _annul(self, pool: Pool, first: date) -> None:
        while pool.publications and day(pool.publications[-1].body["date"]) >= first:
            for report in pool.publications.pop().body["reports"]:
                self.tournament(report["code"]).rated.discard(report["part"])
        pool.holds = {when: hold for when, hold in pool.holds.items() if when < first}

    def tournament(self, code: str) -> Tournament:
        return self.tournaments[code.upper()]

    def congress_of(self, code: str) -> Tournament | None:
        """None unless the tournament is a section."""
        congress = self.tournament(code).story[0].body["registration"].get("congress")
        return self.tournament(congress) if congress else None

    def day_recorded(self, entry: Entry, otherwise: tzinfo = EARLIEST_ZONE) -> date:
        """In the ledger's time zone. Where Python knows no zones, as on Windows, the author gets the benefit."""
        try:
            zone: tzinfo = ZoneInfo(entry.body["timezone"] if entry.type == "ledger.opened" else self.zone)
        except ZoneInfoNotFoundError:
            zone = otherwise
        return datetime.fromisoformat(entry.recorded_at).astimezone(zone).date()

    def book(self, counts: Counts = everything) -> Book:
        return [book for entry, book in self.adoptions if counts(entry)][-1]

    def next_list(self, pool: str) -> date | None:
        latest = self.pools[pool].latest()
        return self.book().list_after(pool, latest) if latest else None

    def survivors(self, counts: Counts = everything) -> dict[int, int]:
        """Whom each merged id stands for. The nearer an id is to its survivor, the earlier it comes."""
        into = {entry.body["duplicate"]: entry.body.get("into") for entry in filter(counts, self.merges)}
        chains = []
        for duplicate in into:
            chain = [duplicate]
            while (following := into.get(chain[-1])) and following not in chain:
                chain.append(following)
            if len(chain) > 1 and not following:  # a circle of merges joins nobody
                chains.append(chain)
        return {chain[0]: chain[-1] for chain in sorted(chains, key=lambda chain: (len(chain), chain[0]))}
