"""Option types and options that many commands share."""

import re
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

import click

POOLS = ("standard", "rapid", "blitz", "solving")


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


DATE, NUMBER, ID = DateType(), NumberType(), IdType()
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)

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
