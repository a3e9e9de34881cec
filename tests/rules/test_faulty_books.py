"""A faulty rule book is refused with its key and the reason."""

import pytest

from ledger.errors import BadFile
from ledger.formats import rulebooks
from tests.support.office import Office

EXTENDS = 'extends = "fide"\n'
EDITION = EXTENDS + "[[standard]]\neffective = 2027-01-01\n"
NEXT = "\n[[standard]]\neffective = 2028-01-01\n"
COMPRESSION = "compression_below = 1800\ncompression_share = 0.5"

FAULTS = [
    (EDITION + "k_newcommer = 32", "of 2027-01-01, k_newcommer: unknown key; did you mean k_newcomer?"),
    (EDITION + "team_scores = 2", "team_scores: unknown key"),
    (EDITION + "tables.expectations = 1", "did you mean expectation?"),
    (EDITION + 'name = "ours"', "name: this key belongs at the top"),
    (EXTENDS + "floor = 1000", "floor: this key belongs to an edition"),
    (EXTENDS + "[[standart]]", "did you mean standard?"),
    (EXTENDS + "[standard]", "with the line [[standard]]"),
    (EXTENDS + 'name = "Our rules"', "name: give up to 60 letters"),
    (EXTENDS + "[[standard]]\nfloor = 1000", "needs its date"),
    (EDITION.replace("2027-01-01", "2025-10-01"), "2025-10-01 and 2025-10-01 overlap"),
    (EDITION + NEXT.replace("2028", "2026"), "2027-01-01 and 2026-01-01 overlap"),
    (EDITION.replace("2027-01-01", '"1/1/2027"'), "effective: give a date such as"),
    (EDITION.replace("2027", "9999"), "effective: give a date between"),
    (EDITION + 'floor = "1000"', "floor: give a whole number"),
    (EDITION + "floor = 1000.5", "floor: give a whole number"),
    (EDITION + "bonus = true", "bonus: give a number"),
    (EDITION + "bonus = nan", "bonus: it must be a finite number"),
    (EDITION + "bonus = 12.345", "bonus: give at most two decimal places"),
    (EDITION + 'round_average = "no"', "round_average: give true or false"),
    (EDITION + 'rounding = "up"', "rounding: it must be 'half-up' or"),
    (EDITION + "k_top = 0", "k_top: it must be greater than or equal to 1"),
    (EDITION + "list_months = []", "list_months: give at least one month"),
    (EDITION + "list_months = [1, 13]", "list_months, item 2: it must be less than or equal to 12"),
    (EDITION + "unconfirmed = 5" + NEXT, "of 2027-01-01, unconfirmed: give a list"),
    (EDITION + 'unconfirmed = ["flor"]', "'flor', which is not a key"),
    (EDITION + "tables = 5" + NEXT, "tables: state `tables.expectation`"),
    (EDITION + "tables.expectation = [[0, 3, 50], [5, 735, 99]]", "a hole between the gaps 3 and 5"),
    (EDITION + "tables.expectation = [[0, 3, 50], [3, 735, 99]]", "an overlap between the gaps 3 and 3"),
    (EDITION + "tables.expectation = [[0, 3, 50], [4, 10, 51]]", "a hole after the gap 10"),
    (EDITION + "tables.expectation = [[1, 3, 50]]", "must begin at a gap of 0"),
    (EDITION + "tables.expectation = [[0, 3, 50], [4, 9, 60], [10, 20, 55]]", "falls at a gap of 10"),
    (EDITION + "tables.expectation = [[0, 3]]", "a band has three numbers"),
    (EDITION + f"tables.difference = {list(range(100))}", "tables.difference: give 101 numbers, not 100"),
    (EDITION + f"tables.difference = {list(range(101, 0, -1))}", "must rise with the score"),
    (EDITION + "compression_below = 1800", "`compression_share` go together"),
    (EDITION.replace("01-01", "12-15") + COMPRESSION + NEXT, "of 2027-12-15, compression_below: the next edition"),
    (EDITION + "floor = 2300", "nobody could get a first rating"),
    (EDITION + "starts_from_standard = true", "is for the rapid and blitz pools"),
    (EDITION + 'based_on = "blitz"', "based_on = 'blitz' names no earlier pool"),
    (EXTENDS + "[[solving]]\neffective = 2027-01-01\nlowest_coefficient = 5", "is above `highest_coefficient`"),
    ('name = "ours"\n[[standard]]\nmethod = "elo"', "[[standard]] number 1, list_months: this key is missing"),
    ('name = "ours"', "holds no edition"),
    ('extends = "current"', "names no rule book at hand"),
    (EDITION + "source = “Congress”\n", "The line reads 'source = “Congress”'"),
    (EDITION + "floor = 1\nfloor = 2", "The line reads 'floor = 2'"),
    (EDITION + "bonus = 1e99999999999999999999", "too large"),
    (EDITION + "floor = 0x" + "f" * 5000, "too large"),
    (EDITION + "floor = " + "[" * 250 + "]" * 250, "nested too deeply"),
]


