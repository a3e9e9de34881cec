"""What a series of accepted commands says, before anything is rated."""

from dataclasses import dataclass, field
from datetime import date


@dataclass
class Tournament:
    code: str
    start: date
    end: date
    system: str
    official: bool
    last_entry: date
    games: list | None = None
    guests: dict = field(default_factory=dict)
    barred_by: str | None = None  # who rejected or declined it
    appeal: str | None = None  # "open" or "dismissed"


class Facts:
    def __init__(self, commands):
        self.players, self.officers, self.tournaments = set(), {}, {}
        self.openings, self.aliases, self.assigned = {}, {}, {}
        for command in commands:
            if hasattr(command, "code"):
                self.note_tournament(command)
            else:
                self.note(command)

    def note(self, c):
        match c.kind:
            case "import" | "replace":
                self.players |= c.rows.keys()
                self.openings[c.date] = {id: row for id, row in c.rows.items() if row[0]}
            case "add":
                self.players.add(c.id)
            case "appoint":
                self.officers[c.name] = c.role
            case "merge":
                self.aliases[c.id] = c.into
            case "unmerge":
                self.aliases.pop(c.id, None)
            case "assign":
                self.assigned.setdefault(c.date, {})[c.id] = c.rating

    def note_tournament(self, c):
        if c.kind == "register":
            self.tournaments[c.code] = Tournament(c.code, c.start, c.end, c.system, c.official, c.on)
        t = self.tournaments[c.code]
        t.last_entry = c.on
        match c.kind:
            case "amend":
                t.start, t.end, t.system, t.official = c.start, c.end, c.system, c.official
            case "submit" | "correct":
                t.games, t.guests = c.games, c.guests
            case "withdraw":
                t.games, t.guests = None, {}
            case "reject" | "decline":
                t.barred_by, t.appeal = c.by, None
            case "reinstate" | "uphold":
                t.barred_by, t.appeal = None, None
            case "lodge":
                t.appeal = "open"
            case "dismiss":
                t.appeal = "dismissed"
            case "drop_appeal":
                t.appeal = None

    def person(self, id):
        return self.person(self.aliases[id]) if id in self.aliases else id

    def merged(self, figures):
        """By person. Where a duplicate and its survivor both have figures, the survivor's hold."""

        def distance(id):
            return 1 + distance(self.aliases[id]) if id in self.aliases else 0

        # Reading: between two duplicates of one survivor, the lower id's hold.
        return {self.person(id): figures[id] for id in sorted(figures, key=lambda id: (-distance(id), -id))}

    def people(self, games):
        return [self.person(id) for id in {id for game in games or [] for id in game[:2]}]
