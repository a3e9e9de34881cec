from ledger.reports.standings.ranking import as_ranked


def test_players_who_withdrew_without_a_rank_do_not_cost_the_rest_their_final_ranks():
    merits = {"first": (3,), "third": (2,), "withdrew": (2,), "second": (2,), "last": (0,), "absent": (0,)}
    placed = as_ranked({"first": 1, "second": 2, "third": 3, "last": 4}, merits)
    assert list(placed) == ["first", "second", "third", "last", "withdrew", "absent"]
    assert [place.number for place in placed.values()] == [1, 2, 3, 4, 5, 6]
    assert as_ranked({"second": 1, "last": 2}, merits) is None
