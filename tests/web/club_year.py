"""An invented federation under today's rules, with one case of each thing that visitors ask about."""

from datetime import UTC, datetime
from itertools import combinations

from tests.support.office import Office

CHAMPION, CHALLENGER, MUELLER, MURPHY, OTHER_MURPHY, JUNIOR, RIVAL = range(1, 8)
LOST_ALL, BEAT_CHILDREN, NEARLY, *CHILDREN = range(8, 14)
CROWD = range(101, 141)

PLAYERS = {
    CHAMPION: {"name": "Invented, Champion", "rating": 2300},
    CHALLENGER: {"name": "Invented, Challenger", "rating": 2300},
    MUELLER: {"name": "Müller, Zoë Invented", "rating": 1900, "sex": "F", "birth_year": 2013},
    MURPHY: {"name": "Murphy, John", "rating": 1800, "birth_year": 1960},
    OTHER_MURPHY: {"name": "Murphy, John", "rating": 1700, "birth_year": 1995},
    JUNIOR: {"name": "Invented, Junior", "rating": 1600, "birth_year": 2014},
    RIVAL: {"name": "Invented, Rival", "rating": 1600, "birth_year": 2012},
    LOST_ALL: {"name": "Invented, Unlucky"},
    BEAT_CHILDREN: {"name": "Invented, Winner"},
    NEARLY: {"name": "Invented, Nearly"},
    **dict.fromkeys(CHILDREN),
    **{id: 2000 - 5 * place for place, id in enumerate(CROWD)},
}


def build(folder):
    office = Office(folder).init("--rulebook", "fide")
    office.now = datetime(2025, 3, 10, 12, tzinfo=UTC)
    office.open_with("2025-01-01", PLAYERS)
    clubs = {MUELLER: "Harbour", MURPHY: "Harbour", OTHER_MURPHY: "Lakeside", JUNIOR: "Lakeside"}
    rows = [[id, PLAYERS[id]["name"], club, "2025-12-31" if id == MURPHY else None] for id, club in clubs.items()]
    office.run("player", "import", office.table("id,name,club,member_until", rows), "--on", "2025-01-02")
    _january(office)
    office.publish("2025-02-01")
    correction = "--reason", "A slip", "--on", "2025-02-03"
    office.run("results", "correct", "DUEL", office.games([(JUNIOR, RIVAL, 0)]), *correction)
    office.run("list", "reissue", "--reason", "A slip", "--on", "2025-02-04")
    _league(office)
    office.publish("2025-03-01")
    office.run("results", "correct", "MATCH", office.games(_match(last=0)), "--reason", "A slip", "--on", "2025-03-03")
    office.play("MARCH", "2025-03-05", [(CHAMPION, MUELLER, 0.5)])
    office.register("EASTER", "2025-04-19")
    return office


def _match(last):
    return [(CHAMPION, CHALLENGER, 0.5), (CHALLENGER, CHAMPION, 0.5)] * 6 + [
        (CHALLENGER, CHAMPION, 0.5),
        (CHAMPION, CHALLENGER, last),
    ]


def _january(office):
    office.play("DUEL", "2025-01-04", [(JUNIOR, RIVAL, 1)])
    office.play("MATCH", "2025-01-05", _match(last=1), "--system", "match", end="2025-01-20")
    all_play_all = [(white, black, 1) for white, black in combinations((MUELLER, MURPHY, OTHER_MURPHY), 2)]
    office.play("TRIO", "2025-01-06", all_play_all, "--system", "round-robin")
    # In each of five rounds the upper half of the crowd loses to the lower half.
    rows = [[n, CROWD[seat], CROWD[20 + (seat + n) % 20], "0-1"] for n in range(1, 6) for seat in range(20)]
    rows += [[n + 5, LOST_ALL, CROWD[n], "0-1"] for n in range(1, 6)]
    rows += [[n, BEAT_CHILDREN, child, "1-0"] for n, child in enumerate(CHILDREN, 1)]
    rows += [[n + 5, NEARLY, CROWD[10 + n], "1/2-1/2"] for n in range(1, 4)] + [[9, NEARLY, CHILDREN[0], "1-0"]]
    rows += [[10, MURPHY, CROWD[0], "1-0"]]
    office.register("OPEN", "2025-01-21", end="2025-01-26")
    office.run("results", "submit", "OPEN", office.table("round,white,black,result", rows), "--on", "2025-01-27")


def _league(office):
    """Lakeside win both matches, though a Harbour player scores as much as anyone."""
    office.register("LEAGUE", "2025-01-28", "--system", "team", "--series", "Invented League", end="2025-03-08")
    boards = [(CROWD[30], CROWD[31], "1-0"), (CROWD[32], CROWD[33], "0-1"), (CROWD[34], CROWD[35], "0-1")]
    days = enumerate(("2025-01-28", "2025-03-08"), 1)
    rows = [[n, day, *board, "Harbour", "Lakeside"] for n, day in days for board in boards]
    report = office.table("round,date,white,black,result,white_team,black_team", rows)
    for day in ("2025-02-10", "2025-03-08"):
        office.run("results", "submit", "LEAGUE", report, "--through", day, "--on", day)
