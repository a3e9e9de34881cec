"""`audit`: the checks. The commands that read the history out are in `views`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

import click

from cli.audit import views
from cli.audit.report import report as report_command
from cli.support.connect import Act, open_ledger, writes
from cli.support.folder import settings_option
from cli.support.options import DATE, FILE, NEW_FILE, format_option, reason_option
from cli.support.output import Table, progress, say, show
from ledger import audit
from ledger.common.text import counted
from ledger.errors import LedgerError


class MomentType(click.ParamType[date | int]):
    name = "date|entry"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> date | int:
        text = str(value).strip()
        if not (text.isascii() and text.isdigit() and len(text) < 19):
            return DATE.convert(text, param, ctx)
        if not int(text):
            self.fail("Entries are numbered from 1.", param, ctx)
        return int(text)


@click.group("audit", commands=[*views.COMMANDS, report_command])
def command() -> None:
    """Verify, replay and read the history. Only `acknowledge` writes to the ledger.

    \b
    Example:
      rating-ledger audit verify
    """


@command.command()
@click.option("--checkpoint", "checkpoints", type=FILE, multiple=True, help="A checkpoint or bulletin that you kept.")
@click.option("--public-key", "keys", type=FILE, multiple=True, help="Each checkpoint must be signed by one of these.")
@click.option("--file", "files", type=FILE, multiple=True, help="A report or list file: is it the one on record?")
@click.option("--without-personal-text", is_flag=True, help="The copy was handed over without names and reasons.")
@format_option
def verify(
    checkpoints: tuple[Path, ...],
    keys: tuple[Path, ...],
    files: tuple[Path, ...],
    without_personal_text: bool,
    output_format: str,
) -> None:
    """Check the chain, personal text, guards, published lists and cached tables. Exits 1 on any problem.

    Only a checkpoint that was kept elsewhere shows a history that was rewritten and hashed again. The options that
    name a file may be repeated.

    \b
    Example:
      rating-ledger audit verify --checkpoint bulletin.txt --public-key federation.key.pub
    """
    if keys and not checkpoints:
        raise click.UsageError("--public-key checks the signature of a --checkpoint. Give one.")
    with (
        _verdict_on_failure(output_format),
        progress("Entries verified") as events,
        progress("Lists compared") as caches,
    ):
        evidence = audit.read_evidence(checkpoints, keys, files, without_personal_text)
        ledger = open_ledger()
        found = audit.verify(ledger.database, replace(evidence, now=ledger.clock()), events, caches)
    show(output_format, found, *_in_words(found), rows=Table(found.problems, "event message"))
    if not found.ok:
        raise click.ClickException(f"Verification found {counted(len(found.problems), 'problem')}.")


@contextmanager
def _verdict_on_failure(output_format: str) -> Iterator[None]:
    """A script gets its JSON also when the check cannot even begin."""
    try:
        yield
    except LedgerError as error:
        if output_format == "json":
            show(output_format, {"ok": False, "events": 0, "problems": [{"event": None, "message": str(error)}]})
        raise


def _in_words(found: "audit.Verification") -> list[str]:
    lines = [*map(str, found.problems), *(verdict.message for verdict in found.files if verdict.on_record)]
    lines += views.known_faults(found.acknowledged)
    if not found.ok:
        return lines
    erased = f" ({found.erased_texts:,} more erased on record)" if found.erased_texts else ""
    lines.append(
        f"Verified {counted(found.events, 'entry')}, {counted(found.lists, 'published list')}, "
        f"{counted(found.texts, 'personal text')}{erased}, the guards and the cached tables: "
        f"no {'new ' if found.acknowledged else ''}problem found."
    )
    if not found.checkpoints:
        return [*lines, "A history that was rewritten and hashed again would pass this. --checkpoint detects that."]
    signed = (
        "Signed by a key that you gave." if found.signatures_checked else "No --public-key, so no signature checked."
    )
    only_those = "Of a bulletin the checkpoint and the digest are checked. For its figures, give the list with --file."
    return [*lines, f"The history is as pinned by {counted(found.checkpoints, 'checkpoint')}. {signed}", only_those]


@command.command()
@click.option("--until", type=MomentType(), help="Stop after this entry, or at the end of this day.")
@format_option
def replay(until: date | int | None, output_format: str) -> None:
    """Work out every published list again from the entries before it, and compare. Exits 1 if any differs.

    A date for --until means what was recorded by then. Before the ledger began, the entries' own dates count.

    \b
    Example:
      rating-ledger audit replay --until 2009-09-01
    """
    with _verdict_on_failure(output_format), progress("Entries replayed") as report:
        database, note = open_ledger().database, None
        if isinstance(until, date):
            day = until
            until, recorded = audit.last_event_by(database, day)
            how = "the last recorded" if recorded else "entered later as history, the last dated"
            note = f"Up to entry {until}: {how} on or before {day}."
        found = audit.replay(database, report, until)
    computed = sum(listed.ok and not listed.imported for listed in found.lists)
    verdict = f"Replayed {counted(found.events, 'entry')}: {counted(computed, 'published list')} came out the same."
    known = views.known_faults(found.acknowledged)
    annulled = " annulled" if any(listed.annulled for listed in found.lists) else ""
    lists = Table(found.lists, f"pool date revision imported players ok digest{annulled}")
    show(output_format, found, note, lists, *map(str, found.problems), *known, verdict * found.ok)
    if not found.ok:
        raise click.ClickException(f"Replay found {counted(len(found.problems), 'problem')}.")


@command.command()
@click.argument("events", metavar="ENTRY...", type=click.IntRange(1), nargs=-1, required=True)
@reason_option
@writes
def acknowledge(events: tuple[int, ...], reason: str, act: Act) -> None:
    """Put on record the faults that `audit verify` now finds at an entry. For a chairman.

    Audits go on showing them, but no longer fail for them, so backups work. A later fault is not covered.

    \b
    Example:
      rating-ledger audit acknowledge 7 --reason "Published from a damaged cache; see minute 12" --dry-run
    """
    ledger = open_ledger()
    hashes = audit.hashes_of(ledger.database, events)
    evidence = audit.OutsideEvidence(now=ledger.clock())
    with progress("Entries verified") as report, progress("Lists compared") as caches:
        found, state = audit.verify_with_state(ledger.database, evidence, report, caches)
    decide = partial(audit.acknowledge, hashes=hashes, reason=reason, problems=found.problems, known=found.acknowledged)
    act.report(ledger.write(decide, on=act.on, by=act.by, dry_run=act.dry_run, replayed=state))


@command.command()
@click.option("--event", type=click.IntRange(1), metavar="N", help="The last entry to pin. Default: the latest.")
@settings_option(
    "--key",
    type=FILE,
    envvar="RATING_LEDGER_SIGNING_KEY",
    setting="signing_key",
    help="The private key that signs it. Default: $RATING_LEDGER_SIGNING_KEY, else unsigned.",
)
@format_option
def checkpoint(event: int | None, key: Path | None, output_format: str) -> None:
    """Print a few lines that pin the history so far. Keep them where the ledger's keepers cannot change them.

    \b
    Example:
      rating-ledger audit checkpoint --key federation.key > checkpoint.txt
    """
    made = audit.make_checkpoint(open_ledger().database, event, key)
    data = {**vars(made), "text": made.text}
    table = Table([data], "ledger events recorded_at hash key signature text")
    show(output_format, data, made.text.rstrip(), rows=table)


@command.command()
@click.argument("file", type=NEW_FILE)
def keygen(file: Path) -> None:
    """Make an Ed25519 key for signing checkpoints in FILE, and its public key in FILE.pub. Needs no ledger.

    \b
    Example:
      rating-ledger audit keygen federation.key
    """
    public = audit.create_pair(file)
    say(f"Wrote the signing key to {file}: keep it secret, and away from the database. Give auditors {public}.")
