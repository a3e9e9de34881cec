"""Norms and titles on record, and the lists that show them."""

import re

import pytest

from tests.players.test_refresh import refresh
from tests.support.office import Office
from tests.titles.events import ANN, ANN_IN_REPORT, BOB, chair, entrant, file, gauntlet, masters, open_ledger

CERTIFY = ("norm", "certify", "OPEN", ANN, "--title", "GM")


def titles(office, day):
    return {id: row["title"] for id, row in office.listed(day).items()}


def held(office, id):
    return [(one["title"], one["since"]) for one in office.read("title", "progress", id)["titles"]]


def test_a_chairman_certifies_a_norm_once_and_a_correction_flags_it(new_target, tmp_path):
    club = open_ledger(Office(tmp_path, new_target()).init("--rulebook", "fide"))
    file(club, "OPEN", gauntlet(club))
    assert [n["title"] for n in club.read("norm", "list", "--since", "2025-01-01")["uncertified"]] == ["GM", "IM"]
    assert "not-a-chairman" in club.refusal(*CERTIFY, "--by", "Clerk")
    chair(club, *CERTIFY)
    assert "Nothing changed" in chair(club, *CERTIFY).stdout
    (lower,) = club.read("norm", "list", "--since", "2025-01-01")["uncertified"]
    assert (lower["title"], lower["credited"]) == ("IM", 10)  # 4½ points would have done for that one

    corrected = chair(club, "results", "correct", "OPEN", gauntlet(club, "11======="), "--guests", "--reason", "slip")
    assert "GM norm of player 1001 in OPEN is in doubt" in corrected.stderr
    (norm,) = club.read("norm", "list")["norms"]
    assert (norm["credited"], norm["revoked"]) == (9, None)
    assert "½ point more" in norm["in_doubt"]
    assert "0 games in 0 norms" in club.run("title", "progress", ANN).stdout
    assert "in doubt" in club.refused("norm", "certificate", "OPEN", ANN, tmp_path / "it1.html", "--title", "GM")

    chair(club, "norm", "revoke", norm["event"], "--reason", "corrected")
    assert club.read("norm", "list")["norms"][0]["revoked"] == "2026-12-01"
    assert "it needed ½ point more" in club.refused(*CERTIFY, "--by", "Chair")
    assert "GM norm of 9 games, OPEN" in club.run("audit", "log", "--player", ANN).stdout
    found = [one["type"] for one in club.read("audit", "report")["findings"] if one["kind"] == "title"]
    assert sorted(found) == ["norm.certified", "norm.revoked"]
    assert club.read("audit", "verify")["ok"]


@pytest.mark.parametrize("source", ["register", "report", "FIDE's list", None])
def test_a_norm_among_members_is_found_wherever_their_titles_come_from(fide, source):
    """Six of nine against grandmasters rated 2480 is a GM norm. Against untitled players it is none."""
    field = masters(title="GM" if source == "report" else None)
    members = {one.id: {"name": one.name, "rating": 2480, "federation": one.federation} for one in field}
    for id, member in members.items():
        member |= {"fide_id": id, "title": "GM" if source == "register" else None}
    fide.open_with("2025-01-01", members | {ANN: {"name": "Invented, Ann", "rating": 2410}})
    if source == "FIDE's list":
        refresh(fide, "2025-01-01", *((one.id, one.name, "GM", "", 2480, "") for one in field))
    file(fide, "OPEN", gauntlet(fide, opponents=field, player=ANN_IN_REPORT._replace(title=None, sex=None)))
    found = fide.read("norm", "list", "--since", "2025-01-01")["uncertified"]
    assert [norm["title"] for norm in found] == (["GM", "IM"] if source else [])


def test_a_withdrawn_report_leaves_its_norm_flagged(club):
    file(club, "OPEN", gauntlet(club))
    chair(club, *CERTIFY)
    assert "in doubt" in chair(club, "results", "withdraw", "OPEN", "--reason", "wrong file").stderr
    assert "no report on file" in club.read("norm", "list")["norms"][0]["in_doubt"]


