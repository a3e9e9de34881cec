"""Writes docs/commands.md from the commands' own help: python -m tests.manual.reference"""

import click

from cli.main import cli
from tests.support.programs import ROOT

PAGE = ROOT / "docs/commands.md"


def contexts(command=cli, name="rating-ledger", parent=None):
    """One for every command and group, in the order of the help."""
    context = click.Context(command, parent, name, terminal_width=110, **command.context_settings)
    yield context
    for child in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from contexts(command.get_command(context, child), child, context)


def page():
    sections = ["# Commands\n\nGenerated from `--help`. [The guide](guide.md) has what all commands share.\n"]
    for context in contexts():
        words = context.command_path.split()[1:]
        heading = f"{'#' * (len(words) + 1)} {' '.join(words)}\n\n" if words else ""
        sections.append(f"{heading}```text\n{context.get_help()}\n```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
