"""Runs of commands that chance seldom puts in the right order. Their details are random, and so is the ledger.

Each is a generator of commands. A command that is refused leaves the rest to be fired blind.
"""

from datetime import timedelta
from functools import partial

from checker.rulebook import add_months
from tests.simulation.rounds import cuts
from tests.simulation.staff import LEVELS, NEWCOMERS, RATED, REASON, Command


def opening(simulation):
    """Each pool gets one or two opening lists, and reports that the last of them may have counted.

    The very first list is imported too soon, and is taken back.
    """
    staff, rng, today = simulation.staff, simulation.rng, simulation.staff.today
    yield staff.imported("standard", today)
    body = {"pool": "standard", "date": str(today)}
    yield Command(["list", "withdraw", "--date", today, *REASON], "list.withdrawn", body)
    for pool in dict.fromkeys(simulation.season.pools):
        if pool == "standard" or rng.random() < 0.5:
            yield staff.imported(pool, add_months(today, -3))
        if pool == "standard":
            yield from past_event(simulation, days_ago=rng.randint(20, 80))
        yield staff.imported(pool, today)
    yield from past_event(simulation, days_ago=rng.randint(20, 80))
    yield from past_event(simulation, days_ago=100)


def past_event(simulation, days_ago):
    day = simulation.staff.today - timedelta(days_ago)
    register, submit = simulation.organisers.one_day_event("standard", simulation.rng.choice(NEWCOMERS), day=day)
    return register, submit._replace(on=day)


def wait_until(simulation, day):
    """Time passes, and the lists come out."""
    simulation.move_to(max(day, simulation.staff.today))
    while overdue := simulation.staff.overdue():
        yield overdue


def whole_period(simulation, pool):
    """Waits for the pool's next list. Gives its date, the closing date of the list after it, and that list's date."""
    record = simulation.record
    yield from wait_until(simulation, first := record.next_list(pool))
    following = record.book().list_after(pool, first)
    return first, record.book().closing_date(pool, following, official=False), following


def late_part(simulation, include):
    """A league's second part meets the closing date, and arrives after the list. Then the list is reissued."""
    staff, leagues, rng = simulation.staff, simulation.leagues, simulation.rng
    pool = staff.playing_pool()
    start, closes, list_date = yield from whole_period(simulation, pool)
    league = leagues.invent(pool, start, closes, "team", guests=0)
    first, second = sorted(rng.sample(sorted({game.day for game in league.games}), 2))
    yield leagues.register(league)
    yield from wait_until(simulation, first)
    yield leagues.submit(league, first)
    yield from wait_until(simulation, list_date + timedelta(rng.randint(0, 3)))
    yield leagues.submit(league, second)
    yield leagues.correct(league) if include else staff.assign_to(rng.choice(RATED), pool, list_date)
    yield staff.reissue(pool, [league.code] * include)


def round_robin_in_parts(simulation, periods):
    """With guests. Once it is rated, a part is corrected, and one is withdrawn and comes back."""
    leagues, rng, pool = simulation.leagues, simulation.rng, simulation.staff.playing_pool()
    start, closes, _ = yield from whole_period(simulation, pool)
    kind = rng.choice(["round-robin", "double round-robin"])
    league = leagues.invent(pool, start, closes + (closes - start) * (periods - 1), kind, guests=rng.randint(1, 3))
    ends = cuts(rng, league.games)
    if periods > 1:
        ends = sorted({league.games[0].day, *ends})
    yield leagues.register(league)
    for through in ends:
        yield from wait_until(simulation, through)
        yield leagues.submit(league, through)
    yield from wait_until(simulation, simulation.record.next_list(pool))
    yield leagues.correct(league)
    yield leagues.withdraw(league)
    for through in ends[len(leagues.stage(league).parts) :]:
        yield leagues.submit(league, through)


def twins(simulation):
    """One person plays under three ids. They are merged in a chain, parted, and merged the other way round."""
    staff, rng, record = simulation.staff, simulation.rng, simulation.record
    pool, member = staff.playing_pool(), staff.person(rng.choice(RATED))
    second, third = (max(100, *record.birth_years) + step for step in (1, 2))
    yield staff.add(second, birth_year=staff.birth_year())
    yield staff.add(third, birth_year=None)
    for id in second, third:
        yield from simulation.organisers.one_day_event(pool, id, avoiding=member)
    yield staff.merge_into(member, second)
    yield staff.merge_into(second, third)
    yield from wait_until(simulation, record.next_list(pool))
    yield staff.unmerge(second)
    yield staff.unmerge(member)
    yield staff.merge_into(third, member)