def test_each_list_shows_the_title_held_on_its_date_and_no_digest_moves(fide):
    fide.open_with("2025-01-01", {1: {"rating": 2300, "title": "WFM", "sex": "F"}, 2: 2200, 3: 2100})
    fide.publish_through("2025-05-01")
    digests = fide.read("list", "dates")
    fide.run("title", "award", 1, "FM", "--since", "2025-02-01")
    fide.run("title", "award", 1, "WGM", "--since", "2025-02-15")
    fide.run("title", "revoke", 1, "WGM", "--since", "2025-04-02", "--reason", "decision")
    fide.run("player", "amend", 2, "--title", "CM", "--on", "2025-03-01")
    refresh(fide, "2026-12-01", (3, "Invented 3", "IM", "", 2400, ""))
    days = [f"2025-0{month}-01" for month in range(1, 6)]
    assert [list(titles(fide, day).values()) for day in days] == [
        ["WFM", None, None],
        ["FM", None, None],
        ["WGM", "CM", None],
        ["WGM", "CM", None],
        ["FM", "CM", None],
    ]
    assert [fide.read("player", "show", id)["title"] for id in (1, 2, 3)] == ["FM", "CM", "IM"]
    assert held(fide, 1) == [("FM", "2025-02-01"), ("WFM", None)]
    assert fide.read("list", "dates") == digests
    fide.run("player", "amend", 1, "--federation", "ENG")
    assert "title:" not in fide.run("audit", "log", "--type", "players.amended", "--player", 1).stdout
    assert fide.read("audit", "verify")["ok"]


def test_a_later_opening_list_brings_its_titles_from_its_own_date(fide):
    for day, title in ("2025-01-01", "FM"), ("2025-02-01", "IM"):
        fide.open_with(day, {1: {"rating": 2400, "title": title}})
    assert [titles(fide, day)[1] for day in ("2025-01-01", "2025-02-01")] == ["FM", "IM"]
    assert fide.read("audit", "verify")["ok"]


def test_a_back_dated_amendment_mends_a_slip(fide):
    fide.open_with("2025-01-01", {1: {"rating": 2400, "title": "GM"}})
    fide.run("player", "amend", 1, "--title", "FM", "--on", "2025-01-01")
    assert (titles(fide, "2025-01-01"), held(fide, 1)) == ({1: "FM"}, [("FM", "2025-01-01")])


def test_fides_list_gives_both_of_a_womans_titles(fide):
    fide.open_with("2025-01-01", {1: {"rating": 2400, "sex": "F"}})
    refresh(fide, "2025-01-01", (1, "Invented 1", "IM", "WGM", 2400, ""))
    assert [title for title, _ in held(fide, 1)] == ["IM", "WGM"]
    assert [towards["title"] for towards in fide.read("title", "progress", 1)["progress"]] == ["GM"]


def test_a_merged_player_has_the_titles_of_both_ids(fide):
    fide.open_with("2025-01-01", {1: 2400, 2: {"rating": 2300, "title": "FM"}})
    fide.run("player", "merge", 2, "--into", 1, "--reason", "same")
    assert held(fide, 1) == [("FM", None)]
    fide.run("title", "revoke", 1, "FM", "--reason", "never held")
    assert held(fide, 1) == []


def test_a_direct_title_is_conditional_until_its_rating(fide):
    fide.open_with("2025-01-01", {1: 2099, 2: 2100, 3: 1500})
    for id in 1, 2:
        fide.run("title", "award", id, "FM", "--direct", "--on", "2025-01-01")
    fide.run("title", "award", 3, "CM", "--direct", "--unconditional", "--on", "2025-01-01")
    assert titles(fide, "2025-01-01") == {1: None, 2: "FM", 3: "CM"}
    assert "title-still-conditional" in fide.refusal("title", "award", 1, "FM")
    fide.play("WIN", "2025-01-10", [(1, 2, 1)])
    fide.publish("2025-02-01")
    (found,) = fide.read("title", "candidates")["candidates"]
    assert (found["id"], found["kind"], found["complete"]) == (1, "direct", True)
    fide.run("title", "award", 1, "FM")
    assert fide.read("player", "show", 1)["title"] == "FM"


