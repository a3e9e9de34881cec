"""The answer to whether an imported list has counted some games already."""

import click

history_option = click.option(
    "--history-only/--rate",
    "history_only",
    default=None,
    help="For games that an imported list may have counted already: keep them unrated, or rate them.",
)
