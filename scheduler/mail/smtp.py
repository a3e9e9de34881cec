"""Talking to the mail server. Its own words can hold an address, so they are kept apart from what is logged."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from email.message import EmailMessage

from ledger.errors import LedgerError
from scheduler.settings import Mail

TIMEOUT_SECONDS = 30


class MailError(LedgerError):
    def __init__(self, text: str, answer: bytes | str = "") -> None:
        super().__init__(text)
        self.answer = ascii(answer.decode(errors="replace") if isinstance(answer, bytes) else answer)[1:-1]


class ServerFailed(MailError):
    """No message can go for now."""


class SenderRefused(ServerFailed):
    """The server has not seen the message."""


class MessageRefused(MailError):
    """Other messages can still go."""


@contextmanager
def connected(server: Mail) -> Iterator[smtplib.SMTP]:
    """Unless the settings say "none", nothing is sent before the server has shown a good certificate."""
    try:
        context = ssl.create_default_context(cafile=server.ca_file)
    except OSError:
        raise ServerFailed(f"{server.ca_file} is not a readable file of certificates. Check ca_file.") from None
    with _explained(server):
        if server.security == "tls":
            smtp: smtplib.SMTP = smtplib.SMTP_SSL(server.host, server.port, timeout=TIMEOUT_SECONDS, context=context)
        else:
            smtp = smtplib.SMTP(server.host, server.port, timeout=TIMEOUT_SECONDS)
    with closing(smtp):
        with _explained(server):
            if server.security == "starttls":
                smtp.starttls(context=context)
            if server.user and server.password:
                smtp.login(server.user, server.password.get_secret_value())
        yield smtp
        with suppress(OSError):
            smtp.quit()


def send(smtp: smtplib.SMTP, server: Mail, address: str, message: EmailMessage) -> None:
    with _explained(server):
        try:
            smtp.send_message(message, server.sender, [address])
        except smtplib.SMTPSenderRefused as error:
            text = f"The mail server refused the sender ({error.smtp_code}). Check sender, user and password in [mail]."
            raise SenderRefused(text, error.smtp_error) from None
        except smtplib.SMTPRecipientsRefused as error:
            [(code, answer)] = error.recipients.values()
            raise MessageRefused(f"The mail server refused an address ({code}).", answer) from None
        except smtplib.SMTPDataError as error:
            raise MessageRefused(f"The mail server refused a message ({error.smtp_code}).", error.smtp_error) from None
        except smtplib.SMTPNotSupportedError:
            raise MessageRefused("The mail server takes only addresses in ASCII.") from None


@contextmanager
def _explained(server: Mail) -> Iterator[None]:
    who = f"The mail server {server.host}, port {server.port},"
    try:
        yield
    except ssl.SSLCertVerificationError as error:
        advice = "Check host in [mail]. For a server with a certificate of its own making, set ca_file."
        reason = error.verify_message.rstrip(".")
        raise ServerFailed(f"{who} has a certificate that is not trusted: {reason}. {advice}") from None
    except smtplib.SMTPAuthenticationError as error:
        raise ServerFailed(f"{who} refused the user or the password ({error.smtp_code}).", error.smtp_error) from None
    except smtplib.SMTPNotSupportedError as error:
        raise ServerFailed(f"{who} says: {error} Check port, security and user in [mail].") from None
    except smtplib.SMTPResponseException as error:
        raise ServerFailed(f"{who} answered with the error {error.smtp_code}.", error.smtp_error) from None
    except (ssl.SSLError, smtplib.SMTPException):
        advice = 'If this lasts, check [mail]: port 587 usually needs security = "starttls", and 465 needs "tls".'
        raise ServerFailed(f"{who} broke off or did not answer as expected. {advice}") from None
    except UnicodeError:
        raise ServerFailed("In [mail], the host must be a valid name, and the user and password in ASCII.") from None
    except OSError as error:
        raise ServerFailed(f"{who} cannot be reached: {error.strerror or error}.") from None