ELSEWHERE = ("norm", "record", ANN, "--title", "IM", "--tournament", "Fjord", "--start", "2024-01-02", "--end")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("title", "award", BOB, "WFM"), "women's title"),
        (("title", "award", BOB, "XM"), "not a title"),
        (("title", "award", BOB, "FM", "--since", "2030-01-01"), "after the entry's own"),
        (("title", "revoke", BOB, "FM", "--reason", "x"), "holds no title"),
        (("norm", "revoke", 3, "--reason", "x"), "put no norm on record"),
        ((*ELSEWHERE, "2024-01-01"), "must end between"),
        ((*ELSEWHERE, "2024-01-10", "--games", 6), "number of games"),
    ],
)
def test_refusals(club, words, message):
    assert message in club.refused(*words, "--by", "Chair")


def test_a_book_without_titles_says_so_until_it_adopts_them(tmp_path):
    office = Office(tmp_path)
    book = tmp_path / "old.toml"
    book.write_text(office.run("rules", "export", "--rulebook", "fide-2009").stdout.split("[[titles]]")[0])
    office.init("--rulebook", book).open_with("2009-07-01", {1: 2300})
    office.publish("2009-09-01")
    assert "no-title-rules" in office.refusal("title", "candidates")
    assert "title regulations differ" in office.run("rules", "adopt", "fide-titles").stdout
    assert "Nothing changed" in office.run("rules", "adopt", "fide-titles").stdout
    assert office.read("title", "candidates")["candidates"][0]["title"] == "FM"
    marked = {rule["key"] for rule in office.read("title", "rules")["rules"] if rule["unconfirmed"]}
    assert marked and all(key.startswith("solving_") for key in marked)


def text_of(path):
    return " ".join(re.sub("<[^>]*>", " ", path.read_text("utf-8").split("</style>")[1]).split())


def test_the_papers(club):
    opponents = [entrant(2, 2100, "FM", "IRL", name="<b>Bold</b>, Invented"), *masters(10, rating=2520)[1:]]
    file(club, "OPEN", gauntlet(club, "1111=====0", opponents))
    chair(club, *CERTIFY, "--on", "2025-02-01")
    chair(club, "title", "award", ANN, "IM", "--since", "2025-03-01")
    it1, own = club.folder / "it1.html", club.folder / "own.html"
    club.run("norm", "certificate", "OPEN", ANN, it1, "--title", "GM")
    club.run("player", "certificate", ANN, own)
    # (2200 + 8 × 2520) / 9 = 2484, and 72% adds 166. Six points would have done.
    for expected in (
        "1 &lt;b&gt;Bold&lt;/b&gt;, Invented 700002 IRL FM 2100 2200 1",
        "after the norm (1.4.1e)",
        "WFM 4 8 1 9 9 8 0 0 1 0 0",
        "Excess 9 2484 2650 6 6½ ½",
        "Certified by Chair on 1 February 2025",
    ):
        assert expected in text_of(it1)
    for expected in "Standard 1900 active 1 January 2025 1900", "Master Held since 1 March 2025", "WGM Woman Grand":
        assert expected in text_of(own)
    for paper in it1, own:
        assert club.read("audit", "verify", "--checkpoint", paper)["ok"]


def test_a_norm_certificate_withholds_private_opponents_unless_asked(club):
    """One is in the report as a member, and the other as a guest."""
    member, guest = entrant(2, federation="IRL", name="Invented, Bob", id=555001), entrant(3, name="Hidden, Hilda")
    club.run("player", "amend", BOB, "--fide-id", 555001, "--by", "Clerk")
    file(club, "OPEN", gauntlet(club, "111111111", [member, guest, *masters(10)[2:]]))
    club.run("player", "add", "--id", 1003, "--name", "Hidden, Hilda", "--by", "Clerk")
    for id in BOB, 1003:
        club.run("player", "amend", id, "--private", "--by", "Clerk")
    paper, personal = club.folder / "it1.html", ("Invented, Bob", "555001", "Hidden, Hilda", "700003")
    command = "norm", "certificate", "OPEN", ANN, paper, "--title", "GM"
    assert "2 private opponents. FIDE needs every name. Add --name-private." in club.run(*command).stderr
    assert [word for word in (*personal, "700004") if word in text_of(paper)] == ["700004"]
    club.run(*command, "--name-private")
    assert all(word in text_of(paper) for word in personal)


def test_a_refusal_names_missing_fide_ratings_as_its_cause(fide):
    office = open_ledger(fide)
    file(office, "HOME", office.games([(ANN, BOB, 1)] * 9))
    assert "no-fide-rating" in office.refusal("norm", "certify", "HOME", ANN, "--title", "IM", "--by", "Chair")