def held_list(simulation):
    """A report that arrives during the hold makes the list."""
    staff, pool = simulation.staff, simulation.staff.playing_pool()
    start, _, list_date = yield from whole_period(simulation, pool)
    register, submit = simulation.organisers.one_day_event(pool, simulation.rng.choice(NEWCOMERS), day=start)
    yield register
    yield staff.hold(pool)
    simulation.move_to(list_date + timedelta(simulation.rng.randint(1, 9)))
    yield submit
    yield from wait_until(simulation, staff.today)


def replaced_opening_list(simulation):
    staff, pool = simulation.staff, simulation.staff.pool()
    yield from wait_until(simulation, simulation.record.next_list(pool))
    yield staff.imported(pool, max(simulation.record.pools[pool].openings), replace=True)
    yield staff.reissue(pool, [])


def annulled_list(simulation):
    """Two lists come out with no report between them. The second rated nothing, so it can be annulled."""
    staff, pool = simulation.staff, simulation.staff.pool()
    yield from wait_until(simulation, simulation.record.next_list(pool))
    yield from wait_until(simulation, simulation.record.next_list(pool))
    yield staff.annul(pool, simulation.record.pools[pool].latest())
    yield from wait_until(simulation, staff.today)


def assigned_and_taken_back(simulation):
    """Several ratings come from a file, for a list that is already out. One of them is a slip."""
    staff, rng, pool = simulation.staff, simulation.rng, simulation.staff.playing_pool()
    yield from wait_until(simulation, list_date := simulation.record.next_list(pool))
    ids = sorted({staff.person(id) for id in rng.sample([*RATED, *NEWCOMERS], 3)})
    file = staff.office.table("id,rating", [[id, rng.choice(LEVELS[4:])] for id in ids])
    options = ["--from", list_date, "--pool", pool, *REASON]
    yield Command(["player", "assign", "--file", file, *options])
    yield Command(["player", "assign", ids[0], "--take-back", *options])


def appeals(simulation):
    """A rated tournament is declined. After the next list one appeal is withdrawn, and another is upheld."""
    organisers, pool = simulation.organisers, simulation.staff.playing_pool()
    start, _, list_date = yield from whole_period(simulation, pool)
    register, submit = organisers.one_day_event(pool, simulation.rng.choice(NEWCOMERS), day=start)
    yield from (register, submit)
    step = partial(organisers.step, code=register.body["code"])
    yield from wait_until(simulation, list_date)
    yield step("tournament.declined")
    yield from wait_until(simulation, simulation.record.next_list(pool))
    yield from map(step, ["appeal.lodged", "appeal.withdrawn", "appeal.lodged"])
    yield step("appeal.upheld")._replace(by=simulation.staff.other_than_chairman())


def never_played(simulation):
    """A registration is rejected, and the appeal fails. The chairman relents, and the organiser cancels."""
    staff, organisers = simulation.staff, simulation.organisers
    yield (register := organisers.register_for_a_day(staff.pool(), staff.today))
    step = partial(organisers.step, code=register.body["code"])
    yield from map(step, ["tournament.rejected", "appeal.lodged"])
    yield step("appeal.dismissed")._replace(by=staff.other_than_chairman())
    yield from map(step, ["tournament.reinstated", "tournament.cancelled"])


def notice(simulation):
    """One registration comes on the day of play, and another in good time."""
    staff, organisers = simulation.staff, simulation.organisers
    yield organisers.register_for_a_day("standard", staff.today)._replace(on=staff.today)
    yield organisers.register_for_a_day("standard", staff.today)


def every_pool(simulation):
    for pool in dict.fromkeys(simulation.season.pools):
        yield (register := simulation.organisers.register_for_a_day(pool, simulation.staff.today))
        if register.body["code"] in simulation.record.tournaments:
            yield simulation.organisers.submit(register.body["code"])


EPISODES = [
    partial(late_part, include=False),
    partial(round_robin_in_parts, periods=1),
    twins,
    held_list,
    partial(late_part, include=True),
    partial(round_robin_in_parts, periods=2),
    replaced_opening_list,
    annulled_list,
    assigned_and_taken_back,
    appeals,
    never_played,
    notice,
]
