"""What `setup` says is left to do."""

import getpass
import shlex
from collections.abc import Iterator
from pathlib import Path

from ledger import overview
from ledger.projections import View
from scheduler.folder_files import CADDYFILE, UNIT
from scheduler.settings import Settings
from scheduler.values import SETTINGS_FILE

AS_ROOT = (
    "The service would run as root, since root made its folder. On a server, give it an account of its own. "
    'The manual\'s page "Going live" shows how.'
)


def next_steps(folder: Path, settings: Settings, view: View) -> str:
    steps = _steps(folder.resolve(), settings, view)
    return "\n".join(["", "Next:", *(f"{number}. {step}" for number, step in enumerate(steps, 1))])


def runs_as_root(settings: Settings) -> bool:
    return getpass.getuser() == "root" and _is_public(settings)


def _steps(folder: Path, settings: Settings, view: View) -> Iterator[str]:
    def quoted(name: str = "") -> str:
        return shlex.quote(str(folder / name))

    def step(words: str, *commands: str) -> str:
        return "\n     ".join([words, *commands])

    status, program = overview.status(view), f"rating-ledger --folder {quoted()}"
    by = shlex.quote(next(officer.name for officer in view.state.officers.all() if officer.role == "chairman"))
    lacking = "mail server" if settings.contact else "mail server, and a contact for the public site,"
    yield f"Put your {lacking} into {folder / SETTINGS_FILE}."
    yield f"Keep a copy of {settings.signing_key} away from this machine. No backup holds it."
    if _is_public(settings):
        yield step(
            "Start the service, and Caddy in front of it:",
            f"sudo cp {quoted(UNIT)} /etc/systemd/system/ && sudo systemctl enable --now rating-ledger",
            f"sudo cp {quoted(CADDYFILE)} /etc/caddy/ && sudo systemctl restart caddy",
        )
    else:
        yield step("Start the service:", f"rating-ledger run {quoted()}")
    if not status.pools:
        yield step(
            'Move in, as the manual\'s page "Moving in" shows. Begin with your rating lists, the earliest first:',
            f"{program} list import FILE --date DATE --by {by}",
        )
    if not status.scheduler_enabled:
        yield step(
            "When all past results are entered, let the lists go out by themselves:",
            f"{program} scheduler enable --by {by}",
        )


def _is_public(settings: Settings) -> bool:
    return settings.address.lower().startswith("https://")
