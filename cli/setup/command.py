"""`setup`: a federation's folder, made whole or not at all."""

from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import click
from click.core import ParameterSource

from cli.setup import questions
from cli.setup.draft import Draft
from cli.setup.questions import answer
from cli.support.connect import Act, command_clock, writes
from cli.support.folder import settings as folder_settings
from cli.support.options import FILE, FOLDER
from cli.support.output import progress, say, warn, working
from ledger import accounts, audit, formats, overview, store
from ledger.common.text import clean, counted
from ledger.errors import Refusal
from scheduler.values import SETTINGS_FILE, contact_text, site_address

LEDGER, KEY, USUAL_PORT = "ledger.db", "signing.key", 8000


@click.command("setup")
@click.argument("folder", type=FOLDER)
@click.option("--name", metavar="TEXT", help="The federation's name, shown on every page.")
@click.option("--address", metavar="URL", help="Where people will reach the site, such as https://ratings.example.org.")
@click.option("--chairman", metavar="NAME", help="Who gets the first account, and appoints the others.")
@click.option("--email", metavar="EMAIL", help="The chairman's address, for signing in. It is never public.")
@click.option("--contact", metavar="TEXT", help="Where the public can report a mistake, such as an e-mail address.")
@click.option("--rulebook", metavar="NAME|FILE", help="For a new ledger, as in `init`. Default: fide.")
@click.option("--timezone", metavar="ZONE", help="Where a new ledger's days begin. Default: UTC.")
@click.option(
    "--port", type=click.IntRange(1, 65535), help="Where the service listens, on this machine. Default: 8000."
)
@click.option("--from", "source", type=FILE, help="Start from a copy of this ledger, backup or export.")
@click.option(
    "--key",
    type=FILE,
    envvar="RATING_LEDGER_SIGNING_KEY",
    help="Your signing key, to be copied in. Default: $RATING_LEDGER_SIGNING_KEY, else the folder's, else a new one.",
)
@writes
def command(
    folder: Path,
    name: str | None,
    address: str | None,
    chairman: str | None,
    email: str | None,
    contact: str | None,
    rulebook: str | None,
    timezone: str | None,
    port: int | None,
    source: Path | None,
    key: Path | None,
    act: Act,
) -> None:
    """Make a federation's folder: the ledger, a signing key, settings, a systemd unit and a Caddyfile.

    In a terminal it asks for what you leave out. A ledger that is in the folder, or that --db names, is adopted as it
    is. Nothing is ever overwritten. It ends with the next steps and the chairman's link.

    \b
    Example:
      rating-ledger setup /srv/ratings
      rating-ledger setup /srv/restored --from backup.db --key signing.key
    """
    from cli.setup.next_steps import AS_ROOT, next_steps, runs_as_root
    from scheduler.folder_files import CADDYFILE, UNIT, folder_files
    from scheduler.settings import load_settings

    _require_not_set_up(folder)
    name = answer("--name", name, "The federation's name", lambda text: clean(text, "name"))
    address = answer("--address", address, "The site's address, such as https://ratings.example.org", site_address)
    contact = answer("--contact", contact, "Where the public can report a mistake (optional)", _contact, "")
    database = _named_database(folder)
    files = folder_files(folder, name, address, contact, port or _port_of(address), database or LEDGER)
    with Draft(folder, act.dry_run) as draft, ExitStack() as stack:
        for file in (UNIT, CADDYFILE):
            draft.write(file, files[file], public=True)
        key_note = _provide_key(draft, key)
        ledger, ledger_note = _provide_ledger(draft, database or str(folder / LEDGER), source, rulebook, timezone, act)
        stack.enter_context(ledger)
        invitation_notes = _invite_chairman(ledger, chairman, email, address, act)
        if act.dry_run:
            say("Dry run: nothing was written. This is what would happen.", ledger_note, key_note)
            return
        draft.write(SETTINGS_FILE, files[SETTINGS_FILE], public=False)
        settings = load_settings(folder)
        settings.backups.folder.mkdir(mode=0o700, exist_ok=True)
        if runs_as_root(settings):
            warn(AS_ROOT)
        with ledger.brief_reading() as view:
            steps = next_steps(folder, settings, view)
    say(f"Set up {name} in {folder.resolve()}.", ledger_note, key_note, steps, *invitation_notes)


