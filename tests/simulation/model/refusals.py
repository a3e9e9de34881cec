"""Which commands the rules forbid. Each function yields every reason that applies."""

from copy import deepcopy
from datetime import date, timedelta

from tests.simulation.model.arithmetic import last_day_to_register, lowest_rating
from tests.simulation.model.ledger import is_due


def reasons(model, c, today):
    facts = model.facts()
    if c.on > today:
        yield "dated in the future"
    if facts.officers and c.by not in facts.officers:
        yield "not an officer"
    if c.kind == "register":
        yield from registration(facts, c, None)
    elif hasattr(c, "code"):
        yield from tournament_step(model, facts, c)
    elif c.kind in ("add", "merge", "unmerge", "assign", "appoint"):
        yield from people(model, facts, c)
    else:
        yield from lists(model, facts, c)


def is_chairman(facts, name):
    return not facts.officers or facts.officers.get(name) == "chairman"


def registration(facts, c, before):
    if not before and c.code in facts.tournaments:
        yield "code in use"
    if c.end < c.start:
        yield "ends before it starts"
    if (not before or c.start < before.start) and c.on > last_day_to_register(c.start):
        if not c.waive:
            yield "too little notice"
        elif not is_chairman(facts, c.by):
            yield "only a chairman waives notice"


def tournament_step(model, facts, c):
    t = facts.tournaments.get(c.code)
    if not t:
        yield "no such tournament"
        return
    if c.on < t.last_entry:
        yield "the tournament's dates would go backwards"
    if c.kind == "amend":
        yield from registration(facts, c, t)
    elif c.kind in ("submit", "correct", "withdraw"):
        yield from report(facts, c, t)
    else:
        yield from dispute(model, facts, c, t)


def report(facts, c, t):
    if c.kind == "submit" and t.games:
        yield "already has a report"
    if c.kind != "submit" and not t.games:
        yield "has no report"
    if c.kind == "withdraw":
        return
    if c.on < t.end:
        yield "report dated before the end"
    if t.start < min(facts.openings):
        yield "began before the earliest list"
    entrants = facts.people(c.games)
    if set(entrants) - facts.players - c.guests.keys():
        yield "unknown player"
    if len(entrants) != len(set(entrants)):
        yield "one person twice in a report"


def dispute(model, facts, c, t):
    if c.kind in ("reject", "decline") and t.barred_by:
        yield "already rejected or declined"
    if c.kind == "reject" and c.code in model.rated_on:
        yield "already rated"
    if c.kind in ("reinstate", "lodge") and not t.barred_by:
        yield "no decision to reverse"
    if c.kind == "lodge" and t.appeal:
        yield f"an appeal is {t.appeal}"
    if c.kind in ("uphold", "dismiss", "drop_appeal") and t.appeal != "open":
        yield "no open appeal"
    if c.kind in ("uphold", "dismiss") and c.by == t.barred_by and facts.officers.keys() - {c.by}:
        yield "appeal against their own decision"


def people(model, facts, c):
    match c.kind:
        case "appoint" if not is_chairman(facts, c.by):
            yield "only a chairman appoints"
        case "appoint" if not facts.officers and c.role != "chairman":
            yield "the first officer is a chairman"
        case "add" if c.id in facts.players:
            yield "id in use"
        case "unmerge" if c.id not in facts.aliases:
            yield "not merged"
        case "merge" | "assign" if {c.id, getattr(c, "into", c.id)} - facts.players:
            yield "unknown player"
        case "merge" if c.id in facts.aliases or c.id == facts.person(c.into):
            yield "already merged"
        case "merge" if any(
            {c.id, facts.person(c.into)} <= set(facts.people(t.games)) for t in facts.tournaments.values()
        ):
            yield "both ids in one report"
        case "merge" | "unmerge" if c.on < last_merged(model, {c.id, facts.person(c.into) if c.kind == "merge" else 0}):
            yield "the player's merges would go backwards"
        case "assign" if c.rating < lowest_rating(c.date):
            yield "under the floor"


def last_merged(model, ids):
    return max((c.on for c in model.commands if c.kind in ("merge", "unmerge") and c.id in ids), default=date.min)


def lists(model, facts, c):
    match c.kind:
        case "import" if model.computed or any(day >= c.date for day in facts.openings):
            yield "import out of order"
        case "replace" if c.date not in facts.openings:
            yield "no such opening list"
        case "hold" | "publish" if model.held():
            yield "the list is held"
        case "release" if not model.held():
            yield "the list is not held"
        case "hold" | "release" | "publish" if model.hold and c.on < model.hold.on:
            yield "the hold's dates would go backwards"
        case "publish" if c.date != model.coming():
            yield "not the next list"
        case "publish" if c.on < c.date:
            yield "before the list's date"
        case "reissue" if not model.computed:
            yield "no computed list"
        case "reissue":
            yield from reissue(model, c)


def reissue(model, c):
    day = model.latest()
    if c.on < model.computed[day]:
        yield "a revision dated before its list"
    for code in c.include:
        t = model.facts(c.on + timedelta(1)).tournaments.get(code)
        if code in model.rated_on or not is_due(t, day):
            yield "not a forgotten tournament"
    if not c.include:
        trial = deepcopy(model)
        trial.accept(c)
        if figures(trial.revisions[day][-1]) == figures(model.revisions[day][-1]):
            yield "the revision would be the same"


def figures(rows):
    return {id: (row["rating"], row["k"], row["games"], row["status"]) for id, row in rows.items()}


def changes_nothing(model, c):
    """Reading: to ask for what is already so is no error, and writes nothing."""
    facts = model.facts()
    if c.kind == "amend":
        t = facts.tournaments[c.code]
        return (c.start, c.end, c.system, c.official) == (t.start, t.end, t.system, t.official)
    return c.kind == "appoint" and facts.officers.get(c.name) == c.role
