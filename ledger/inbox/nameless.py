"""The members whom an upload gives only by an id or a member code. Their names let a reader notice a mistyped one."""

from collections.abc import Mapping

from ledger import reports
from ledger.events.results import GUEST
from ledger.inbox.filing import Filing
from ledger.inbox.listing import JUDGE
from ledger.office import may
from ledger.players import chosen_member, label, withheld
from ledger.projections.state.as_of import survivors
from ledger.projections.state.view import View


def members_by_id(view: View, filing: Filing) -> dict[str, int]:
    """By label, once it is filed. An id that stands for two people, in two files of one upload, is left out."""
    read = (entrant for one in filing.sorted_out for entrant in one.submission.file.entrants)
    nameless = {label(entrant): entrant for entrant in read if not entrant.name}
    found: dict[str, set[int]] = {key: set() for key in nameless}
    for event in filing.results if nameless else ():
        entrants = reports.as_received(view, event.report, event.details).entrants
        for id, entrant in zip(event.report.roster, entrants, strict=True):
            if (key := label(entrant._replace(name=None))) in found:
                found[key].add(id)
    # A member code is not stored with the results.
    codes = {key: entrant.national_id for key, entrant in nameless.items() if entrant.national_id and not entrant.id}
    for key, code in codes.items():
        found[key].add(chosen_member(view.state, filing.answers.players.get(key, code)) or GUEST)
    no_members, aliases = {GUEST, *filing.new_ids}, survivors(view.state)
    sure = {key: ids.pop() for key, ids in found.items() if len(ids) == 1 and ids.isdisjoint(no_members)}
    return {key: aliases.get(id, id) for key, id in sure.items()}


def names_shown(view: View, account: str, members: Mapping[str, int]) -> dict[str, str]:
    """Only staff get a private member's name, since anyone can try ids."""
    ids = set(members.values())
    names = view.names(ids if may(view.state, account, JUDGE) else ids - withheld(view.state, ids))
    return {key: names[id] for key, id in members.items() if id in names}