@pytest.mark.parametrize(("text", "reason"), FAULTS, ids=[reason for _, reason in FAULTS])
def test_fault(text, reason):
    with pytest.raises(BadFile, match=r"^ours\.toml") as refusal:
        rulebooks.from_text(text, "ours.toml")
    assert reason in str(refusal.value)


@pytest.mark.parametrize("word", ["x" * 5000, r"\u001b[2J"], ids=["long", "control character"])
@pytest.mark.parametrize(
    "text",
    [
        '"WORD" = 1',
        'extends = "WORD"',
        '["WORD"]\n["WORD"]',
        EDITION + '"WORD" = 1',
        EDITION + 'tables."WORD" = 1',
        EDITION + 'unconfirmed = ["WORD"]',
        EDITION + 'based_on = "WORD"',
        EXTENDS + '[[standard]]\neffective = "WORD"',
        EXTENDS + '[[standard]]\neffective = "WORD"\nbased_on = "blitz"',
        EXTENDS + '[[solving]]\neffective = "WORD"\nbased_on = "irish"',
    ],
)
def test_a_refusal_quotes_only_a_short_and_printable_part_of_the_file(text, word):
    with pytest.raises(BadFile) as refusal:
        rulebooks.from_text(text.replace("WORD", word), "ours.toml")
    assert all(len(line) < 300 and line.isprintable() for line in str(refusal.value).split("\n"))


def test_a_refusal_lists_at_most_a_hundred_faults():
    with pytest.raises(BadFile, match=r"key_99: unknown key\n  and 900 more$"):
        rulebooks.from_text(EDITION + "".join(f"key_{number} = 1\n" for number in range(1000)), "ours.toml")


def test_each_fault_is_reported_once_and_nothing_is_written(fide):
    path = fide.folder / "ours.toml"
    path.write_text(EDITION + "flor = 1000\nk_top = 0" + NEXT)
    lines = fide.refused("rules", "adopt", path).splitlines()
    assert sorted(line.split(":")[0].strip() for line in lines[1:]) == [
        "[[standard]] of 2027-01-01, flor",
        "[[standard]] of 2027-01-01, k_top",
    ]


def test_a_misspelt_extends_is_named_where_there_is_no_ledger(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text('extends = "FIDE"')
    result = Office(tmp_path).invoke("rules", "show", "--rulebook", path)
    assert result.exit_code == 1
    assert "extends = 'FIDE' names no rule book" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_saved_on_windows_are_read(tmp_path, encoding):
    path = tmp_path / "ours.toml"
    path.write_text(EDITION + 'source = "Kongres w Łodzi"\n', encoding=encoding, newline="\r\n")
    assert rulebooks.load(path).standard[-1].source == "Kongres w Łodzi"


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"a." * 20_000 + b"a = 1", "200 dots on a line"),
        (b"[[standard]]\n" * 101, "100 editions"),
        (b"", "is empty"),
        (b"PK\3\4\0\0\0\0\0\0word/", "not a text file"),
        (b"#" * 200_001, "limit of 200,000 bytes"),
        (None, "neither a file nor a shipped rule book"),
    ],
    ids=["dotted key", "editions", "empty", "binary", "large", "missing"],
)
def test_files_that_are_no_rule_book(tmp_path, content, reason):
    path = tmp_path / "ours.toml"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(BadFile, match=reason):
        rulebooks.load(path)


def test_a_book_in_a_code_page_is_read_with_a_warning(tmp_path):
    (path := tmp_path / "ours.toml").write_text(EDITION + 'source = "Congrès"\n', encoding="cp1252")
    said = []
    assert rulebooks.load(path, warn=said.append).standard[-1].source == "Congrès"
    assert len(said) == 1 and '"Congrès"' in said[0]


def test_a_book_without_a_name_takes_its_files(tmp_path):
    (path := tmp_path / "Règles 2027.toml").write_text(EDITION + 'source = "Ours"\n')
    assert rulebooks.load(path).name == "regles-2027"
