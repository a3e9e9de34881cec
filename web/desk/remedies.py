"""What to do on the desk about each cause that the library gives. Without a remedy, the message stands alone.

A name in braces is one of the cause's facts. No remedy names a command or an option.
"""

from collections.abc import Mapping

from ledger.messages import with_remedies

REMEDIES = {
    # Accounts
    "password-length": "Three or four unrelated words make a good one.",
    "sign-in-failed": "If you have lost your password or your phone, read the note under the form.",
    "invitation-not-valid": "If you have already chosen a password, sign in. If not, ask for a new invitation.",
    "reset-not-valid": "If you have already chosen a password, sign in. If not, ask for a new link where you sign in.",
    "email-taken": "If they need a new link, open their page under People.",
    "has-an-account": "If they need a new link, open their page under People.",
    "no-longer-an-officer": "A chairman can appoint them again.",
    "account-disabled": "Ask the rating officer for a new invitation.",
    "wrong-code": "Type the six digits that the app shows now, and check that the phone's clock is right.",
    # Tournaments
    "notice-too-short": "Only a chairman can waive the notice.",
    "event-registered-already": (
        "If it is yours but is not among your events, ask the rating officer for it. If this is another event, give "
        "it a name of its own."
    ),
    "only-for-solving": "Leave them empty.",
    "pool-fixed-by-cutoff": "An officer must first put that list on hold.",
    "section-outside-congress": "If the congress is longer, amend its dates first.",
    "shared-with-congress": "Amend {congress} to change that for every section.",
    "congress-not-in-good-standing": "That must be settled first, on the page of {congress}.",
    # Reports
    "unconfirmed-dates": "If the event was moved, amend its dates. If the file is right, confirm that here.",
    "unconfirmed-duplicate": "If the other event has the wrong file, an officer can withdraw it.",
    "unconfirmed-pool": "If the event belongs in another pool, amend it. If it is right, confirm that here.",
    "unconfirmed-system": "If it was a round robin, amend the event's system. If it was a Swiss, confirm that here.",
    "unconfirmed-removals": "If they are to go, confirm that here. If not, the file needs all the games.",
    "unconfirmed-match": "If it is that match, it must come as a correction. If it is another, confirm that here.",
    "new-section-pool": "Choose the new section's pool, or confirm that it is right.",
    "new-section-system": "Choose the new section's system, or confirm that it was a Swiss.",
    "new-section-needs-details": "Add the section first, on the page of {congress}.",
    "match-length-unknown": "Amend the event to give the number of games.",
    "match-in-disguise": "If it was a match, amend the event's system.",
    "file-of-another-pool": "Check that it is the right file, or amend the event's pool.",
    "event-not-over": "If it ended earlier, amend its last day. A long event can report its games up to a day.",
    "report-too-long": "Report it in parts, each with its games up to a day.",
    "reported-whole": "Leave the day empty.",
    "part-outside-the-event": "Check the day up to which it reports.",
    "part-on-file": "To change them, it must come as a correction.",
    "round-differs": "To change that round, it must come as a correction. A new round is numbered on from the last.",
    "part-was-rated": "Report it part by part again, now up to {through}.",
    "part-has-more-rounds": "Report up to a later day, or have an officer withdraw that part.",
    "map-disagrees": "To change who played, it must come as a correction.",
    "later-games-left-out": "Send them afterwards, as a report that is not a correction.",
    "several-matches": "Mend the round or the date, or have an officer withdraw the wrong card.",
    "card-removes-most": "A card needs all its boards. If this is right, it must come as a correction.",
    "card-was-rated": "An officer must first withdraw card {card}.",
    "card-after-whole-report": "Add the match to the report's file, and send that as a correction.",
    "card-date": "If the date on file is wrong, this card must come as a correction.",
    "match-in-a-part": "Mend the file that has the whole part, and send that as a correction.",
    "team-plays-twice": "If one of the two cards is wrong, an officer can withdraw it.",
    "registered-otherwise": "Leave the new section's system and pool empty, or amend the event.",
    "rival-files": "Leave one out, or say what each file is.",
    "rival-cards": "Leave the wrong one out.",
    "rounds-missing": "If no such round was played, mark each file as one round.",
    "section-unclear": "Say what each file is.",
    "not-one-section": "Choose no section or, if they are rounds, mark each file as one round.",
    "one-file-unreadable": "Mend that file, or leave it out.",
    "ambiguous-date": "Or say in which order the file writes its dates.",
    "encoding-in-doubt": "If names are misread, choose the file's alphabet.",
    "not-utf-8": "If names are misread, save the file as UTF-8.",
    "damaged-xml": "If it was saved in another alphabet than it declares, choose that one.",
    "already-registered": ", so choose that member. If this is someone else, an officer must first add them",
    "added-as-unrated": "If they are guests, say so in place of adding them.",
    # Players
    "id-taken": "Choose another, or leave it empty.",
    "lookalike": "If it is the same person, use that player and add nobody. If both are in the register, merge them.",
    "may-be-one-person": "If they are one person, merge them under Players.",
    "player-erased": "If they have asked to return, give their name too.",
    "still-lapsed": "Give a later last day too.",
    "merged-details-differ": "If these are two people, they must not be merged. If a detail is wrong, amend {into}.",
    "merged-ratings-differ": "To keep the other rating, {duplicate} must be the id that stays.",
    "already-merged": "Unmerge it first, on the player's page.",
    "unmerge-past-cutoff": "To get it into that list, hold the list and release it again.",
    "birth-year-of-merged-id": "To take it, amend player {id}.",
    "partly-erased": "Erase player {player} too, or unmerge the ids.",
    "guest-may-be-player": "If it is theirs, the player's page lets you erase their name only as a guest.",
    "doubtful-texts": "To erase one of them too, tick it in the erasure's preview.",
    "doubtful-guests": "To erase one of them too, tick it in the erasure's preview.",
    "name-forgotten": "To look for the name in later entries, give it as another name to look for.",
    # Lists
    "reports-still-wait": "Any that you accept after publishing go on the next list, or on this one if you reissue it.",
    "list-published-meanwhile": "To get it into that list, reissue it under Lists.",
    "step-past-cutoff": "To get it into that list, an officer holds the list and then releases it.",
    "entry-dated-today": "To get it into that list, an officer holds the list and then releases it.",
    "on-hold": "; release it under Lists",
    "put-on-hold": "Release it here when it is ready.",
    "nothing-computed": "An opening list is mended by whoever runs the server.",
    "no-opening-list": "Whoever runs the server must load one.",
    "needs-a-look": "This page now shows the new check.",
    "stated-details-lost": "A corrected report can give them again.",
    "player-not-free": "If several players were mixed up, send a corrected report.",
    # Appeals and complaints
    "complaint-upheld": "If something is still wrong, correct it now.",
    # Norms and titles
    "title-still-conditional": "If the rating was reached elsewhere, tick this box.",
    "not-a-direct-title": "Leave this box empty.",
    "title-conditional": "Once the rating is reached, “Find who has earned a title” shows it. Then award it again.",
    "norm-rate-unknown": "Amend the event to give it.",
    "norm-host-unknown": "Amend the event to give it.",
    "norm-without-dates": "If it was met, tick the box about days with one round.",
    # The record
    "damaged-record": "Tell whoever runs the server.",
    "list-unproven": "Tell whoever runs the server.",
    "lists-not-reproduced": "Tell the chairman, and whoever runs the server.",
}
FOR_THE_MEMBERSHIP_SHEET = REMEDIES | {
    "against-staff": "If the sheet is right, amend the player on their page.",
    "ambiguous-date": "Or choose the order of dates under “How the file is read”.",
    "encoding-in-doubt": "If that is misread, choose the alphabet under “How the file is read”.",
    "headings-to-choose": "Say which column is which under “How the file is read”.",
    "equal-headings": "Choose one of them under “How the file is read”.",
    "unheaded-column": "If it holds the given names, choose it under “How the file is read”.",
}


def worded(said: object, remedies: Mapping[str, str] = REMEDIES) -> str:
    """A text or an error, with the remedy after each message in it."""
    return with_remedies(said, lambda cause, facts: remedies.get(cause, "").format_map(facts))
