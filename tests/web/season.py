"""An invented federation's season, with everything that the site can show and everything that it must not."""

from datetime import UTC, datetime
from itertools import combinations

from tests.support.office import Office

ADA, BJORN, CLEO, DARA, PRIVATE, MARKUP, DUPLICATE, PRIVATE_TWIN, NEWCOMER, ASSIGNED, IDLE = range(1, 12)
ADAS_FIDE_ID = 2500001
MARKUP_TEXT = '<script>alert("x")</script> & \'; a,b \\N {{6*6}}'
SERIES = "Harbour Cup 1/2?"
STAFF = "Zzsecret Officer"
# Every planted secret holds the first of these, or is one of the others.
SECRETS = ["zzsecret", "7654321", "1947", "WCM", "1994-03-17", "17 March 1994"]
PRIVATE_DETAILS = {"birth_year": 1947, "sex": "F", "title": "WCM", "fide_id": 7654321}

PLAYERS = {
    ADA: {"name": "Inventée, Ada", "rating": 2200, "sex": "F", "title": "WFM", "fide_id": ADAS_FIDE_ID},
    BJORN: {"name": "Invented, Bjørn", "rating": 2000, "federation": "NOR", "fide_id": IDLE},
    CLEO: {"name": "Invented, Cleo", "rating": 2000, "sex": "F", "birth_year": "1994-03-17"},
    DARA: {"name": "Invented, Dara", "rating": 1900, "birth_year": 1991},
    PRIVATE: {"name": "Zzsecret, Player", "rating": 1950, **PRIVATE_DETAILS},
    MARKUP: {"name": MARKUP_TEXT, "rating": 1700, "birth_year": 1990},
    DUPLICATE: {"name": "Invented, D.", "rating": 1600},
    PRIVATE_TWIN: {"name": "Zzsecret, Twin", "rating": 1500},
    NEWCOMER: {"name": "Invented, Newcomer"},
    ASSIGNED: {"name": "Invented, Arrival"},
    IDLE: {"name": "Invented, Idle", "rating": 2300, "status": "inactive"},
}
FIELD = [PRIVATE, ADA, BJORN, CLEO, DARA, MARKUP]


def build(folder):
    office = Office(folder)
    office.now = datetime(2010, 1, 10, 12, tzinfo=UTC)
    office.init("--by", STAFF)
    office.open_with("2009-07-01", PLAYERS, "--by", STAFF)
    _cup(office)
    office.publish("2009-09-01")
    _corrections(office)
    _league(office)
    office.publish("2009-11-01")
    _later_entries(office)
    _solving(office)
    _calendar(office)
    return office


def _cup_games(office, second_place):
    """Each player beats all those after them in the field, so the private player wins. The newcomer draws four."""
    field = [PRIVATE, second_place, *(id for id in FIELD[1:] if id != second_place)]
    rounds = {id: set() for id in [*field, NEWCOMER]}
    rows = []
    for white, black in [*combinations(field, 2), *((NEWCOMER, id) for id in (BJORN, CLEO, DARA, MARKUP))]:
        number = min(set(range(1, 20)) - rounds[white] - rounds[black])
        rounds[white].add(number)
        rounds[black].add(number)
        rows.append([number, white, black, "1/2-1/2" if white == NEWCOMER else "1-0"])
    return office.table("round,white,black,result", rows)


def _cup(office):
    about = "--series", SERIES, "--organiser", "Zzsecret Organiser", "--place", "Inventon", "--time-control", "90+30"
    office.register("CUP", "2009-08-01", *about, "--by", STAFF, end="2009-08-05")
    office.run("tournament", "reject", "CUP", "--reason", "Zzsecret suspicion", "--on", "2009-07-01")
    office.run("appeal", "lodge", "CUP", "--reason", "Zzsecret grounds", "--on", "2009-07-02")
    office.run("appeal", "decide", "CUP", "--uphold", "--reason", "Zzsecret verdict", "--on", "2009-07-03")
    office.run("results", "submit", "CUP", _cup_games(office, ADA), "--on", "2009-08-06")


