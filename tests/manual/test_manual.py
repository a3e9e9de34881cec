"""The manual and the help stay in step with the program."""

import re
import shlex
import shutil
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from cli.main import cli
from ledger import api
from tests.manual import reference
from tests.support.office import Office
from tests.support.programs import ROOT

GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *GUIDES, *sorted((ROOT / "docs").glob("*.md"))]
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
    names = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [name for name in names if f"({name})" not in text_of("README.md")] == []


def test_every_help_has_an_example_of_its_own_command():
    for words, context in COMMANDS.items():
        examples = command_lines(context.get_help().partition("Example")[2])
        assert any(" ".join(words) in " ".join(example) for example in examples), words


def options_of(context):
    return {name for option in context.command.get_params(context) for name in option.opts + option.secondary_opts}


def options_in(words):
    return {word for word in words if re.match("--[a-z]", word)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_options_and_links_on_a_page_exist(page):
    text = page.read_text(encoding="utf-8")
    blocks = re.findall(r"```(?:sh|bash|console|text)\n(.*?)```", text, re.DOTALL)
    for words in command_lines("\n".join([*blocks, *re.findall("^    rating-ledger .*", text, re.MULTILINE)])):
        words = words[2:] if words[0] in ("--db", "--folder") else words
        if words[-1] == "1" and page.name == "event-format.md":
            continue  # a format's tag, not a command
        context = COMMANDS.get(tuple(words[:2])) or COMMANDS[words[0],]
        assert not isinstance(context.command, click.Group), words
        assert options_in(words) <= options_of(context), words
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings], anchor


def test_the_commands_and_options_inside_sentences_exist():
    # The others are those of the checker, the benchmarks and rsync.
    anywhere = {"--all", "--scale", "--delete"}.union(*map(options_of, COMMANDS.values()))
    for page in PAGES:
        prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        for words in map(str.split, re.findall("`([^`]+)`", prose) if page.name != "commands.md" else ()):
            context = COMMANDS.get(tuple(words[:2])) or COMMANDS.get(tuple(words[:1]))
            if context and words[1:]:
                assert not isinstance(context.command, click.Group), (page.name, words)
                assert options_in(words) <= options_of(context), (page.name, words)
            elif words[0].startswith("--"):
                assert options_in(words) <= anywhere, (page.name, words)


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.name)
def test_the_labels_in_a_guide_are_on_the_desk_or_the_site(page):
    sources = [path for path in (ROOT / "web").rglob("*") if path.suffix in (".py", ".html")]
    shown = "".join(path.read_text(encoding="utf-8") for path in sources if path != reference.DESK_GUIDE)
    bold = [" ".join(words.split()) for words in re.findall(r"\*\*([^*]+)\*\*", page.read_text(encoding="utf-8"))]
    assert [label for label in bold if not label.endswith(".") and label not in shown] == []


def test_the_desk_has_the_organisers_guide_as_it_stands():
    assert text_of(reference.DESK_GUIDE) == reference.desk_guide(), "run python -m tests.manual.reference"
    assert "](" not in text_of(reference.GUIDE), "the desk has no other page of the manual to link to"


def test_the_version_is_that_of_the_changelogs_newest_release():
    newest = re.search(r"^## (\d\S*)", text_of("CHANGELOG.md"), re.MULTILINE)[1]
    assert CliRunner().invoke(cli, ["--version"]).output == f"rating-ledger, version {newest}\n"


# Each of these starts its own ledger.
WALK_THROUGHS = [
    "README.md",
    *(f"docs/{page}.md" for page in ("command-line", "lists", "players", "solving", "tournaments")),
    *(f"docs/guides/{page}.md" for page in ("moving-in", "year-end")),
]


@pytest.mark.parametrize("name", WALK_THROUGHS)
def test_a_walk_through_runs_as_it_stands(checkout, monkeypatch, name):
    monkeypatch.setenv("RATING_LEDGER_BY", "Your Name")
    for words in command_lines(text_of(name)):
        words = words[2:] if words[0] == "--db" else words
        if "intake" in words:  # the demo's mail has a faulty report
            assert "1 faulty" in checkout.invoke(*words).stdout
        else:
            checkout.run(*words)
    assert checkout.read("audit", "verify")["ok"]
    assert any(not listed["imported"] for listed in checkout.read("audit", "replay")["lists"])


# Whether a page begins with the demo's ledger, and the examples that need a server, an engine or the reader's own file.
TAKEN_FOR_GRANTED = {
    "CHANGELOG.md": (True, []),
    "docs/auditing.md": (True, ["checkpoint.txt", "acknowledge", "reissue"]),
    "docs/checker.md": (True, []),
    "docs/database.md": (True, ["postgresql://"]),
    "docs/desk.md": (True, ["serve"]),
    "docs/editions.md": (False, ["whatif"]),
    "docs/files.md": (True, []),
    "docs/irish.md": (False, []),
    "docs/leagues.md": (True, []),
    "docs/privacy.md": (True, []),
    "docs/scheduler.md": (True, ["scheduler run"]),
    "docs/screening.md": (True, []),
    "docs/sections.md": (True, [".trf"]),
    "docs/statistics.md": (True, [".pgn"]),
    "docs/us-chess.md": (False, ["--floor"]),
}


@pytest.mark.parametrize("page", TAKEN_FOR_GRANTED)
def test_the_examples_of_the_other_pages_run(checkout, demo_run, monkeypatch, page):
    needs_demo, left_out = TAKEN_FOR_GRANTED[page]
    monkeypatch.setenv("RATING_LEDGER_BY", "Chair")
    examples = [
        words for words in command_lines(text_of(page)) if not any(part in " ".join(words) for part in left_out)
    ]
    assert examples
    if needs_demo:
        shutil.copy(demo_run.db, checkout.db)
    for words in examples:
        checkout.run(*words)


def test_a_player_and_an_auditor_can_check_the_lists(checkout, demo_run):
    shutil.copy(demo_run.db, checkout.db)
    text = text_of("docs/guides/checking.md")
    # The site offers these three.
    checkout.run("audit", "history", "history.jsonl", "--checker", "checker.pyz")
    checkout.run("list", "export", "bulletin.txt")
    for words in command_lines(text):
        checkout.run(*words)
    checks = re.findall("^ *python3 (.*)", text, re.MULTILINE)
    assert len(checks) == 4
    for line in checks:
        said = subprocess.run([sys.executable, "-I", *line.split()], check=True, capture_output=True, text=True).stdout
        assert "PASSED" in said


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
