"""Names the rare situations that an entry of the log brings about, so that a test can require each of them.

They are read from what was written, and not from what was asked for. `record` does not hold the entry yet.
"""

from datetime import timedelta

from checker.claims import due_reports
from checker.entries import day


def rated_parts(record, entry):
    """For each tournament of which the list rates a part that is not the first: its stage, and those parts."""
    for code in {report["code"] for report in entry.body["reports"] if report["part"] > 1}:
        numbers = [report["part"] for report in entry.body["reports"] if report["code"] == code]
        yield record.tournament(code).stage(), numbers


def round_robin_parts(record, entry):
    found = rated_parts(record, entry)
    return [numbers for stage, numbers in found if stage.registration["system"] == "round-robin"]


def guest_in_several_parts(record, entry):
    stages = (stage for stage, _ in rated_parts(record, entry))
    return any(sum(bool(part.body["report"]["guests"]) for part in stage.parts.values()) > 1 for stage in stages)


def is_revision(entry):
    return entry.body["revision"] > 1


def adds_reports(record, entry):
    return (
        is_revision(entry)
        and entry.body["reports"] != record.pools[entry.body["pool"]].publications[-1].body["reports"]
    )


def leaves_a_late_part(record, entry):
    """The list has a part of a tournament, and leaves out a later one that has arrived since."""
    claim = entry.body
    due = due_reports(record, claim["pool"], day(claim["date"]), entry.on + timedelta(1))
    codes = {report["code"] for report in claim["reports"]}
    return is_revision(entry) and any(report["code"] in codes and report not in claim["reports"] for report in due)


def takes_a_report_from_its_hold(record, entry):
    claim = entry.body
    in_time = due_reports(record, claim["pool"], day(claim["date"]), day(claim["date"]))
    return not is_revision(entry) and len(claim["reports"]) > len(in_time)


def follows_an_earlier_version(record, entry):
    earlier = record.pools[entry.body["pool"]].publications
    return earlier and earlier[-1].body["engine"] < entry.body["engine"]


def is_rated_part(record, entry, number):
    tournament = record.tournament(entry.body["code"])
    return number in tournament.rated and len(tournament.rated) > 1


def is_rated(record, entry):
    return bool(record.tournament(entry.body["code"]).rated)


def was_imported_with_a_rating(record, id):
    openings = (
        piece for pool in record.pools.values() for versions in pool.openings.values() for piece in versions[-1]
    )
    return any(id in piece.body["rows"]["id"] for piece in openings)


def rated_into_unrated(record, duplicate, into):
    return was_imported_with_a_rating(record, duplicate) and not was_imported_with_a_rating(record, into)


def follows_a_list(record, entry):
    """A list has counted the merge that the entry undoes."""
    merged = max(merge.seq for merge in record.merges if merge.body["duplicate"] == entry.body["duplicate"])
    return any(listed.seq > merged for pool in record.pools.values() for listed in pool.publications)


def lends(entry):
    return entry.body["source"] == "merge"


def in_pool(pool):
    return lambda record, entry: entry.body["pool"] == pool and entry.body["reports"]


def method_of(record, entry, list_date):
    return record.book().nearest(entry.body["pool"], list_date).method


def under(method):
    return lambda record, entry: entry.body["reports"] and method_of(record, entry, day(entry.body["date"])) == method


def changes_the_method(record, entry):
    dates = record.pools[entry.body["pool"]].latest(), day(entry.body["date"])
    return entry.body["reports"] and len({method_of(record, entry, when) for when in dates}) == 2


# By the type of the entry.
SITUATIONS = {
    "list.published": {
        "a round robin's parts on one list": lambda r, e: any(1 in parts for parts in round_robin_parts(r, e)),
        "a round robin's parts on several lists": lambda r, e: any(1 not in parts for parts in round_robin_parts(r, e)),
        "guests in several parts": guest_in_several_parts,
        "a reissue that includes a late report": adds_reports,
        "a reissue that leaves a late part out": leaves_a_late_part,
        "a report that arrived during a hold": takes_a_report_from_its_hold,
        "the first list by a later version of the arithmetic": follows_an_earlier_version,
        "a list by the scheduler": lambda r, e: e.by == "scheduler",
        "a section of a congress": lambda r, e: any(r.congress_of(report["code"]) for report in e.body["reports"]),
        "rapid games": in_pool("rapid"),
        "blitz games": in_pool("blitz"),
        "solving results": in_pool("solving"),
    },
    "list.imported": {
        "an opening list replaced after a computed list": lambda r, e: r.pools[e.body["pool"]].publications,
    },
    "results.submitted": {"a rated part that comes back": lambda r, e: is_rated_part(r, e, e.body["part"])},
    "results.corrected": {"a rated part corrected": lambda r, e: is_rated_part(r, e, e.body["part"])},
    "results.withdrawn": {"a rated part withdrawn": lambda r, e: is_rated_part(r, e, e.body["from_part"])},
    "tournament.declined": {"a rated tournament declined": is_rated},
    "appeal.upheld": {"a rated tournament restored on appeal": is_rated},
    "ratings.assigned": {"an assigned rating taken back": lambda r, e: None in e.body["rows"]["rating"]},
    "players.amended": {
        "a birth year lent by a merge": lambda r, e: lends(e) and r.birth_years[e.body["players"]["id"][0]] is None,
        "a birth year taken back by an unmerge": lambda r, e: lends(e) and e.body["players"]["birth_year"] == [None],
    },
    "player.merged": {
        "a rated id merged into an unrated one": lambda r, e: rated_into_unrated(
            r, e.body["duplicate"], e.body["into"]
        ),
        "an unrated id merged into a rated one": lambda r, e: rated_into_unrated(
            r, e.body["into"], e.body["duplicate"]
        ),
        "a chain of merges": lambda r, e: e.body["duplicate"] in r.survivors().values(),
    },
    "player.unmerged": {
        "an unmerge after a list": follows_a_list,
        "an unmerge in the middle of a chain": lambda r, e: any(
            m.body.get("into") == e.body["duplicate"] for m in r.merges
        ),
    },
}

NATIONAL_SITUATIONS = {
    "list.published": {
        "games under US Chess": under("us-chess"),
        "games under the Irish method": under("irish"),
        "games on the first list of another method": changes_the_method,
    },
    "ratings.assigned": {"a floor set by staff": lambda r, e: e.body["floors"] and e.body["floors"]["id"]},
}


def brought_about(record, entry):
    situations = SITUATIONS.get(entry.type, {}) | NATIONAL_SITUATIONS.get(entry.type, {})
    return [name for name, holds in situations.items() if holds(record, entry)]
