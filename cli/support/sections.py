"""The option by which a command is about one section of a congress."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from cli.support.connect import brief_reading
from ledger import tournaments

section_option = click.option("--section", metavar="NAME", help="One section of a congress, such as Major.")


def tournament_argument(command: Callable[..., None]) -> Callable[..., None]:
    """Adds CODE and --section. Where that is given, the command gets the section's own code."""

    @click.argument("code")
    @section_option
    @wraps(command)
    def with_code(code: str, section: str | None, **options: Any) -> None:
        if section is not None:
            with brief_reading() as view:
                code = tournaments.code_of(view.state, code, section)
        command(code=code, **options)

    return with_code
