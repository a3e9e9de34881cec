import re

from ledger.formats import rulebooks
from tests.rules.manual import COMMAND, PAGE, PAGES, regenerated


def test_the_tables_of_editions_and_keys_are_current():
    for path in PAGES:
        assert path.read_text(encoding="utf-8") == regenerated(path), (
            f"docs/{path.name} is stale. Regenerate it with: {COMMAND}"
        )


def test_the_manuals_amendment_is_that_of_the_example_file():
    (shown,) = re.findall(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), flags=re.DOTALL)
    example = rulebooks.load(PAGE.parents[1] / "examples" / "rules" / "six-lists.toml")
    assert rulebooks.from_text(shown, "the manual").standard == example.standard
