"""An organiser's event that ended yesterday, ten days before its list. All people are invented."""

from datetime import UTC, date, datetime

import pytest

from ledger import api, inbox, tournaments
from tests.support.desk import Desk

PLAYERS = {
    1: {"name": "Ash, Anna", "rating": 2000},
    2: {"name": "Birch, Ben", "rating": 2000},
    3: {"name": "Cedar, Cora", "rating": 1800},
    4: {"name": "Dogwood, Dan", "rating": 1800},
    5: {"name": "Elm, Eve", "rating": 1500, "birth_year": 1980},
    6: {"name": "Elm, Eve", "rating": 1600, "birth_year": 1990},
}


class Inbox(Desk):
    def __init__(self, office):
        office.open_with("2026-11-01", PLAYERS)
        self.office = office
        self.move_to("2026-11-02")
        super().__init__(office)
        for code in ("OPEN", "CUP"):
            self.register(code, date(2026, 12, 12), date(2026, 12, 13))
        self.move_to("2026-12-14")

    def move_to(self, day):
        self.office.now = datetime.fromisoformat(day).replace(hour=12, tzinfo=UTC)

    def register(self, code, start, end, **details):
        about = api.Registration(name=f"Event {code}", start=start, end=end, **details)
        self.do(self.olive, tournaments.register, code, about)

    def draft(self, games=((1, 2, 1), (3, 4, 0.5)), code="OPEN", account=None, **answers):
        file = api.Upload("games.csv", self.office.games(games).read_bytes())
        return inbox.start_draft(self.ledger, account or self.olive, code, [file], inbox.Answers(**answers))

    def sent(self, *games, **options):
        draft = self.draft(*games, **options)
        return inbox.send(self.ledger, draft.account, draft.id).report

    def seen_by(self, account, report):
        return self.ask(inbox.upload, account, report.id)

    def concerns(self, report):
        return [concern.kind for concern in self.seen_by(self.clerk, report).findings.concerns]

    def cause(self, function, *arguments):
        with pytest.raises(api.LedgerError) as refused:
            function(self.ledger, *arguments)
        return refused.value.cause

    def verifies(self):
        return self.office.read("audit", "verify")["problems"] == []


@pytest.fixture
def desk(office):
    return Inbox(office)
