"""The smallest histories for rules that random ones reach too seldom."""


def merge(office, duplicate, into):
    office.run("player", "merge", duplicate, "--into", into, "--reason", "One person", "--on", "2009-07-02")


def test_a_merge_keeps_a_2400_from_an_earlier_opening_list(office):
    office.open_with("2009-04-01", {1: 2405, 2: None})
    office.open_with("2009-07-01", {1: 2386, 2: None})
    merge(office, 1, into=2)
    row = office.publish("2009-09-01")[2]
    assert (row["rating"], row["k"]) == (2386, 10)


def test_a_survivors_figures_hold_when_it_is_merged_in_turn(office):
    office.open_with("2009-07-01", {1: 1500, 2: 2000, 3: None})
    merge(office, 1, into=2)
    merge(office, 2, into=3)
    assert office.publish("2009-09-01")[3]["rating"] == 2000


def test_games_pending_at_a_fall_below_the_floor_do_not_count_after_a_return(office):
    office.open_with("2009-07-01", {1: 1201, 2: 1201, 3: 1201})
    office.play("FALL", "2009-07-10", [(1, 2, 0)])
    office.play("LATE", "2009-07-20", [(1, 3, 1)], received="2009-11-10")
    assert 1 not in office.publish("2009-09-01")
    office.run("player", "assign", 1, "--rating", 1500, "--from", "2009-11-01", "--reason", "Rated abroad")
    listed = office.publish_through("2010-01-01")
    assert (listed[1]["rating"], listed[1]["games"]) == (1500, 0)
    assert 3 not in listed  # 1201 − 15 × 0.5: the game did count for the opponent


def test_a_registration_may_name_its_organiser(office):
    office.register("OPEN", "2009-08-01", "--organiser", "Ida")
    office.run("tournament", "amend", "OPEN", "--organiser", "Una")
    assert office.read("tournament", "show", "OPEN")["organiser"] == "Una"
