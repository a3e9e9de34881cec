"""Sending the library's queue of notices through an SMTP server."""

from scheduler.mail.sending import prepare_mail, send_mail, send_test

__all__ = ["prepare_mail", "send_mail", "send_test"]
