"""The manual and the help stay in step with the program."""

import re
import shlex
import shutil

import click
import pytest
from click.testing import CliRunner

from cli.main import cli
from ledger import api
from tests.manual import reference
from tests.support.office import Office
from tests.support.programs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = {tuple(context.command_path.split()[1:]): context for context in reference.contexts()}


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def command_lines(text):
    lines = re.findall(r"^ *(?:\$ )?rating-ledger (.*)$", text.replace("\\\n", " "), re.MULTILINE)
    return [shlex.split(re.split(r" [|>] ", line)[0], comments=True) for line in lines]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return Office(tmp_path)


def test_the_command_reference_is_current():
    assert text_of("docs/commands.md") == reference.page(), "run python -m tests.manual.reference"


def test_the_readme_names_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text_of("README.md")] == []


def test_every_help_has_an_example_of_its_own_command():
    for words, context in COMMANDS.items():
        examples = command_lines(context.get_help().partition("Example")[2])
        assert any(" ".join(words) in " ".join(example) for example in examples), words


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_options_and_links_on_a_page_exist(page):
    text = page.read_text(encoding="utf-8")
    blocks = "\n".join(re.findall(r"```(?:sh|bash|console|text)\n(.*?)```", text, re.DOTALL))
    for words in command_lines(blocks):
        words = words[2:] if words[0] in ("--db", "--folder") else words
        if words[0] in ("event", "checkpoint", "list") and words[1:] == ["1"]:
            continue  # a format's tag, not a command
        context = COMMANDS.get(tuple(words[:2])) or COMMANDS[words[0],]
        assert not isinstance(context.command, click.Group), words
        known = {name for option in context.command.get_params(context) for name in option.opts + option.secondary_opts}
        assert {word for word in words if re.match("--[a-z]", word)} <= known, words
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings], anchor


@pytest.mark.parametrize(
    "name", ["README.md", "docs/guide.md", "docs/disputes.md", "docs/federation.md", "docs/solving.md"]
)
def test_a_walk_through_runs_as_it_stands(checkout, name):
    for words in command_lines(text_of(name)):
        if "intake" in words:  # the demo's mail has a faulty report
            assert "1 faulty" in checkout.invoke(*words).stdout
        else:
            checkout.run(*words)
    assert checkout.read("audit", "verify")["ok"]
    assert any(not listed["imported"] for listed in checkout.read("audit", "replay")["lists"])


# Whether a page begins with the demo's ledger, and the examples that need a server, an engine or the reader's own file.
TAKEN_FOR_GRANTED = {
    "editions": (False, ["whatif"]),
    "screening": (True, []),
    "auditing": (True, ["checkpoint.txt", "acknowledge", "reissue"]),
    "database": (True, ["postgresql://"]),
    "desk": (True, ["serve"]),
    "upgrading": (True, []),
    "scheduler": (True, ["scheduler run", "OPEN09 open.trf"]),
    "statistics": (True, [".pgn"]),
}


@pytest.mark.parametrize("page", TAKEN_FOR_GRANTED)
def test_the_examples_of_the_other_pages_run(checkout, demo_run, monkeypatch, page):
    needs_demo, left_out = TAKEN_FOR_GRANTED[page]
    monkeypatch.setenv("RATING_LEDGER_BY", "Chair")
    examples = [
        words
        for words in command_lines(text_of(f"docs/{page}.md"))
        if not any(part in " ".join(words) for part in left_out)
    ]
    assert examples
    if needs_demo:
        shutil.copy(demo_run.db, checkout.db)
    for words in examples:
        checkout.run(*words)


def test_the_librarys_example_runs_and_its_page_names_the_whole_api(checkout, capsys):
    text = text_of("docs/library.md")
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], {})
    assert "Quillfeather, Maeve" in capsys.readouterr().out
    assert [name for name in api.__all__ if f"`{name}" not in text] == []


def test_the_shell_completes_commands_and_options():
    def completed(line):
        words = {
            "COMP_WORDS": line,
            "COMP_CWORD": str(len(line.split()) - 1),
            "_RATING_LEDGER_COMPLETE": "bash_complete",
        }
        return CliRunner().invoke(cli, env=words, prog_name="rating-ledger").output.split()

    assert completed("rating-ledger tourn") == ["plain,tournament"]
    assert completed("rating-ledger list show --pool ra") == ["plain,rapid"]
