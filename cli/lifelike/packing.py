"""Invented reports in the forms in which organisers send them."""

from collections.abc import Mapping
from email.message import EmailMessage
from hashlib import sha256
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ledger.formats import Entrant, Game, ReportFile

RESULTS = {"1": "1-0", "=": "1/2-1/2", "0": "0-1", "+": "+-"}
_LOGO = b"GIF89a\x01\0\x01\0\0\0\0;"


def mailed(sender: str, subject: str, files: Mapping[str, bytes]) -> bytes:
    """With a logo in its signature."""
    mail = EmailMessage()
    mail["From"] = f"{sender} <{sender.lower().replace(' ', '.')}@example.org>"
    mail["To"], mail["Subject"] = "ratings@example.org", subject
    mail["Message-ID"] = f"<{sha256(repr((subject, files)).encode()).hexdigest()[:16]}@example.org>"
    mail.set_content(f"The results are attached.\n\n{sender}\n")
    for name, data in files.items():
        mail.add_attachment(data, "application", "octet-stream", filename=name)
    mail.add_attachment(_LOGO, "image", "gif", filename="logo.gif", disposition="inline")
    return bytes(mail)


def zipped(files: Mapping[str, bytes]) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return packed.getvalue()


def rounds_as_pgn(report: ReportFile) -> dict[str, bytes]:
    """A file for each round, with no moves."""
    rounds: dict[str, bytes] = {}
    for game in report.games:
        name = f"round{game.round}.pgn"
        rounds[name] = rounds.get(name, b"") + _as_pgn(report, game).encode()
    return rounds


def _as_pgn(report: ReportFile, game: Game) -> str:
    tags = {"Event": report.name, "Date": f"{game.day or report.start:%Y.%m.%d}", "Round": game.round}
    tags |= _player("White", report.entrants[game.white]) | _player("Black", report.entrants[game.black])
    tags["Result"] = RESULTS[game.result]
    return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + "\n*\n\n"


def _player(side: str, entrant: Entrant) -> dict[str, str | int | None]:
    return {side: entrant.name, f"{side}FideId": entrant.id or 0}
