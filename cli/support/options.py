"""Option types and options that many commands share."""

import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal, get_args

import click

from cli.support.folder import checked_by, settings_option
from ledger.common.member_codes import member_code
from scheduler.values import site_address

# The library has these too, but importing it takes longer than --help may.
Pool = Literal["standard", "rapid", "blitz", "solving"]
IdKind = Literal["ledger", "fide"]
DateOrder = Literal["dmy", "mdy", "ymd"]
POOLS: tuple[Pool, ...] = get_args(Pool)
SYSTEMS = ("swiss", "round-robin", "match", "team")


class DateType(click.ParamType[date]):
    name = "date"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> date:
        try:
            day = value if isinstance(value, date) else date.fromisoformat(value.strip())
        except ValueError:
            self.fail(f"{value!r} is not a date. Write it as YYYY-MM-DD, such as 2009-09-01.", param, ctx)
        if not 1900 <= day.year <= 2200:
            self.fail(f"{day} is outside the years 1900 to 2200.", param, ctx)
        return day


class NumberType(click.ParamType[Decimal]):
    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Decimal:
        text = re.sub("½$", ".5", str(value).strip().replace(",", "."))
        if not re.fullmatch(r"[0-9]{1,9}|[0-9]{0,9}\.[0-9]{1,6}", text):
            self.fail(f"{value!r} is not a number such as 2 or 1.5.", param, ctx)
        return Decimal(text)


class IdType(click.ParamType[int]):
    name = "id"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if not re.fullmatch("[0-9]{1,15}", str(value).strip()) or not int(value):
            self.fail(f"{value!r} is not a player's id. `player search` finds one by name.", param, ctx)
        return int(value)


class PlayerType(click.ParamType[int | str]):
    """An id of any kind, or a member code."""

    name = "id"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int | str:
        code = member_code(str(value))
        return code if code and not code.isdigit() else ID.convert(value, param, ctx)


DATE, NUMBER, ID, PLAYER = DateType(), NumberType(), IdType(), PlayerType()
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
ID_KINDS = click.Choice(get_args(IdKind))

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "json", "csv"]),
    default="table",
    help="Default: table.",
)
pool_option = click.option("--pool", type=click.Choice(POOLS), default="standard", help="Default: standard.")
reason_option = click.option("--reason", required=True, help="Why. It goes on record, and is never public.")
encoding_option = click.option("--encoding", metavar="NAME", help="The file's encoding, such as cp1250, if known.")
optional_reason_option = click.option("--reason", help="Why. It goes on record, and is never public.")
ids_option = click.option("--ids", type=ID_KINDS, help="Which kind of id is meant. Default: either, if only one fits.")
skip_bad_rows_option = click.option("--skip-bad-rows", is_flag=True, help="Take the rest, and list the rows left out.")
date_order_option = click.option(
    "--date-order", type=click.Choice(get_args(DateOrder)), help="How to read a date such as 01/02/10 in the file."
)


LOCAL_ADDRESS = "http://127.0.0.1:8000"


def address_option(default: str) -> Callable[[Any], Any]:
    return settings_option(
        "--address",
        metavar="URL",
        envvar="RATING_LEDGER_ADDRESS",
        callback=checked_by(site_address),
        setting="address",
        help=f"Where people reach the site, for links. Default: $RATING_LEDGER_ADDRESS, else {default}.",
    )


def _field_headings(context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter('write it as FIELD=HEADING, such as rating="Elo Nat".')
    return {name.strip().lower(): heading.strip() for name, heading in (pair.split("=", 1) for pair in pairs)}


column_option = click.option(
    "--column",
    "columns",
    metavar="FIELD=HEADING",
    multiple=True,
    callback=_field_headings,
    help="The spreadsheet's heading for a field, such as id=Licence. With no heading, the field is not read.",
)
list_date_option = click.option("--date", "day", type=DATE, help="The list's date. Default: the latest list.")
corrected_option = click.option("--corrected", is_flag=True, help="As it stands after later corrections.")
revision_option = click.option("--revision", type=click.IntRange(1), help="Of a reissued list. Default: the latest.")
childrens_clubs_option = settings_option(
    "--show-childrens-clubs",
    "childrens_clubs",
    is_flag=True,
    setting="show_childrens_clubs",
    help="Make the club and region of children under 16 public too. Default: withheld.",
)
history_option = click.option(
    "--history-only/--rate",
    "history_only",
    default=None,
    help="For games that an opening list may have counted already: keep them unrated, or rate them.",
)

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def together(*options: Decorator) -> Decorator:
    """Several options as one decorator."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


player_argument = together(click.argument("number", metavar="ID", type=PLAYER), ids_option)
one_list_options = together(list_date_option, pool_option, revision_option, corrected_option)
# How a file with a list is read. They are the keywords of `lists.opening_list`.
list_file_options = together(
    click.option("--federation", metavar="CODE", help="Read only this federation's players, such as IRL."),
    click.option("--ids", type=ID_KINDS, default="ledger", help="What the file's ids are. Default: the ledger's."),
    skip_bad_rows_option,
    column_option,
    date_order_option,
    encoding_option,
)


def given(**options: Any) -> dict[str, Any]:
    """The options that were given. An empty text stands for None, which clears a detail."""
    return {name: None if value == "" else value for name, value in options.items() if value is not None}


def waiver_reason(waive_notice: bool, reason: str | None) -> str | None:
    if waive_notice != (reason is not None):
        raise click.UsageError("--waive-notice and --reason go together.")
    return reason
