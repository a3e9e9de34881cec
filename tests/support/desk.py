"""An office with a chairman, an officer and two organisers, who act through the library as the desk does."""

import pytest
from sqlalchemy import select

from ledger import api
from ledger import office as offices


class Desk:
    def __init__(self, office):
        self.office, self.ledger = office, api.Ledger(office.db, lambda: office.now)
        self.chair = self.open("Chair", "chairman")
        self.clerk = self.open("Clerk", "officer")
        self.olive = self.open("Olive Invented", "organiser")
        self.oscar = self.open("Oscar Invented", "organiser")

    def open(self, name, role):
        receipt = self.ledger.write(lambda action: offices.open_account(action, name, role), by="Chair")
        return receipt.entries[0].event.account

    def do(self, account, decide, *arguments, **options):
        return self.ledger.write(lambda action: decide(action, *arguments, **options), signed_in=account)

    def refusal(self, account, decide, *arguments, **options):
        """The cause."""
        with pytest.raises(api.LedgerError) as refused:
            self.do(account, decide, *arguments, **options)
        return refused.value.cause

    def ask(self, query, *arguments, **options):
        with self.ledger.brief_reading() as view:
            return query(view, *arguments, **options)

    def may(self, account, act, code=None):
        return self.ask(lambda view: offices.may(view.state, account, act, code))

    def rows(self, table):
        with self.ledger.database.reading() as connection:
            return connection.execute(select(table).order_by(*table.primary_key)).all()
