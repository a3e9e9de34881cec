"""What organisers do on the desk, and what officers do with what they send. The checker judges every entry."""

from contextlib import closing, suppress
from datetime import timedelta

from ledger import api, disputes, inbox, notices, office, reports, tournaments
from tests.simulation.agreement import agree
from tests.simulation.cards import card, season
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

    def members(self):
        found = sorted({self.simulation.staff.person(id) for id in RATED})
        return self.rng.sample(found, len(found))

    def send(self, account, code, answers=None, path=None):
        players = self.members()
        rows = [(1, *players[:2], self.rng.choice(PLAYED)), (1, *players[2:4], self.rng.choice(PLAYED))]
        path = path or self.simulation.office.table("round,white,black,result", rows)
        draft = self.call(inbox.start_draft, account, code, [api.Upload("games.csv", path.read_bytes())], answers)
        return draft and self.call(inbox.send, account, draft.id)

    def settle(self, chair, sent):
        """In any order. Most are accepted, and some are sent back."""
        for done in self.rng.sample(sent, len(sent)):
            if done and (self.rng.random() < 0.2 or not self.call(inbox.accept, chair, done.report.id)):
                self.call(inbox.send_back, chair, done.report.id, "Simulated")


def with_a_chairman(simulation):
    yield from [] if simulation.record.officers else [Command(["officer", "appoint", "Ada", "--role", "chairman"])]


def event(code, start, days=0, **details):
    return api.Registration(name=f"Open {code}", start=start, end=start + timedelta(days), **details)


def on_the_desk(simulation):
    """Two organisers send reports, which are accepted days later, sent back or trusted. Lists come out meanwhile."""
    desk, staff, rng = Desk(simulation), simulation.staff, simulation.rng
    yield from with_a_chairman(simulation)
    with closing(desk.ledger.database):
        chair, owner, other = desk.chairman(), desk.open("Olive", "organiser"), desk.open("Oscar", "organiser")
        start, codes = staff.today + timedelta(35), [f"D{simulation.head}-{letter}" for letter in "ABC"]
        for code in codes:
            desk.do(owner, tournaments.register, code, event(code, start))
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


def congress_on_the_desk(simulation):
    """An organiser's congress, one of whose sections is given to another. Their steps come in any order."""
    desk, staff, rng = Desk(simulation), simulation.staff, simulation.rng
    yield from with_a_chairman(simulation)
    with closing(desk.ledger.database):
        chair, owner, helper = desk.chairman(), desk.open("Olive", "organiser"), desk.open("Oscar", "organiser")
        start, code, names = staff.today + timedelta(35), f"S{simulation.head}", ["A", "B", "C"]
        desk.do(owner, tournaments.register, code, event(code, start))
        agree("A section of another's congress", desk.do(helper, tournaments.add_section, code, "Z"), None)
        for name in names:
            desk.do(owner, tournaments.add_section, code, name)
        desk.do(chair, office.give_event, helper, f"{code}-A")
        agree("Another's section", desk.do(helper, tournaments.cancel, f"{code}-B"), None)
        yield from wait_until(simulation, start)
        for _ in range(2):
            sent = [desk.send(owner, code, inbox.Answers(section=rng.choice(names))), desk.send(helper, f"{code}-A")]
            for _ in range(5):
                organiser, part = rng.choice([owner, owner, helper]), rng.choice([code, f"{code}-A", f"{code}-C"])
                steps = [
                    (organiser, tournaments.amend, part, {"system": rng.choice(["swiss", "team"])}),
                    (organiser, tournaments.amend, part, {"place": "Invented"}),
                    (organiser, tournaments.cancel, f"{code}-C"),
                    (organiser, rng.choice([disputes.lodge_appeal, disputes.withdraw_appeal]), part, "Simulated"),
                    (chair, rng.choice([tournaments.decline, tournaments.reinstate]), part, "Simulated"),
                    (chair, disputes.decide_appeal, part, rng.random() < 0.5, "Simulated"),
                ]
                desk.do(*rng.choice(steps))
            yield from wait_until(simulation, staff.today + timedelta(rng.randint(0, 20)))
            desk.settle(chair, sent)


def league_on_the_desk(simulation):
    """A league asks for a waiver. Two captains send its cards, and now and then the same match."""
    desk, staff, rng = Desk(simulation), simulation.staff, simulation.rng
    yield from with_a_chairman(simulation)
    with closing(desk.ledger.database):
        chair, captains = desk.chairman(), [desk.open(name, "organiser") for name in ("Olive", "Oscar")]
        code = f"D{simulation.head}"
        league = event(code, staff.today, 45, system="team")
        if desk.do(captains[0], reports.ask_for_waiver, code, league, "Simulated"):
            agree("An organiser's own waiver", desk.do(captains[0], reports.grant, code, "Simulated"), None)
            desk.do(chair, reports.grant, code, "Simulated")
        else:  # The rules ask for no notice.
            desk.do(captains[0], tournaments.register, code, league)
        desk.do(chair, office.give_event, captains[1], code)
        desk.do(chair, office.trust_organiser, captains[1])
        matches = season(rng, desk.members()[:8], league.start, league.end)
        for together in (matches[:3], matches[-3:]):
            yield from wait_until(simulation, max(match.day for match in together))
            cards = [card(simulation.office, [match], {}, rng.random() < 0.5) for match in [*together, together[0]]]
            desk.settle(chair, [desk.send(rng.choice(captains), code, path=path) for path in cards])
        desk.do(chair, office.take_event, captains[1], code)
        agree("A league that was taken away", desk.send(captains[1], code, path=cards[0]), None)


def check_notices(simulation):
    """Whatever the log holds, its notices can be made. Each sender has a receipt for each report."""
    with api.Ledger(simulation.office.db, lambda: simulation.office.now) as ledger:
        notices.collect_entries(ledger)
        with ledger.brief_reading() as view:
            senders = [one.account for one in view.state.arrivals.all() if office.role_of(view.state, one.account)]
            for account in set(senders):
                receipts = [one for one in notices.notices_for(view, account) if one.subject.startswith("Received")]
                agree("The number of receipts", len(receipts), senders.count(account))
        notices.collect_daily(ledger)


def keep_every_notice(simulation):
    with api.Ledger(simulation.office.db, lambda: simulation.office.now) as ledger:
        notices.set_up_mail(ledger, by_mail=True)
