"""The library states causes and facts, and only the command line speaks of commands and options."""

import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter

import click
import pytest

import ledger
from cli.main import cli
from cli.support.remedies import REMEDIES, remedy, worded
from ledger import api, publication
from ledger.common.step_names import STEP_NAMES
from ledger.errors import Refusal, StoreError
from ledger.messages import Message, joined, replaced
from ledger.players.identity import Verdict
from ledger.players.unsettled import Unsettled
from ledger.projections.state.lifecycle import OPEN_WHEN
from ledger.store.database import Database

LIBRARY = Path(ledger.__file__).parent
OPTION = re.compile(r"(?<![\w(-])--[a-z][a-z-]*")
# What a remedy may quote besides a command: the words of a map, and commands of the system.
NOT_COMMANDS = {"id", "new", "guest", "chgrp", "chmod 600", "chmod 640", "chmod 660"}
LISTS = {"officers": ["Chair"], "open_steps": list(OPEN_WHEN), "fields": ["place", "host", "arbiter", "time_control"]}


@cache
def commands():
    """The options of each command, by its words."""
    found, waiting = {}, [("", cli)]
    for words, command in waiting:
        found[words] = {name for option in command.params for name in (*option.opts, *option.secondary_opts)}
        if isinstance(command, click.Group):
            context = click.Context(command)
            for name in command.list_commands(context):
                waiting.append((f"{words} {name}".strip(), command.get_command(context, name)))
    return found


@cache
def runnable():
    """The commands that are not groups."""
    return {words for words in commands() if words and not any(other.startswith(f"{words} ") for other in commands())}


@cache
def nodes():
    paths = sorted(set(LIBRARY.rglob("*.py")) - {LIBRARY / "common" / "step_names.py"})
    return [(path, node) for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]


def causes_given():
    """Each cause that the library gives, with the names of the facts beside it."""
    for _, call in nodes():
        given = {keyword.arg: keyword.value for keyword in call.keywords} if isinstance(call, ast.Call) else {}
        if cause := given.pop("cause", None):
            for choice in (cause.body, cause.orelse) if isinstance(cause, ast.IfExp) else (cause,):
                if isinstance(choice, ast.Constant) and choice.value:
                    yield choice.value, set(given)


def facts_named(cause):
    return {name for _, name, _, _ in Formatter().parse(REMEDIES[cause]) if name}


def test_the_library_names_no_command_and_no_option():
    texts = [(path, node.value) for path, node in nodes() if isinstance(node, ast.Constant)]
    texts += [(path, path.read_text(encoding="utf-8")) for path in LIBRARY.rglob("*.html")]
    any_one, of_two_words = "|".join(runnable()), "|".join(words for words in runnable() if " " in words)
    command = re.compile(rf"(`|rating-ledger )({any_one})\b|^({of_two_words})$")
    options = set().union(*commands().values())
    naming = [
        (path.name, text)
        for path, text in texts
        if isinstance(text, str) and (command.search(text) or options.intersection(OPTION.findall(text)))
    ]
    assert naming == []


def test_each_cause_has_a_remedy_and_gives_the_facts_that_it_names():
    given = list(causes_given())
    assert {cause for cause, _ in given} == set(REMEDIES)
    assert [cause for cause, facts in given if facts_named(cause) - facts] == []


def test_each_command_and_option_in_a_remedy_exists():
    for cause in REMEDIES:
        text = remedy(cause, {name: LISTS.get(name, "X") for name in facts_named(cause)})
        assert set(OPTION.findall(text)) <= set().union(*commands().values()), cause
        for quoted in set(re.findall("`([^`]*)`", text)) - NOT_COMMANDS:
            words = next((words for words in runnable() if f"{quoted} ".startswith(f"{words} ")), None)
            assert words, cause
            assert set(OPTION.findall(quoted)) <= commands()[words], cause


def test_each_step_of_a_tournament_has_its_command():
    assert list(STEP_NAMES) == list(OPEN_WHEN)
    assert set(STEP_NAMES.values()) <= runnable()


def test_a_message_keeps_its_cause_inside_another():
    with pytest.raises(Refusal) as raised:
        raise Refusal("The id 7 is taken.", cause="id-taken", id=7)
    advice = "Choose another, or use `player amend 7`."
    outer = replaced(joined("\n", ["Rows:", Message("line 2: ", raised.value), "line 3: It is empty."]), "\n", "\n  ")
    assert outer == "Rows:\n  line 2: The id 7 is taken.\n  line 3: It is empty."
    assert worded(outer) == f"Rows:\n  line 2: The id 7 is taken. {advice}\n  line 3: It is empty."
    again = Refusal(raised.value)
    assert (str(again), again.cause, again.facts) == ("The id 7 is taken.", "id-taken", {"id": 7})


def test_a_program_gets_the_open_steps_of_the_command_lines_json(office):
    office.register("CUP", "2009-07-20")
    with api.Ledger(office.db) as opened, opened.reading() as view:
        steps = api.tournament_details(view, "CUP").open_steps
    assert steps == office.read("tournament", "show", "CUP")["open_steps"]
    assert steps[:2] == ["results submit", "tournament amend"]


def test_a_backup_that_fails_keeps_the_advice_about_its_cause(office, monkeypatch):
    def fail(database):
        raise StoreError("It is damaged.", cause="damaged-database")

    monkeypatch.setattr(Database, "snapshot", fail)
    assert "damaged-database" in office.refusal("db", "backup", office.folder / "backup.db")


def test_an_error_among_the_steps_of_publishing_stays_text(office, monkeypatch):
    monkeypatch.setattr(publication, "publish_by_hand", lambda *_: [Refusal("\x1b]0;a\x07", cause="damaged-record")])
    remedy = "Run `audit verify`. If it blames only the cache, run `db rebuild`."
    assert office.refused("list", "publish", "--due") == f"Error: ?]0;a? {remedy}\n"


def test_the_note_on_an_unsettled_player_keeps_its_advice():
    fault = Message("registered already", cause="already-registered")
    player = Unsettled("Quill, Ada", entrant=None, verdict=Verdict(), fault=fault)
    assert "`player add`" in worded(player.note)
