"""The ledger `in-parts-2010`, whose lists the first version of the arithmetic got wrong. All players are invented.

Its last list is that of May 2010, under the book fide-2009. It holds:

    TEN      a round robin with two newcomers and a guest, sent in two parts for March's list
    SIX      a double round robin with a newcomer, with one cycle on March's list and one on May's
    CLUB     a newcomer's ten games, sent as two and eight for May's list
    FIRST    a newcomer's first Swiss, which a revision of March's list added after their SECOND
    LEAGUE   a part was waiting at each of two reissues. The audit failed both, and a chairman acknowledged the first
"""

import pytest

from checker.verdict import check
from tests.checker.federation import body_of, checked, lines_of, written
from tests.frozen.test_frozen_ledgers import thawed
from tests.rating.cast import column

# By id: the rating on May's list as it was published, and as the same release gave it for whole reports in good time.
RATINGS = {
    "TEN": {
        1: (2198, 2184),
        2: (2107, 2089),
        3: (2056, 2071),
        4: (2046, 2056),
        5: (1917, 1906),
        6: (1955, 1977),
        7: (1831, 1825),
        8: (None, 2104),
        9: (None, 2027),
    },
    "SIX": {16: (None, 1973)},
    "FIRST": {51: (1500, 1384)},
}
PUBLISHED = {id: published for event in RATINGS.values() for id, (published, _) in event.items()}
MENDED = {id: mended for event in RATINGS.values() for id, (_, mended) in event.items()}
OF_SIX, OF_CLUB = 16, 31


@pytest.fixture
def office(tmp_path):
    return thawed(tmp_path, "in-parts-2010")


def every_check_passes(office):
    found = office.read("audit", "verify")
    assert (found["problems"], found["acknowledged"]) == ([], [])
    for file in "export", "history":
        verdict = check(written(office, file))
        assert verdict.ok and not verdict.acknowledged, verdict


def test_its_lists_stand_as_published_and_it_can_be_backed_up(office, tmp_path):
    may = office.listed("2010-05-01")
    assert column(may, "rating", *PUBLISHED) == [*PUBLISHED.values()]
    assert may[OF_CLUB]["games"] == 8
    every_check_passes(office)
    office.run("db", "backup", tmp_path / "backup.db")


def test_the_next_list_brings_the_fix_as_a_correction_with_its_cause(office):
    may = office.listed("2010-05-01")
    moved = [player for player in office.read("list", "diff")["players"] if player["after"] != player["before"]]
    assert {player["id"]: player["after"] for player in moved} == MENDED
    for player in moved:
        assert ["engine 2" in cause["what"] for cause in player["corrections"]] == [True]

    july = office.publish("2010-07-01")
    assert column(july, "rating", *MENDED) == [*MENDED.values()]
    corrections = {id: MENDED[id] - published for id, published in PUBLISHED.items() if published}
    assert {id: row["correction"] for id, row in july.items() if row["correction"]} == corrections
    assert office.listed("2010-05-01") == may
    every_check_passes(office)


def test_a_revision_brings_the_fix_too_and_counts_all_of_a_newcomers_games(office):
    office.run("list", "reissue", "--reason", "The program was mended", "--on", "2010-05-10")
    may = office.listed("2010-05-01")
    assert column(may, "rating", *MENDED) == [*MENDED.values()]
    # Five of the ten games of SIX had counted in the period before.
    assert column(may, "games", OF_CLUB, OF_SIX) == [10, 5]
    every_check_passes(office)


def test_the_checker_allows_no_return_to_the_first_version(office, tmp_path):
    office.publish_through("2010-09-01")
    lines = lines_of(written(office, "history"))
    body_of(lines, "list.published")["engine"] = 1
    assert "could use none before 2" in checked(tmp_path, lines).problems[0].message
