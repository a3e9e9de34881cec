"""Mail with a secret link, which no table holds."""

from datetime import timedelta

from ledger import accounts, notices
from tests.support.mail import body

INVITE = "account", "invite", "Olive@example.org", "--name", "Olive Invented", "--role", "organiser"


def test_an_invitation_at_the_terminal_is_mailed_or_says_that_it_was_not(mailing, server):
    mailing.run(*INVITE, "--dry-run")
    link = mailing.run(*INVITE).stdout.split()[-1]
    [message] = server.new()
    assert message.envelope == ["olive@example.org"] and f"\n{link}\n" in body(message)
    server.stop()
    done = mailing.run(*INVITE)
    assert "/desk/invitation/" in done.stdout and "pass it on yourself" in done.stderr


def test_a_link_waits_for_the_server_for_an_hour(mailing, server):
    jobs = mailing.started().jobs
    server.stop()
    for address in ("old@example.org", "new@example.org"):
        jobs.links.post(notices.reset_letter(accounts.Reset(mailing.now), address))
        jobs.mail()
        mailing.now += timedelta(minutes=30)
    server.start()
    jobs.mail()
    jobs.mail()
    assert server.heard() == [("new", "A new password for the rating desk")]
