"""Sending the library's queue of notices through an SMTP server."""

from scheduler.mail.links import LinkMail
from scheduler.mail.sending import prepare_mail, send_at_once, send_mail, send_test

__all__ = ["LinkMail", "prepare_mail", "send_at_once", "send_mail", "send_test"]
