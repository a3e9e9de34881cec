from ledger import api, inbox
from scheduler.clock import Watch


def test_a_draft_goes_after_two_weeks_but_not_by_a_wrong_clock(federation):
    def is_kept():
        return b"An invented draft" in (federation.folder / "ledger.db").read_bytes()

    jobs = federation.started().jobs
    with jobs.ledger.brief_reading() as view:
        [chairman] = view.state.accounts.all()
    inbox.start_draft(jobs.ledger, chairman.id, "OPEN", [api.Upload("draft.csv", b"An invented draft")])
    jobs.rounds.watch = Watch(federation.now, lambda: 0)
    federation.work("2030-01-01T00:00")
    jobs.rounds.watch = None
    federation.work("2026-12-04T12:00")
    assert is_kept()
    federation.work("2026-12-05T12:00")
    assert not is_kept()