def _corrections(office):
    reason = "--reason", "Zzsecret correction", "--on", "2009-09-10"
    office.run("results", "correct", "CUP", _cup_games(office, BJORN), *reason)
    office.run("player", "merge", DUPLICATE, "--into", DARA, *reason)
    office.run("player", "merge", PRIVATE_TWIN, "--into", PRIVATE, *reason)
    office.run("player", "amend", PRIVATE, "--private", "--club", "Zzsecret Club", *reason)
    office.run("player", "amend", BJORN, "--club", "Harbour Rooks", *reason)
    office.run("player", "assign", ASSIGNED, "--rating", 1850, "--from", "2009-11-01", *reason)


def _league(office):
    office.register("LEAGUE", "2009-09-15", "--system", "team", end="2010-03-01")
    header = "round,date,white,black,result,white_team,black_team,black_name,black_rating,black_birth_year"
    rows = [
        [1, "2009-09-15", ADA, 999, "1-0", "Harbour", "Lakeside", "Visitor, Invented", 2200, 1970],
        [1, "2009-09-15", CLEO, PRIVATE, "1/2-1/2", "Harbour", "Lakeside", None, None, None],
        [2, "2009-11-15", ADA, PRIVATE, "0-1", "Harbour", "Lakeside", None, None, None],
    ]
    report = office.table(header, rows)
    for day in ("2009-10-01", "2009-12-01"):
        office.run("results", "submit", "LEAGUE", report, "--guests", "--through", day, "--on", day)


def _later_entries(office):
    office.play("LATE", "2009-10-10", [(BJORN, CLEO, 1)], received="2009-11-03")
    office.run("list", "reissue", "--include", "LATE", "--reason", "Zzsecret oversight", "--on", "2009-11-05")
    game = '[White "{}"]\n[Black "{}"]\n[Result "1-0"]\n\n1. e4 {{[%eval 0.3]}} e5 {{[%eval {}]}} '
    game += "2. Nf3 {{[%eval 0.4]}} f6 {{[%eval 4.0]}} 1-0\n\n"
    pairs = [(PRIVATE, ADA, 0.5), (BJORN, CLEO, 1.5)]
    pgn = office.folder / "cup.pgn"
    pgn.write_text("".join(game.format(PLAYERS[w]["name"], PLAYERS[b]["name"], e) for w, b, e in pairs), "utf-8")
    office.run("stats", "attach", "CUP", pgn, "--engine", "Invented engine", "--depth", 10)


def _solving(office):
    solvers = {ADA: 2400, BJORN: 2200, CLEO: 2000, PRIVATE: 2100}
    opening = office.table("id,rating", solvers.items())
    office.run("list", "import", opening, "--date", "2009-07-01", "--pool", "solving")
    office.register("SOLVE", "2009-08-20", "--pool", "solving", "--coefficient", 2, "--max-score", 60)
    scores = [[ADA, 45, 100], [BJORN, 35, 110], [CLEO, 25, 120], [PRIVATE, 37.5, 90], [NEWCOMER, 20, 120]]
    office.run("results", "submit", "SOLVE", office.table("id,score,minutes", scores), "--on", "2009-08-21")
    office.publish("2009-10-01", "--pool", "solving")


def _calendar(office):
    for code, start in [("SPRING", "2010-02-10"), ("DUBIOUS", "2010-02-15"), ("OFF", "2010-02-20")]:
        office.register(code, start)
    office.run("tournament", "amend", "SPRING", "--name", MARKUP_TEXT, "--place", MARKUP_TEXT, "--series", MARKUP_TEXT)
    office.run("tournament", "amend", "SPRING", "--time-control", "15+10", "--reason", "Zzsecret change")
    office.run("tournament", "reject", "DUBIOUS", "--reason", "Zzsecret doubt")
    office.run("appeal", "lodge", "DUBIOUS", "--reason", "Zzsecret plea")
    office.run("tournament", "cancel", "OFF", "--reason", "Zzsecret quarrel")
    rushed = "--start", "2010-01-16", "--end", "2010-01-17", "--waive-notice", "--reason", "Zzsecret waiver"
    office.run("tournament", "register", "RUSHED", "--name", "Rushed Open", *rushed)
