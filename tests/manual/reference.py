"""Writes docs/commands.md from the commands' help, and the desk's guide from the manual's page for organisers.

Run it with: python -m tests.manual.reference
"""

import click
from markdown_it import MarkdownIt

from cli.main import cli
from tests.support.programs import ROOT

PAGE = ROOT / "docs/commands.md"
GUIDE = ROOT / "docs/guides/organiser.md"
DESK_GUIDE = ROOT / "web/desk/templates/organiser/guide.html"


def contexts(command=cli, name="rating-ledger", parent=None):
    """One for every command and group, in the order of the help."""
    context = click.Context(command, parent, name, terminal_width=110, **command.context_settings)
    yield context
    for child in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from contexts(command.get_command(context, child), child, context)


def page():
    sections = ["# Commands\n\nGenerated from `--help`. [The command line](command-line.md) has what they all share.\n"]
    for context in contexts():
        words = context.command_path.split()[1:]
        heading = f"{'#' * (len(words) + 1)} {' '.join(words)}\n\n" if words else ""
        sections.append(f"{heading}```text\n{context.get_help()}\n```\n")
    return "\n".join(sections)


def desk_guide():
    """Each section of the page is a card."""
    render = MarkdownIt().render
    opening, *sections = GUIDE.read_text(encoding="utf-8").split("\n## ")
    cards = "".join(f'<section class="card guide">\n{render("## " + section)}</section>\n' for section in sections)
    return (
        "{# Generated from docs/guides/organiser.md by: python -m tests.manual.reference -#}\n"
        '{% extends "page.html" %}\n{% block content %}\n{{ ui.heading(title) }}\n'
        + render(opening.partition("\n")[2])
        + cards
        + "{% endblock %}\n"
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
    DESK_GUIDE.write_text(desk_guide(), encoding="utf-8")
