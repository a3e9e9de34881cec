"""The register of players: members, who is who, search, privacy and erasure."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.players.choices import as_labelled, chosen_member, is_registered_already, no_such_member
    from ledger.players.duplicates import likely_duplicates
    from ledger.players.erased_names import erased_by_checksum, name_checksum
    from ledger.players.erasure import erase
    from ledger.players.fide_records import fide_figures, fide_history
    from ledger.players.fide_refresh import refresh, sought
    from ledger.players.former_members import out_of_membership
    from ledger.players.identity import (
        Member,
        Person,
        Verdict,
        fit_of_birth_years,
        fit_of_ratings,
        judge_together,
        weigh,
    )
    from ledger.players.lookup import Meaning, candidates, meanings_of_ids
    from ledger.players.member_amending import add, amend, amendments
    from ledger.players.member_details import (
        Affiliation,
        Membership,
        affiliations,
        distinct_places,
        first_membership_day,
        membership,
        memberships,
        place_key,
    )
    from ledger.players.member_import import import_members
    from ledger.players.privacy import (
        CHILD_UNDER,
        all_withheld,
        children,
        childrens_seats,
        is_under,
        private_seats,
        withheld,
    )
    from ledger.players.private_names import is_among, names_ever
    from ledger.players.register import merge, own_ids, pieces, registrations, two_meanings, unmerge
    from ledger.players.search import matching_ids
    from ledger.players.slips import spelt_twice
    from ledger.players.unsettled import Unmatched, Unsettled, facts, in_words, label, map_labels
else:
    __getattr__ = on_first_use(__name__, __file__)
