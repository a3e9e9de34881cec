"""The options that ask for a selection from a list."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from cli.support.output import warn
from ledger import formats, lists, players, projections
from ledger.common.text import clean, counted, some


def takes_part(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options, and hands them to the command as `wanted`, which is false if none was given."""

    @click.option("--club", metavar="NAME", help="Only this club's players on the list's date.")
    @click.option("--region", metavar="NAME", help="Only this region's players on the list's date.")
    @click.option("--federation", metavar="CODE", help="Only this federation's players, such as IRL.")
    @click.option("--women", is_flag=True, help="Only women and girls.")
    @click.option("--men", is_flag=True, help="Only men and boys.")
    @click.option("--under", type=click.IntRange(1, 120), metavar="AGE", help="Only those under it on 1 January.")
    @click.option("--members", is_flag=True, help="Only paid-up members, on the list's date.")
    @click.option("--active", is_flag=True, help="Only active players.")
    @wraps(command)
    def with_part(
        club: str | None,
        region: str | None,
        federation: str | None,
        women: bool,
        men: bool,
        under: int | None,
        members: bool,
        active: bool,
        **options: Any,
    ) -> None:
        if women and men:
            raise click.UsageError("Give --women or --men, or neither for both.")
        if federation is not None and formats.is_empty(federation):
            raise click.UsageError("--federation needs a code of three letters, such as IRL.")
        wanted = lists.ListFilter(
            club=None if club is None else clean(club, "club"),
            region=None if region is None else clean(region, "region"),
            federation=formats.federation(federation or ""),
            sex="F" if women else "M" if men else None,
            under=under,
            members=members,
            active=active,
        )
        command(wanted=wanted, **options)

    return with_part


def explain_part(
    view: "projections.View",
    named: "lists.RatingList",
    exported: "lists.ListPart",
    wanted: "lists.ListFilter",
    childrens_clubs: bool,
) -> None:
    """Warn of the players whom an exported selection leaves out. `named` is the whole list, with nothing withheld."""
    everyone = lists.part_of(view, named, wanted, childrens_clubs=True)
    with_private = lists.part_of(view, named, wanted, childrens_clubs=childrens_clubs)
    if children := everyone.size - with_private.size:
        warn(
            f"The file leaves out {counted(children, 'player')} who may be under 16, since a child's club and region "
            "are not public. --show-childrens-clubs includes children."
        )
    if private := with_private.size - exported.size:
        warn(f"The file leaves out {counted(private, 'private or erased player')}. --name-private includes them.")
    explain_if_empty(view, everyone, wanted)


def explain_if_empty(view: "projections.View", found: "lists.ListPart", wanted: "lists.ListFilter") -> None:
    """The usual causes are a misspelt name, and a register that lacks the detail."""
    if found.size:
        return
    members = players.memberships(view, found.date).values()
    for detail in ("club", "region"):
        if getattr(wanted, detail):
            known = some(players.distinct_places(getattr(member, detail) for member in members), 30) or "none"
            warn(f"Nobody on the list is in this selection. The {detail}s on record for {found.date}: {known}.")
    if wanted.members and not any(member.status(found.date) for member in members):
        warn(f"No membership is on record for {found.date}. `player import` takes it from the column member_until.")
