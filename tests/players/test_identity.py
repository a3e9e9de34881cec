"""The judgement of who is who, without a ledger. All players are invented."""

import pytest

from ledger.common.likeness import likeness
from ledger.players.identity import Member, Person, judge, judge_together

NAME = "Quarrendon, William"
WILLIAM = Member(1, (NAME,), 1975, 1820, "IRL")
WITH_THE_ID = WILLIAM._replace(found_by="ledger id")
YEAR = 2025


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (NAME, "william QUARRENDON", "same"),
        (NAME, "QuarrendonWilliam", "same"),
        ("O'Hallorane, Méabh", "Meabh OHallorane", "same"),
        ("Grünhold, Jörg", "Gruenhold, Joerg", "same"),
        ("Перов, Иван", "Perov, Ivan", "same"),
        ("林 小雨", "林小雨", "same"),
        (NAME, "Quarendon, William", "spelling"),
        (NAME, "Quarrendon, Wiliam", "spelling"),
        (NAME, "Quarrendon, William J.", "spelling"),
        (NAME, "Quarrendon, Will", "form"),
        (NAME, "Bill Quarrendon", "form"),
        (NAME, "Quarrendon, W.", "form"),
        (NAME, "Quarrendon, Patrick William", "form"),
        ("Vellacourt, Mikhail", "Vellacourt, Mik", "form"),
        ("Vellacourt, Mario", "Vellacourt, Maria", "form"),
        (NAME, "Quarrendon, Edith", "surname"),
        (NAME, "Quarr, William", "given name"),
        ("Li, Wen", "Liu, Wei", "different"),
        ("王小明", "王大明", "different"),
    ],
)
def test_likeness(one, other, expected):
    assert likeness(one, other) == likeness(other, one) == expected


@pytest.mark.parametrize(
    ("person", "doubt"),
    [
        (Person(), None),
        (Person(NAME, 1976, 1790), None),
        (Person("Quarendon, Bill"), None),
        (Person(NAME, federation="ENG"), None),
        (Person(NAME, 1975, 1300), None),  # another list's rating
        (Person("Quarrendon, Liam", 1975, 1820), None),
        (Person(NAME, 2016), "conflict"),
        (Person(NAME, None, 2300, "IRL"), None),  # FIDE's rating
        (Person(NAME, None, 2300, "NOR"), "conflict"),
        (Person(NAME, None, 900, "IRL"), "conflict"),
        (Person(rating=2400), "conflict"),
        (Person(federation="NOR"), "conflict"),
        (Person("Quarrendon, Edith", 1975), "conflict"),
        (Person("Stannowick, Ralf", 1975, 1820), "conflict"),
    ],
)
def test_an_id_holds_unless_the_rest_speaks_against_it(person, doubt):
    assert judge(person, [WITH_THE_ID], YEAR).doubt == doubt


@pytest.mark.parametrize(
    ("person", "doubt"),
    [
        (Person(NAME, 2018, is_unrated=True), "conflict"),
        (Person(NAME, 1975, is_unrated=True), None),
        (Person(NAME, 2012, 1800), None),
        (Person(NAME, 2012), None),  # a file with no ratings at all
    ],
)
def test_an_unrated_child_does_not_pass_for_a_rated_member_of_unknown_age(person, doubt):
    assert judge(person, [WITH_THE_ID._replace(birth_year=None)], YEAR).doubt == doubt


@pytest.mark.parametrize(
    ("person", "outcome"),
    [
        (Person("William Quarrendon"), "member"),
        (Person(NAME, 1974, 1760), "member"),
        (Person("Quarendon, William", 1975), "member"),
        (Person("Quarendon, William", rating=1800), "member"),
        (Person("Quarendon, William"), "doubt"),
        (Person("Quarrendon, Bill", 1975, 1820), "doubt"),
        (Person("Quarrendon, Liam", 1975), "doubt"),
        (Person(NAME, 1975, 1820, has_id=True), "doubt"),
        (Person(NAME, 1957), "doubt"),
        (Person(NAME, 1975, 2300, "NOR"), "doubt"),
        (Person(NAME, 2001, federation="NOR"), "stranger"),
        (Person("Quarrendon, Bill", 2012), "stranger"),
        (Person("Quarrendon, Edith"), "stranger"),
        (Person("Quarrendon, Edith", 1977, 1820), "stranger"),
        (Person("Stannowick, William", 1975, 1820), "stranger"),
    ],
)
def test_a_name_without_a_members_id(person, outcome):
    verdict = judge(person, [WILLIAM], YEAR)
    assert ("member" if verdict.member else "doubt" if verdict.doubt else "stranger") == outcome


def test_a_private_members_name_is_never_a_strangers():
    assert judge(Person(NAME, 2001, federation="NOR"), [WILLIAM._replace(private=True)], YEAR).doubt


@pytest.mark.parametrize(("person", "doubt"), [(Person(NAME, rating=1560), "better fit"), (Person(NAME), None)])
def test_a_namesake_who_fits_better_is_proposed_first(person, doubt):
    verdict = judge(person, [WITH_THE_ID, Member(2, (NAME,), None, 1550)], YEAR)
    assert (verdict.doubt, verdict.candidates[0].member.id) == (doubt, 2 if doubt else 1)


def test_last_months_rating_does_not_point_to_a_namesake():
    assert judge(Person(NAME, rating=1750), [WITH_THE_ID, Member(2, (NAME,), None, 1750)], YEAR).member.id == 1


@pytest.mark.parametrize(
    ("person", "is_found"),
    [(Person(NAME, 2014), False), (Person(NAME, 2014, 1810), True), (Person(NAME, 1980), True)],
)
def test_a_child_does_not_take_over_a_rated_namesake_without_a_birth_year(person, is_found):
    assert bool(judge(person, [WILLIAM._replace(birth_year=None)], YEAR).member) is is_found


@pytest.mark.parametrize(("are_two", "doubt"), [(True, None), (False, "resemblance")])
def test_a_member_in_the_file_is_a_candidate_only_if_the_file_may_name_them_twice(are_two, doubt):
    people = {0: Person(NAME), 1: Person("Quarrendon, Bill")}
    verdicts = judge_together(people, {0: [WILLIAM], 1: [WILLIAM]}, YEAR, {}, lambda one, other: are_two)
    assert (verdicts[0].member, verdicts[1].member, verdicts[1].doubt) == (WILLIAM, None, doubt)
