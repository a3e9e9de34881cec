"""The other ways in, and the paperwork that moves no rating but must pass the audit.

Each is a generator of commands. The checker judges what they wrote, and is not asked beforehand.
"""

from datetime import timedelta

from tests.simulation.games import swiss
from tests.simulation.staff import NEWCOMERS, RATED, REASON, Command


def games_file(simulation, day, extra=()):
    staff, rng = simulation.staff, simulation.rng
    field = [*{staff.person(id): id for id in rng.sample([*RATED, *NEWCOMERS], 6)}.values(), *extra]
    rows = [[number, day, *game] for number, game in enumerate(swiss(rng, field), 1)]
    return staff.office.table("round,date,white,black,result", rows)


def register_today(simulation, pool):
    code, today = f"C{simulation.head}", simulation.staff.today
    words = ["tournament", "register", code, "--name", code, "--start", today, "--end", today, "--pool", pool]
    return code, Command(words, on=today - timedelta(35))


def intake(simulation):
    code, register = register_today(simulation, simulation.staff.playing_pool())
    yield register
    file = games_file(simulation, simulation.staff.today)
    yield Command(["results", "intake", file.rename(file.with_name(f"{code}.csv"))])


def backfill(simulation):
    today, code = simulation.staff.today, f"C{simulation.head}"
    row = [code, code, today, today, today - timedelta(35), today, games_file(simulation, today).name]
    yield Command(["backfill", simulation.office.table("code,name,start,end,registered,received,file", [row])])


def added_player(simulation):
    """A report registers a player. The arbiter then sends the same games again, with the ratings filled in."""
    code, register = register_today(simulation, simulation.staff.playing_pool())
    yield register
    member, stranger = simulation.rng.choice(RATED), max(100, *simulation.record.birth_years) + 1
    game = [1, member, stranger, f"Entrant{simulation.rng.randbytes(6).hex()}, Invented", "1-0"]
    header = "round,white,black_id,black_name,result"
    yield Command(["results", "submit", code, simulation.office.table(header, [game]), "--add-players"])
    yield Command(["results", "correct", code, simulation.office.table(f"{header},board", [[*game, 4]]), *REASON])


def membership_sheet(simulation):
    staff, rng = simulation.staff, simulation.rng
    rows = [[id, f"Invented {id}", staff.births[id], rng.choice(["Rooks", "Pawns"])] for id in rng.sample(RATED, 3)]
    yield Command(["player", "import", staff.office.table("id,name,birth_year,club", rows), "--skip-bad-rows"])


def scheduled_list(simulation):
    yield Command(["scheduler", "enable"])
    simulation.move_to(max(simulation.staff.today, simulation.record.next_list("standard")))
    simulation.invoke("scheduler", "run", "--once")
    simulation.read_log()
    yield Command(["scheduler", "disable"])


def complaint(simulation):
    staff = simulation.staff
    yield Command(["complaint", "lodge", staff.person(simulation.rng.choice(RATED)), *REASON])
    yield Command(["complaint", "decide", len(simulation.record.complaints) or 1, "--uphold", *REASON])


def norm_and_title(simulation):
    id, today = simulation.staff.person(simulation.rng.choice(RATED)), simulation.staff.today
    dates = ["--start", today - timedelta(9), "--end", today]
    yield Command(["norm", "record", id, "--title", "IM", "--tournament", "Invented Open", *dates])
    yield Command(["title", "award", id, "IM"])
    yield Command(["norm", "revoke", max(simulation.record.norms, default=1), *REASON])
    yield Command(["title", "revoke", id, "IM", *REASON])


ERRANDS = [intake, backfill, added_player, membership_sheet, scheduled_list, complaint, norm_and_title]
