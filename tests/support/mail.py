"""A real SMTP server on this machine, which a test can stop, and make refuse or hang."""

import socket
import ssl
from email import message_from_bytes, policy

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

USER, PASSWORD = "ratings", "an invented password"


class MailServer:
    """It asks for TLS and a password, unless `security` is "none". Its certificate is for `name`."""

    def __init__(self, folder, security="starttls", name="127.0.0.1"):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.security, self.ca_file, self._context = (
            security,
            folder / "ca.pem",
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER),
        )
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.ca_file)
        authority.issue_cert(name).configure_cert(self._context)
        self.received = []  # each message, with the envelope's recipients as `envelope`
        self.refuses, self.hangs_up_on = set(), set()
        self.on_message = lambda: None  # called when a message is taken, before the sender hears so
        self._controller, self._taken = None, 0

    @property
    def table(self):
        """Its table in the settings."""
        table = {"host": "127.0.0.1", "port": self.port, "security": self.security, "sender": "ratings@example.org"}
        signing_in = {"user": USER, "password": PASSWORD, "ca_file": str(self.ca_file)}
        return table if self.security == "none" else table | signing_in

    def start(self):
        options = {
            "starttls": {"tls_context": self._context, "require_starttls": True, "auth_required": True},
            "tls": {"ssl_context": self._context, "auth_require_tls": False},
            "none": {},
        }[self.security]
        self._controller = Controller(
            self, "127.0.0.1", self.port, authenticator=_signs_in, ready_timeout=60, **options
        )
        self._controller.start()
        return self

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    def new(self):
        """The messages since the last call."""
        found, self._taken = self.received[self._taken :], len(self.received)
        return found

    def heard(self):
        """The same, each as the part of its address before the @, and its subject."""
        return sorted((message.envelope[0].partition("@")[0], message["Subject"]) for message in self.new())

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.hangs_up_on:
            server.transport.abort()
        if address in self.refuses:
            return f"550 No mailbox {address}"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = message_from_bytes(envelope.content, policy=policy.default)
        message.envelope = envelope.rcpt_tos
        self.received.append(message)
        self.on_message()
        return "250 OK"


def _signs_in(server, session, envelope, mechanism, given):
    return AuthResult(success=given == (USER.encode(), PASSWORD.encode()), handled=False)


def body(message):
    return message.get_body().get_content().replace("\r\n", "\n")
