"""`list export`, and the options of the commands that fill an output folder."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import wraps
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from cli.lists.parts import explain_part, takes_part
from cli.support.connect import brief_reading, open_ledger, write_file
from cli.support.folder import settings_option
from cli.support.options import ID_KINDS, NEW_FILE, IdKind, Pool, childrens_clubs_option, one_list_options
from cli.support.output import say, warn, working
from ledger import formats, lists, publication
from ledger.common.text import counted

# The library has these too, but importing it takes longer than --help may.
KINDS = ("csv", "json", "xlsx", "txt", "xml", "bulletin")

key_option = settings_option(
    "--key",
    type=click.Path(path_type=Path),
    metavar="FILE",
    envvar="RATING_LEDGER_SIGNING_KEY",
    setting="signing_key",
    help="The private key that signs the bulletins. Default: $RATING_LEDGER_SIGNING_KEY, else unsigned.",
)
name_private_option = click.option(
    "--name-private", is_flag=True, help="Name private players too. Only your account can then read what is written."
)
one_id_option = settings_option(
    "--ids",
    type=ID_KINDS,
    default="ledger",
    setting="ids",
    help="The id in TXT and XML: the ledger's (default), or the FIDE id of those who have one.",
)


def writes_files(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --out and the options that go with it, and hands them to the command as `folder`."""

    @settings_option(
        "--out",
        type=click.Path(file_okay=False),
        metavar="FOLDER",
        setting="lists",
        help="Keep every list there as CSV, JSON, XLSX, TXT and XML, with a bulletin and the files to check it.",
    )
    @key_option
    @one_id_option
    @name_private_option
    @wraps(command)
    def with_folder(out: str | Path | None, key: Path | None, ids: IdKind, name_private: bool, **options: Any) -> None:
        if out is None and (typed := [name for name in ("key", "ids", "name_private") if _typed(name)]):
            raise click.UsageError(f"--{typed[0].replace('_', '-')} is about the files, so it needs --out.")
        if out is not None and not str(out).strip():
            raise click.UsageError("--out is empty. Name a folder.")
        command(folder=publication.Folder(Path(out), key, ids, public=not name_private) if out else None, **options)

    return with_folder


@click.command()
@click.argument("file", type=NEW_FILE)
@one_list_options
@click.option("--kind", type=click.Choice(KINDS), help="Default: by the file's extension, or a name in bulletin.txt.")
@click.option("--public", is_flag=True, help="Leave out who the private players are. This is the default.")
@name_private_option
@childrens_clubs_option
@click.option("--combined", is_flag=True, help="Standard, rapid and blitz in one TXT or XML, as in FIDE's full list.")
@one_id_option
@key_option
@takes_part
def export(
    file: Path,
    day: date | None,
    pool: Pool,
    revision: int | None,
    corrected: bool,
    kind: Any,
    public: bool,
    name_private: bool,
    childrens_clubs: bool,
    combined: bool,
    ids: IdKind,
    key: Path | None,
    wanted: "lists.ListFilter",
) -> None:
    """Write a list as .csv, .json or .xlsx, as FIDE's .txt or .xml for a pairing program, or write its bulletin.

    A private player keeps only the ledger's id and figures. A selection, such as a club's players, has its own ranks
    and no digest.

    \b
    Example:
      rating-ledger list export --date 2009-09-01 september.xlsx
      rating-ledger list export --date 2009-09-01 september-bulletin.txt
      rating-ledger list export --women --active women.csv
    """
    if public and name_private:
        raise click.UsageError("Give --public or --name-private, not both.")
    kind, ledger, public = kind or _kind_of(file), open_ledger(), not name_private
    if wanted and kind == "bulletin":
        raise click.UsageError("A bulletin is about the whole list. Leave out the options that select players.")
    if combined:
        if kind not in publication.ONE_ID_KINDS or _typed("pool") or revision or wanted:
            raise click.UsageError("--combined writes whole lists as TXT or XML, and takes no --pool or --revision.")
        _export_combined(file, day, kind, ids, corrected=corrected, public=public)
        return
    with working(f"Writing {file.name}"):
        with ledger.reading() as view:
            named = lists.rating_list(view, pool, day, revision=revision, corrected=corrected)
            found = publication.without_private(view, named) if public else named
            notice = publication.bulletin(view.state, found) if kind == "bulletin" else None
            part = None
            if wanted:
                part = lists.part_of(view, found, wanted, public=public, childrens_clubs=childrens_clubs)
                explain_part(view, named, part, wanted, childrens_clubs)
        if notice:
            write_file(file, publication.bulletin_file(ledger.database, notice, key), formats.BULLETIN, public=public)
        else:
            write_file(file, publication.render(part or found, kind, ids), formats.LIST, public=public)
    if public and not notice:
        _warn_of_nameless((part or found).players)
    warn(publication.id_caution(part or found, kind, ids))
    if part:
        chosen = f"a selection from {publication.title(found)} ({lists.selection_in_words(part.part)})"
        say(f"Wrote {file}: {chosen}, {counted(part.size, 'player')}.")
    else:
        _say_written(file, found)


def _export_combined(file: Path, day: date | None, kind: Any, ids: IdKind, *, corrected: bool, public: bool) -> None:
    with working(f"Writing {file.name}"):
        with open_ledger().reading() as view:
            in_force = publication.lists_in_force(view, day, corrected=corrected, public=public)
        write_file(file, publication.render_combined(in_force, kind, ids), formats.LIST, public=public)
    if public:
        _warn_of_nameless(player for each in in_force for player in each.players)
    warn(publication.id_caution(in_force[0], kind, ids))
    for found in in_force:
        _say_written(file, found)


def _say_written(file: Path, found: "lists.RatingList") -> None:
    say(f"Wrote {file}: {publication.title(found)}, {counted(found.size, 'player')}. Digest {found.digest}")


def _warn_of_nameless(players: Iterable["lists.ListedPlayer"]) -> None:
    nameless = {player.id for player in players if not player.name}
    with brief_reading() as view:
        private = len(view.names(nameless))
    warn(*publication.nameless_cautions(private, len(nameless) - private))


def _kind_of(file: Path) -> str:
    kind = "bulletin" if file.name.lower().endswith("bulletin.txt") else file.suffix.lower().removeprefix(".")
    if kind not in KINDS:
        raise click.UsageError(
            f"The name {file.name!r} does not say what to write. "
            "End it in .csv, .json, .xlsx, .txt, .xml or bulletin.txt, or give --kind."
        )
    return kind


def _typed(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) == ParameterSource.COMMANDLINE
