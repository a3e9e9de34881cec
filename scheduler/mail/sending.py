"""The service's job for mail: make the notices that are due, and send what waits."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache, partial

from ledger import notices
from ledger.common.text import counted
from ledger.errors import LedgerError, Refusal
from ledger.notices import Letter
from ledger.office import BaseLedger
from scheduler.logs import log
from scheduler.mail.composing import compose
from scheduler.mail.smtp import MailError, MessageRefused, SenderRefused, ServerFailed, connected, send
from scheduler.settings import Mail, Settings, require_mail_password

MAIL_SERVER, BULLETIN = "mail server", "bulletin"  # the causes of alerts
# A server that is back within this time is worth no alert.
PATIENCE = timedelta(minutes=15)


def prepare_mail(ledger: BaseLedger, settings: Settings) -> None:
    """Call it at the start, before a list can be published. Only what happens after the first call is mailed."""
    notices.set_up_mail(ledger, settings.mail is not None, settings.witnesses)


def send_mail(
    ledger: BaseLedger, settings: Settings, stopping: Callable[[], bool] = lambda: False, clock_has_jumped: bool = False
) -> None:
    """Call it every minute. A mail server that fails raises nothing here: its mail waits, and it has its own alert."""
    if settings.mail:
        _send_unstored_alerts(ledger, settings, settings.mail)
    try:
        prepare_mail(ledger, settings)
        notices.collect_entries(ledger)
        # By a wrong clock, reminders would be false and every notice could look old.
        if not clock_has_jumped:
            notices.collect_daily(ledger)
    finally:
        # What is queued goes in any case, since it may be the alert about this very failure.
        if settings.mail:
            _send_queue(ledger, settings, settings.mail, stopping)
        else:
            notices.note_cleared(ledger, MAIL_SERVER)


def send_test(settings: Settings, address: str, now: datetime) -> None:
    text = "This is a test. The rating service can send mail, and its links begin with this address:"
    send_at_once(settings, Letter("test", address, address, now, "A test of the rating service's mail", text, "/"))


def send_at_once(settings: Settings, letter: Letter) -> None:
    """For a command, past the queue. A failure is raised with the server's own words."""
    if not (server := settings.mail):
        raise Refusal("The settings have no [mail] table, so messages show only on the desk. Add one to send mail.")
    require_mail_password(settings)
    try:
        send_one(settings, server, letter)
    except MailError as error:
        raise Refusal(f"{error} It answered: {error.answer}" if error.answer else error) from None


def send_one(settings: Settings, server: Mail, letter: Letter) -> None:
    with connected(server) as smtp:
        send(smtp, server, letter.address, compose(settings, server, letter))


def _send_unstored_alerts(ledger: BaseLedger, settings: Settings, server: Mail) -> None:
    """The queue needs a database that can be written, and these alerts may say that there is none."""
    for letter, mailed in notices.unstored_alerts(ledger):
        try:
            send_one(settings, server, letter)
            mailed.add(letter.recipient)
        except MessageRefused as error:
            log.warning("%s", error)
        except ServerFailed as error:
            log.warning("%s", error)
            return


def _send_queue(ledger: BaseLedger, settings: Settings, server: Mail, stopping: Callable[[], bool]) -> None:
    if not (since := notices.waiting_since(ledger)):
        return
    try:
        _send_letters(ledger, settings, server, stopping)
    except ServerFailed as error:
        log.warning("%s Mail waits.", error)
        if ledger.clock() - since >= PATIENCE:
            notices.note_fault(ledger, MAIL_SERVER, f"{error} Mail waits, and none is lost.")
    else:
        notices.note_cleared(ledger, MAIL_SERVER)


def _send_letters(ledger: BaseLedger, settings: Settings, server: Mail, stopping: Callable[[], bool]) -> None:
    """A letter at which the server breaks off waits for its next try, so that it cannot hold up the others."""
    bulletin_of, sent = cache(partial(notices.bulletin_of, ledger, key=settings.signing_key)), 0
    with connected(server) as smtp:
        while not stopping() and (letter := notices.take_next(ledger)):
            try:
                bulletin = bulletin_of(letter.publication) if letter.publication else None
                send(smtp, server, letter.address, compose(settings, server, letter, bulletin))
            except SenderRefused:
                notices.give_back(ledger, letter)
                raise
            except ServerFailed:
                raise
            except MessageRefused as error:
                log.warning("%s", error)
                notices.note_refused(ledger, letter)
            except LedgerError as error:
                notices.note_fault(ledger, BULLETIN, f"A bulletin could not be written, so its mail waits. {error}")
            else:
                notices.note_sent(ledger, letter)
                sent += 1
                if bulletin:
                    notices.note_cleared(ledger, BULLETIN)
    if sent:
        log.info("Mailed %s.", counted(sent, "message"))
