"""A letter as a message in plain text."""

from email import policy
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime
from hashlib import sha256

from ledger.notices import Attachment, Letter
from scheduler.settings import Mail, Settings

# The subject is encoded here, and must not be read and folded again.
_POLICY = policy.SMTP.clone(refold_source="none", cte_type="7bit")
KEEP_THE_BULLETIN = (
    "The bulletin is attached. Please keep this message. With it, anyone can check later that the list and the "
    "history before it were not changed."
)


def compose(settings: Settings, server: Mail, letter: Letter, bulletin: Attachment | None = None) -> EmailMessage:
    message = EmailMessage(_POLICY)
    message["From"] = _address(server.sender, settings.name)
    message["To"] = _address(letter.address)
    # Left to itself, the library would decode an event's name that looks like an encoded word, line breaks and all.
    message.set_raw("Subject", Header(letter.subject, "utf-8", header_name="Subject").encode())
    message["Date"] = format_datetime(letter.made)
    message["Message-ID"] = _message_id(letter, server.sender)
    message["Auto-Submitted"] = "auto-generated"
    paragraphs = [letter.text, KEEP_THE_BULLETIN if bulletin else "", settings.address + letter.link, _ending(settings)]
    message.set_content("\n\n".join(filter(None, paragraphs)))
    if bulletin:
        # As bytes, so that no mail program changes its line ends.
        message.add_attachment(bulletin.data, "text", "plain", filename=bulletin.name, params={"charset": "utf-8"})
    return message


def _address(address: str, name: str = "") -> Address:
    user, _, domain = address.rpartition("@")
    return Address(name, user, domain)


def _message_id(letter: Letter, sender: str) -> str:
    """The same at each try, so that a mail program can drop a second copy."""
    unique = sha256(f"{letter.key} {letter.recipient} {letter.made}".encode()).hexdigest()[:32]
    return f"<{unique}@{sender.rpartition('@')[2]}>"


def _ending(settings: Settings) -> str:
    contact = f" Questions: {settings.contact}" if settings.contact else ""
    return f"-- \n{settings.name}\nThis message was sent automatically.{contact}"
