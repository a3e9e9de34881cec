"""How anyone can check the lists, and the files for it."""

import datetime
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from ledger import audit
from ledger.audit import checker_archive, public_history
from ledger.errors import NotFound
from ledger.lists import find_list
from ledger.projections import Publication
from ledger.publication import CHECKER, HISTORY, bulletin, bulletin_file, bulletin_name, digests_file, file_name
from ledger.rules import Pool
from web.public.pages.lists import Download, public_list
from web.public.parameters import ListDate, Revision
from web.public.reader import Visit

TEXT = "text/plain; charset=utf-8"


@dataclass(frozen=True)
class Announced:
    date: datetime.date
    pool: Pool
    revision: int
    digest: str


@dataclass(frozen=True)
class VerifyPage:
    public_key: str | None  # in PEM form; None if the site's bulletins are not signed
    bulletins: list[Announced]  # the latest first
    latest_file: str | None  # the name of the CSV file of the first of those lists


def _key(request: Request) -> Path | None:
    key: Path | None = request.app.state.signing_key
    return key


Key = Annotated[Path | None, Depends(_key)]


def verify(visit: Visit, key: Key) -> VerifyPage:
    """The public key, and the digest of every list that has a bulletin."""
    announced = [Announced(p.date, p.pool, p.revision, p.digest) for p in reversed(_computed(visit))]
    latest_file = next((file_name(a.pool, a.date, "csv", revision=a.revision) for a in announced), None)
    return VerifyPage(_public_key(key).decode() if key else None, announced, latest_file)


def history(visit: Visit) -> Download:
    """The games, rules and corrections that every list is worked out from, as JSON Lines."""
    return Download(HISTORY, "application/x-ndjson", public_history(visit.database))


def checker(visit: Visit) -> Download:
    """A program that works every list out again from the history. It needs only Python."""
    return Download(CHECKER, "application/zip", checker_archive())


def public_key(visit: Visit, key: Key) -> Download:
    """The key that signs the bulletins."""
    if not key:
        raise NotFound("This site's bulletins are not signed, so it has no public key.")
    return Download("public-key.pub", TEXT, _public_key(key))


def digests(visit: Visit, key: Key) -> Download:
    """Of every bulletin, the lines that can be checked: its digest, checkpoint, earlier lists and signatures."""
    computed = _computed(visit)
    if not computed:
        raise NotFound("No list has been worked out yet, so there is no bulletin.")
    return Download("bulletins.txt", TEXT, digests_file(visit.database, computed, key))


def one_bulletin(
    visit: Visit, key: Key, date: ListDate, pool: Pool = "standard", revision: Revision = None
) -> Download:
    """A list's bulletin, without private players' names."""
    publication = find_list(visit.view.state, pool, date, revision)
    if publication.imported:
        raise NotFound("An opening list has no bulletin.")
    content = bulletin_file(visit.database, bulletin(visit.view.state, public_list(visit, publication)), key)
    return Download(bulletin_name(pool, date, revision=publication.revision), TEXT, content)


def fingerprint(key: Path | None) -> str:
    """Of what these pages show from outside the ledger, for the ETag. A key that cannot sign is refused here."""
    return sha256(checker_archive() + (_public_key(key) if key else b"")).hexdigest()


def _computed(visit: Visit) -> list[Publication]:
    return [publication for publication in visit.view.state.publications.all() if not publication.imported]


def _public_key(key: Path) -> bytes:
    return audit.public_half(key)[1]
