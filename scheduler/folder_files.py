"""The files that `setup` writes for one folder and address: its settings, a systemd unit and a Caddyfile."""

import getpass
import json
import sysconfig
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from scheduler.values import SETTINGS_FILE

UNIT, CADDYFILE = "rating-ledger.service", "Caddyfile"


def folder_files(
    folder: Path, name: str, address: str, contact: str | None, port: int, database: str
) -> dict[str, bytes]:
    """By name."""
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(toml=_quoted, systemd=lambda path: _quoted(str(path)).replace("%", "%%"))
    program = Path(sysconfig.get_path("scripts"), "rating-ledger")
    about: dict[str, object] = {
        "name": name,
        "address": address,
        "contact": contact,
        "port": port,
        "database": database,
    }
    about |= {"folder": folder.resolve(), "program": program, "user": getpass.getuser()}
    return {file: templates.get_template(file).render(about).encode() for file in (UNIT, CADDYFILE, SETTINGS_FILE)}


def _quoted(text: str) -> str:
    """TOML and systemd both read JSON's escapes."""
    return json.dumps(text, ensure_ascii=False)