def _require_not_set_up(folder: Path) -> None:
    if not str(folder.absolute()).isprintable():
        raise click.BadParameter("its path has a character that cannot be printed.", param_hint="FOLDER")
    if (folder / SETTINGS_FILE).exists():
        raise Refusal(
            f"{folder} is set up already, and was left untouched. Change its settings in {SETTINGS_FILE}. "
            "For a new link, use `account invite`."
        )


def _contact(text: str) -> str | None:
    return contact_text(text) if text else None


def _port_of(address: str) -> int:
    """Without HTTPS there is no proxy, and people reach the service itself."""
    parts = urlsplit(address)
    return (parts.port or 80) if parts.scheme == "http" else USUAL_PORT


def _named_database(folder: Path) -> str | None:
    """What --db names, unless that is another federation's folder: two services must not share a ledger."""
    root = click.get_current_context().find_root()
    if root.get_parameter_source("db") == ParameterSource.DEFAULT or folder_settings():
        return None
    named = str(root.params["db"])
    if (path := store.Database(named).path) is None:
        return named
    return None if path.resolve() == (folder / LEDGER).resolve() else str(path.resolve())


def _provide_key(draft: Draft, given: Path | None) -> str:
    path = draft.folder / KEY
    if not (given or path.exists()):
        if not draft.dry_run:
            draft.made(path, audit.create_pair(path))
        return f"Made the signing key {path}."
    _, public_key = audit.public_half(given or path)
    draft.write(KEY, formats.read_bytes(given or path), public=False)
    draft.write(f"{KEY}.pub", public_key, public=True)
    return f"Kept your signing key, as {path}."


def _provide_ledger(
    draft: Draft, database: str, source: Path | None, rulebook: str | None, timezone: str | None, act: Act
) -> tuple["overview.Ledger", str]:
    clock = command_clock()
    ledger = overview.Ledger(str(source) if source and act.dry_run else database, clock)
    if source:
        did = f"Copied the ledger from {source}, and from now on only the copy may be used"
        if not act.dry_run:
            _restore(source, database)
            draft.made(ledger.database.path)
    elif store.has_ledger(ledger.database):
        did = f"Adopted the ledger in {ledger.database.name}"
    else:
        ledger.database.close()
        book, timezone = questions.rule_book(rulebook), questions.time_zone(timezone)
        ledger = overview.Ledger.create(
            database, book, timezone, on=act.on, by=act.by, dry_run=act.dry_run, clock=clock
        )
        draft.made(ledger.database.path)
        return ledger, f"Started a ledger with the rule book {book.name}, time zone {timezone}."
    with ledger.brief_reading() as view:
        found = overview.status(view)
    has = f"the rule book {found.rulebook}, time zone {found.timezone}"
    if (rulebook and questions.rule_book(rulebook).name != found.rulebook) or timezone not in (None, found.timezone):
        raise Refusal(f"The ledger has {has}, and keeps them. Leave out --rulebook and --timezone.")
    return ledger, f"{did}. It has {has}, and its log ends at entry {found.events:,}."


def _restore(source: Path, database: str) -> None:
    with progress("Entries copied") as report, working("Copying"):
        done = audit.restore(source, database, report)
    if done.problems:
        warn(f"The copy has {counted(len(done.problems), 'fault')} of its source, which `audit verify` shows.")


def _invite_chairman(
    ledger: "overview.Ledger", name: str | None, email: str | None, address: str, act: Act
) -> list[str]:
    with ledger.brief_reading() as view:
        can_sign_in = any(one.role == "chairman" and one.status == "active" for one in accounts.people(view))
        officers = {officer.name.casefold() for officer in view.state.officers.all()}
    if can_sign_in and not (name or email):
        return [f"\nEveryone signs in as before, at {address}/desk"]
    name = answer("--chairman", name, "The chairman's name", lambda text: clean(text, "name"))
    email = answer("--email", email, "The chairman's e-mail address", accounts.checked_email)
    invitation, by = accounts.Invitation(ledger.clock()), act.by or (name if name.casefold() in officers else None)
    ledger.write(
        lambda action: accounts.invite(action, invitation, email, name, "chairman"),
        on=act.on,
        by=by,
        dry_run=act.dry_run,
    )
    return [
        f"\nOnce the service runs, {name} chooses a password with this link. "
        f"It works once, for {accounts.INVITATION_DAYS} days.",
        invitation.link(address),
    ]
