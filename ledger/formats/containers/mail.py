"""Saved mail (.eml): who sent it, what is attached, and the reply."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email import message_from_bytes
from email.errors import CloseBoundaryNotFoundDefect
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP, EmailPolicy
from email.utils import getaddresses
from typing import Any, cast

from ledger.common.printable import printable, printable_lines
from ledger.errors import BadFile
from ledger.formats import limits
from ledger.formats.files import Source, Upload, reading

_LONGEST_HEADER = 2_000
_LONGEST_HEAD = 200_000
_LONGEST_SUBJECT = 200
_LONGEST_LINE = 998  # as the standard allows; under a lower limit, the library would encode a long Message-ID
_BEFORE_THE_HEADERS = b"\xef\xbb\xbf\r\n"
_FIRST_LINE = re.compile(rb"From |[A-Za-z][-A-Za-z0-9_]{0,70}:")
_MAIL_HEADER = re.compile(rb"(?im)^(from|to|subject|date|message-id|mime-version|received|content-type):")
_SIGNATURE = re.compile(rb"(?m)^-- ?\r?$")
_ADDRESS = re.compile(r"(?!.*=\?)[\w!#$%&'*+/=?^`{|}~.-]{1,64}@[\w.-]{1,200}")
_MESSAGE_ID = re.compile(r"<(?![^>]*=\?)[!-;=?-~]{1,250}>")


@dataclass(frozen=True)
class Envelope:
    """What a reply needs. Each text is one line."""

    name: str = ""
    address: str | None = None
    subject: str = ""
    message_id: str | None = None
    references: tuple[str, ...] = ()  # the earlier messages of its thread


class _Tolerant(EmailPolicy):
    def header_fetch_parse(self, name: str, value: str) -> Any:
        """The library is slow on a very long header, and fails in many ways on a malformed one."""
        try:
            return super().header_fetch_parse(name, value[:_LONGEST_HEADER])
        except Exception:
            return super().header_fetch_parse(name, "")


def is_mail(data: bytes) -> bool:
    """A report may also begin with a line such as "Date: 3 May", so one header is not enough."""
    head = _headers(data)
    headers = {header.lower() for header in _MAIL_HEADER.findall(head)}
    return bool(_FIRST_LINE.match(head)) and len(headers) > 1 and not headers <= {b"from", b"to", b"date"}


def parse(data: bytes, filename: str) -> EmailMessage:
    limits.check(filename, data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n"), limits.MAX_MAIL_LINES, "lines")
    # Each part begins with such a line, and the last one ends with another.
    limits.check(filename, data.count(b"\n--") // 4, limits.MAX_ENCLOSURES, "files")
    try:
        return cast(EmailMessage, message_from_bytes(data.lstrip(_BEFORE_THE_HEADERS), policy=_Tolerant()))
    except RecursionError as error:
        raise too_deep(filename) from error


def too_deep(filename: str) -> BadFile:
    return BadFile(
        f"{filename} is over the limit of {limits.MAX_NESTING} mails or ZIP files inside one another. "
        "Send the reports themselves.",
    )


def envelope(message: EmailMessage) -> Envelope:
    senders = (sender for header in ("reply-to", "from") for sender in getaddresses([str(message.get(header, ""))]))
    name, address = next((sender for sender in senders if _ADDRESS.fullmatch(sender[1])), ("", None))
    own = _MESSAGE_ID.search(str(message.get("message-id", "")))
    earlier = _MESSAGE_ID.findall(f"{message.get('references', '')} {message.get('in-reply-to', '')}")
    subject = printable(message.get("subject", "")).strip()
    return Envelope(printable(name), address, subject, own[0] if own else None, tuple(dict.fromkeys(earlier)))


def envelope_of(source: Source) -> Envelope | None:
    """From the headers alone, for the reply to a mail that cannot be unpacked."""
    with suppress(BadFile), reading(source) as file:
        head = file.read(_LONGEST_HEAD)
        if is_mail(head):
            return envelope(parse(_headers(head), ""))
    return None


def contents(message: EmailMessage, filename: str) -> Iterator[Upload | EmailMessage]:
    """The attached files, and the mails that are forwarded as attachments. The mail's own text has no name."""
    waiting = [message]
    while waiting:
        part = waiting.pop()
        inside = cast(list[EmailMessage], part.get_payload()) if part.is_multipart() else None
        if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in part.defects):
            raise BadFile(f"{filename} is cut short. Save the mail again.")
        if inside is None:
            yield from _attachment(part)
        elif part.get_content_type() == "message/rfc822":
            yield _forwarded(part, inside[0], filename)
        else:
            waiting += reversed(inside)


def _headers(data: bytes) -> bytes:
    return re.split(rb"\r?\n\r?\n", data[:_LONGEST_HEAD].lstrip(_BEFORE_THE_HEADERS), maxsplit=1)[0]


def _attachment(part: EmailMessage) -> Iterator[Upload]:
    data, name = cast(bytes, part.get_payload(decode=True)), part.get_filename()
    if name or part.is_attachment() or part.get_content_type() == "text/csv":
        yield Upload(name or "attachment", data)
    elif part.get_content_type() == "text/plain":
        yield Upload("", _SIGNATURE.split(data, maxsplit=1)[0])
    elif part.get_content_maintype() == "application" and "signature" not in part.get_content_subtype():
        yield Upload("attachment", data)


def _forwarded(part: EmailMessage, inside: EmailMessage, filename: str) -> EmailMessage:
    """The standard forbids base64 for a forwarded mail, so the library leaves it encoded. Some programs use it."""
    if str(part.get("content-transfer-encoding", "")).lower() != "base64" or inside.keys():
        return inside
    inside["Content-Transfer-Encoding"] = "base64"
    return parse(cast(bytes, inside.get_payload(decode=True)), filename)


def reply_to(original: Envelope, text: str) -> bytes:
    """A draft that a mail program opens ready to send. The program adds the sender and the date."""
    is_ascii = (original.address or "").isascii()
    reply = EmailMessage(SMTP.clone(max_line_length=_LONGEST_LINE, utf8=not is_ascii))
    reply["X-Rating-Ledger"], reply["X-Unsent"] = "reply", "1"
    if original.address:
        username, _, domain = original.address.partition("@")
        reply["To"] = Address(_as_text(original.name), username, domain)
    subject = _as_text(original.subject) or "Your report"
    reply["Subject"] = subject if subject.lower().startswith("re:") else f"Re: {subject}"
    if original.message_id:
        reply["In-Reply-To"] = original.message_id
        reply["References"] = " ".join([*original.references[-2:], original.message_id])
    reply.set_content(printable_lines(text))
    return bytes(reply)


def _as_text(header: str) -> str:
    """The library decodes what begins with "=?" once more, and a line break in it would start a new header."""
    return header[:_LONGEST_SUBJECT].replace("=?", "= ?").strip()
