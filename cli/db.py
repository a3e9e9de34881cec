"""`db`."""

from pathlib import Path

import click

from cli.support.connect import open_ledger, target
from cli.support.options import FILE, NEW_FILE
from cli.support.output import progress, say, warn, working
from ledger import audit, store
from ledger.common.text import counted, itemised
from ledger.errors import StoreError


@click.group("db")
def command() -> None:
    """Look after the database. None of these changes an entry.

    \b
    Example:
      rating-ledger db backup ledger-2009-11-01.db
    """


@command.command()
@click.argument("file", type=NEW_FILE)
@click.option("--keep-faulty", is_flag=True, help="Keep the copy even if it fails its check. Still exits 1.")
def backup(file: Path, keep_faulty: bool) -> None:
    """Copy the ledger to a new SQLite file, and verify the copy. Others may go on writing.

    \b
    Example:
      rating-ledger db backup ledger-2009-11-01.db
    """
    with progress("Entries checked") as report, working("Backing up"):
        found = audit.back_up(open_ledger().database, file, keep_faulty=keep_faulty, progress=report)
    if not found.ok:
        raise StoreError(itemised(f"{file} was kept, but failed its check:", found.problems))
    if found.acknowledged:
        warn(f"The ledger has {counted(len(found.acknowledged), 'acknowledged fault')}, which `audit verify` shows.")
    say(f"Backed up {counted(found.events, 'entry')} to {file}, and verified it. The last has the hash {found.hash}.")


@command.command()
@click.argument("file", type=FILE)
def restore(file: Path) -> None:
    """Make a new ledger, where --db says, from a backup or an export. It never overwrites one.

    \b
    Example:
      rating-ledger --db restored.db db restore ledger-2009-11-01.db
    """
    with progress("Entries restored") as report, working("Restoring"):
        done = audit.restore(file, target(), report)
    say(f"Restored {counted(done.events, 'entry')}. The last has the hash {done.hash}.")
    if not done.personal_text:
        warn("The export has no names or reasons. Check this copy with `audit verify --without-personal-text`.")
    if done.problems:
        raise StoreError(itemised("The ledger is restored, with the faults of its source:", done.problems))


@command.command()
def upgrade() -> None:
    """Bring a ledger from an older release up to this one. A SQLite file is backed up first.

    A file that every account can read is closed to them. If you gave it to a group with `chgrp`, that group keeps it.

    \b
    Example:
      rating-ledger db upgrade
    """
    database = open_ledger().database
    with progress("Entries applied") as report, working("Upgrading"):
        done = store.upgrade(database, report)
    say("Upgraded the ledger." if done.needed else "The ledger is already up to date.")
    if done.backup:
        say(f"A copy from before the upgrade is in {done.backup}. Delete it once `audit verify` passes.")
    if database.path:
        _close_to_others(database.path)
    # An earlier release kept no note of whether its erasures were compacted.
    if store.is_due(database):
        with working("Compacting"):
            store.compact(database)


def _close_to_others(path: Path) -> None:
    try:
        if store.close_to_others(path):
            warn(
                f"{path} was open to every account on this computer, and no longer is. If the site, the scheduler or "
                "a colleague uses another account, share the file with a group of theirs: `chgrp`, then `chmod 640` "
                "to read or `chmod 660` to write."
            )
    except StoreError as error:
        warn(error)


@command.command()
def rebuild() -> None:
    """Throw away the cached tables and make them again from the entries.

    \b
    Example:
      rating-ledger db rebuild
    """
    with progress("Entries applied") as report, working("Rebuilding"):
        events = store.rebuild(open_ledger().database, report)
    say(f"Rebuilt the cached tables from {events:,} entries.")


@command.command()
def compact() -> None:
    """Write the database's files afresh, so that they hold no remains of erased text. `player erase` does this itself.

    \b
    Example:
      rating-ledger db compact
    """
    with working("Compacting"):
        store.compact(open_ledger().database)
    say("Compacted the database.")
