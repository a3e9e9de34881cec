"""What organisers do on the desk, and what officers do with what they send. The checker judges every entry."""

from contextlib import closing, suppress
from datetime import timedelta

from ledger import api, disputes, inbox, office, tournaments
from tests.simulation.agreement import agree
from tests.simulation.episodes import wait_until
from tests.simulation.games import PLAYED
from tests.simulation.staff import RATED, Command


class Desk:
    def __init__(self, simulation):
        self.simulation, self.record, self.rng = simulation, simulation.record, simulation.rng
        self.ledger = api.Ledger(simulation.office.db, lambda: simulation.office.now)

    def call(self, function, *arguments):
        """None if it is refused. What it wrote goes to the checker either way."""
        try:
            with suppress(api.Refusal, api.BadFile):
                return function(self.ledger, *arguments)
        finally:
            self.simulation.typed.append(f"on the desk: {function.__name__} {arguments[1:]}")
            self.simulation.read_log()

    def do(self, account, decide, *arguments):
        def write(ledger, account, *arguments):
            return ledger.write(lambda action: decide(action, *arguments), signed_in=account)

        return self.call(write, account, *arguments)

    def open(self, name, role):
        by = self.simulation.staff.chairman()
        receipt = self.ledger.write(lambda action: office.open_account(action, name, role), by=by)
        self.simulation.read_log()
        return receipt.entries[0].event.account

    def chairman(self):
        name = self.simulation.staff.chairman()
        own = (id for id, one in self.record.accounts.items() if one.officer == name.casefold() and not one.disabled)
        return next(own, None) or self.open(name, "chairman")

    def send(self, account, code, answers=None):
        staff = self.simulation.staff
        players = self.rng.sample(sorted({staff.person(id) for id in RATED}), 4)
        rows = [(1, *players[:2], self.rng.choice(PLAYED)), (1, *players[2:], self.rng.choice(PLAYED))]
        file = api.Upload("games.csv", staff.office.table("round,white,black,result", rows).read_bytes())
        draft = self.call(inbox.start_draft, account, code, [file], answers)
        return draft and self.call(inbox.send, account, draft.id)


def on_the_desk(simulation):
    """Two organisers send reports, which are accepted days later, sent back or trusted. Lists come out meanwhile."""
    desk, staff, rng = Desk(simulation), simulation.staff, simulation.rng
    yield from [] if simulation.record.officers else [Command(["officer", "appoint", "Ada", "--role", "chairman"])]
    with closing(desk.ledger.database):
        chair, owner, other = desk.chairman(), desk.open("Olive", "organiser"), desk.open("Oscar", "organiser")
        start, codes = staff.today + timedelta(35), [f"D{simulation.head}-{letter}" for letter in "ABC"]
        for code in codes:
            desk.do(owner, tournaments.register, code, api.Registration(name=f"Open {code}", start=start, end=start))
        agree("Another's event", desk.do(other, tournaments.cancel, codes[0]), None)
        agree("An officer's act", desk.do(owner, tournaments.reject, codes[0], "Simulated"), None)
        desk.do(chair, office.give_event, other, codes[1])
        desk.do(chair, office.trust_organiser, other)
        desk.do(chair, tournaments.reject, codes[2], "Simulated")
        desk.do(owner, disputes.lodge_appeal, codes[2], "Simulated")
        yield from wait_until(simulation, start + timedelta(rng.randint(0, 20)))
        sent = [desk.send(owner, codes[0]), desk.send(other, codes[1]), desk.send(owner, codes[2])]
        yield from wait_until(simulation, staff.today + timedelta(rng.randint(0, 40)))
        if sent[0] and desk.call(inbox.accept, chair, sent[0].report.id):
            filed = simulation.record.tournament(codes[0]).stage().parts[1]
            agree("The date of an accepted report", filed.on, sent[0].report.day)
        if sent[2]:
            desk.call(inbox.send_back, chair, sent[2].report.id, "Simulated")
        if mended := desk.send(owner, codes[0], inbox.Answers(correction="Simulated", confirmed=("removals",))):
            desk.call(inbox.accept, chair, mended.report.id)
        for decide in (office.disable_account, office.reopen_account, office.erase_account):
            desk.do(chair, decide, rng.choice([owner, other]))
