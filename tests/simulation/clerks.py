"""The other ways in, and the paperwork that moves no rating but must pass the audit.

Each is a generator of commands. The checker judges what they wrote, and is not asked beforehand.
"""

from datetime import timedelta

from tests.simulation.games import swiss
from tests.simulation.staff import NEWCOMERS, RATED, REASON, Command


def games_file(simulation, day):
    staff, rng = simulation.staff, simulation.rng
    field = [*{staff.person(id): id for id in rng.sample([*RATED, *NEWCOMERS], 6)}.values()]
    rows = [[number, day, *game] for number, game in enumerate(swiss(rng, field), 1)]
    return staff.office.table("round,date,white,black,result", rows)


def register_today(simulation):
    command = simulation.organisers.register_for_a_day(simulation.staff.playing_pool(), simulation.staff.today)
    return command.body["code"], command


def intake(simulation):
    code, register = register_today(simulation)
    yield register
    file = games_file(simulation, simulation.staff.today)
    yield Command(["results", "intake", file.rename(file.with_name(f"{code}.csv"))])


def waivers(simulation):
    """Reports arrive for events that nobody registered."""
    for decision in "refuse", "grant":
        day = f"{simulation.staff.today:%Y/%m/%d}"
        white, black = (simulation.staff.person(id) for id in simulation.rng.sample(RATED, 2))
        tags = {"Event": f"Unannounced {simulation.head}", "Date": day, "Round": 1, "Result": "1-0"}
        tags |= {"White": f"Invented {white}", "WhiteFideId": white, "Black": f"Invented {black}", "BlackFideId": black}
        file = simulation.office.folder / f"unannounced-{simulation.head}.pgn"
        file.write_text("".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + "\n1. e4 e5 1-0\n")
        earlier = set(simulation.record.waiver_requests)
        simulation.invoke("results", "intake", file, "--by", simulation.staff.chairman())
        simulation.read_log()
        for code in simulation.record.waiver_requests.keys() - earlier:
            yield Command(["waiver", decision, code, *REASON])


def officers(simulation):
    for name, role in ("Ada", "chairman"), ("Ben", "officer"), ("Cleo", "officer"):
        yield Command(["officer", "appoint", name, "--role", role])
    yield Command(["officer", "dismiss", "Cleo"])


def backfill(simulation):
    today, code = simulation.staff.today, f"C{simulation.head}"
    row = [code, code, today, today, today - timedelta(35), today, games_file(simulation, today).name]
    yield Command(["backfill", simulation.office.table("code,name,start,end,registered,received,file", [row])])


def congress(simulation):
    """Steps on the whole and on its sections, in any order, before a list rates them and after."""
    rng, staff, code = simulation.rng, simulation.staff, f"S{simulation.head}"
    today, pool, names = staff.today, staff.playing_pool(), ["Open", "Major", "Minor"]
    details = "--name", code, "--start", today, "--end", today, "--pool", pool, "--section", names[0]
    yield Command(["tournament", "register", code, *details], on=today - timedelta(35))
    for name in names[:2]:
        yield Command(["results", "submit", code, games_file(simulation, today), "--section", name])
    for _ in range(2):
        for _ in range(3):
            section = ["--section", rng.choice(names)]
            words = rng.choice(
                [
                    ["tournament", rng.choice(["reject", "decline", "decline"]), code, *REASON],
                    ["tournament", "amend", code, "--system", rng.choice(["swiss", "team"])],
                    ["tournament", rng.choice(["decline", "reinstate"]), code, *section, *REASON],
                    ["results", "submit", code, games_file(simulation, today), "--section", names[2]],
                    ["results", "withdraw", code, *section, *REASON],
                ]
            )
            yield Command(words)
        if simulation.record.tournament(code).stage().approval != "good" and rng.random() < 0.7:
            yield Command(["tournament", "reinstate", code, *REASON])
        simulation.move_to(max(staff.today, simulation.record.next_list(pool)))
        yield Command(["list", "publish", "--due"])


def added_player(simulation):
    """A report registers a player. The arbiter then sends the same games again, with the ratings filled in."""
    code, register = register_today(simulation)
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


ERRANDS = [
    intake,
    waivers,
    officers,
    backfill,
    congress,
    added_player,
    membership_sheet,
    scheduled_list,
    complaint,
    norm_and_title,
]
