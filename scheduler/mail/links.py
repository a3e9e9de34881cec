"""Mailing invitations and links for a new password. No table may hold a link, so these letters wait in memory."""

import threading
from datetime import timedelta

from ledger.accounts import RESET_MINUTES
from ledger.notices import Letter
from ledger.office import Clock
from scheduler.logs import log
from scheduler.mail.sending import send_one
from scheduler.mail.smtp import MailError
from scheduler.settings import Mail, Settings

TRIED_FOR = timedelta(minutes=RESET_MINUTES)


class LinkMail:
    def __init__(self, settings: Settings, server: Mail, clock: Clock) -> None:
        self._settings, self._server, self._clock = settings, server, clock
        self._waiting: dict[str, Letter] = {}  # by address, because a new link replaces the one before
        self._sending = threading.Lock()

    def post(self, letter: Letter) -> None:
        """It returns at once, so no page waits for the mail server or tells by its time that a letter went."""
        self._waiting[letter.address] = letter
        threading.Thread(target=self.send_waiting, daemon=True).start()

    def send_waiting(self) -> None:
        with self._sending:
            for address in list(self._waiting):
                letter = self._waiting.pop(address)
                if self._clock() >= letter.made + TRIED_FOR:
                    log.warning("A message with a link could not be mailed in time, and was dropped.")
                    continue
                try:
                    send_one(self._settings, self._server, letter)
                    log.info("Mailed a link.")
                except MailError as error:
                    log.warning("%s A message with a link waits.", error)
                    self._waiting.setdefault(address, letter)
