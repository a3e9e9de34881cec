"""What to do at the command line about each cause that the library gives.

A name in braces is one of the cause's facts. A remedy follows its message after a space, or after a list on a new line.
One that begins with a comma or a semicolon goes on with the message's sentence.
If it is empty, the message says enough.
"""

from typing import Any

import click

from ledger.common.printable import printable_lines
from ledger.common.step_names import STEP_NAMES
from ledger.messages import with_remedies

REMEDIES = {
    # The office
    "unknown-officer": "`officer list` shows who is.",
    "scheduler-off": "When the past is entered, an officer turns it on with `scheduler enable`.",
    "beyond-the-scheduler": "Name the officer who acts with --by.",
    "not-an-officer": "Name the officer who acts with --by: {officers}.",
    "not-a-chairman": "",
    "last-chairman": "",
    "future-date": "",
    "first-must-be-chairman": "Use --role chairman.",
    # Signing in
    "not-an-email": "",
    "email-taken": (
        "For a new link, give that name and role. To use the address for another account, run `account disable` first."
    ),
    "unknown-email": "`account list` shows the accounts.",
    "invitation-not-valid": "",
    "reset-not-valid": "",
    "password-length": "",
    "sign-in-failed": "",
    "wrong-password": "",
    "wrong-code": "",
    # The desk. Most of these never reach the command line.
    "has-an-account": "",
    "no-longer-an-officer": "Use `officer appoint` first.",
    "reports-still-wait": "Once accepted, they go on the next list, or on this one with `list reissue --include`.",
    "account-disabled": "",
    "account-erased": "",
    "beyond-the-role": "",
    "chosen-date-or-author": "",
    "not-an-organiser": "",
    "not-on-the-desk": "",
    "not-your-event": "",
    "unknown-account": "",
    "name-only-stated": "",
    "already-on-file": "",
    "already-requested": "",
    "bad-answer": "",
    "doubts-open": "",
    "event-registered-already": "",
    "evidence-not-kept": "",
    "needs-a-look": "",
    "no-files": "",
    "no-waiver-needed": "",
    "too-many-drafts": "",
    "too-many-files": "",
    "too-much-evidence": "",
    "too-much-waiting": "",
    "unknown-upload": "",
    "upload-gone": "",
    "upload-too-large": "",
    "list-published-meanwhile": "",
    "same-result": "",
    "same-player": "",
    "impossible-score": "",
    "player-not-free": "",
    "stated-details-lost": "",
    # Tournaments
    "step-not-open": "Open steps: {open_steps}.",
    "dated-backwards": (
        "Give a later day with --on. If it is the earlier entry that is misdated, withdraw any report, cancel the "
        "tournament and register it under a new code."
    ),
    "no-such-pool": "`rules adopt` can bring one in.",
    "only-for-solving": "Add --pool solving, or leave them out.",
    "solving-figures-missing": "Give --coefficient and --max-score.",
    "notice-too-short": (
        "A chairman may waive that with --waive-notice --reason TEXT. If it was registered earlier, give that day with "
        "--on. Members' games abroad need no notice: add --abroad."
    ),
    "pool-fixed-by-cutoff": "Put that list on hold first, or date the amendment before it with --on.",
    "step-past-cutoff": "To get it into that list, use `list hold` and then `list release`.",
    "entry-dated-today": "An entry from the past needs its own day, with --on.",
    "may-count-twice": "Unless the games were played again, use `results withdraw` on one.",
    "may-be-counted": "If they do, --history-only keeps the games on record and moves no rating.",
    "may-be-partly-counted": (
        "If they do, submit the games up to {closes} with --through {closes} --history-only, and then the rest (if the "
        "file gives no dates, cut it in two first)."
    ),
    "can-be-rated": " If they do not, --rate rates them.",
    "earlier-list-needed": (
        "Take the opening lists back with `list withdraw`, import them again from that one on, and give --rate."
    ),
    "later-games-not-history": (
        "If it has counted the earlier ones, submit the games up to {closes} with --through {closes} --history-only, "
        "and then the rest (if the file gives no dates, cut it in two first)."
    ),
    "not-history": "Leave out --history-only. To keep a report on record and unrated, use `tournament decline`.",
    "history-after-closing": "If it has not counted them, withdraw the report and submit it without --history-only.",
    "other-answer-on-file": "To change that, take it off with `results withdraw`, and submit it again.",
    "waiting-may-be-counted": (
        "If they do, --history-only keeps those games on record and moves no rating. If they do not, --rate rates them "
        "on top of this list. If only some do, withdraw those reports, and submit them after the import."
    ),
    "unknown-tournament": "`tournament list` shows those registered.",
    # Sections
    "section-needed": "Say which with --section NAME.",
    "unknown-section": "",
    "section-exists": "",
    "sections-clash": "If a report has the wrong player, use `results correct --section`.",
    "new-section-pool": "If it belongs in another pool, give --pool. If it is right as it stands, give --accept-pool.",
    "new-section-system": "If it was one, give --system round-robin. If it was a Swiss, give --accept-system.",
    "new-section-needs-details": "Describe the section first, with `tournament add-section {congress} NAME`.",
    "section-of-a-section": "Give the code {congress} with --section.",
    "shared-with-congress": "`tournament amend {congress}` changes that for every section.",
    "section-outside-congress": "If the congress was longer, run `tournament amend {congress}` first.",
    "congress-not-in-good-standing": "Settle that first, with `tournament reinstate {congress}` or an appeal for it.",
    "report-beside-sections": "If it has the games of every section, take it off with `results withdraw {code}`.",
    "other-sections-awaited": (
        "If one of those was meant, use `results withdraw` and `tournament cancel` on the new section, and submit the "
        "report again."
    ),
    # Appeals and complaints
    "own-decision": "",
    "appeal-still-open": "Use `appeal decide`, then write the letter.",
    "no-appeal": "`appeal list` shows those on record.",
    "appeal-too-late": "If it arrived earlier, give that day with --on. Staff may still use `tournament reinstate`.",
    "unknown-complaint": "`complaint list` shows those on record.",
    "dated-before-the-request": "Give that day or a later one with --on.",
    "complaint-upheld": "`complaint list` shows any correction with it.",
    # Reports
    "unconfirmed-dates": (
        "If the event was moved, use `tournament amend`. If it is right as it stands, give --accept-dates."
    ),
    "unconfirmed-duplicate": (
        "If that event has the wrong file, take it off first with `results withdraw`. If it is right as it stands, "
        "give --accept-duplicate."
    ),
    "unconfirmed-pool": (
        "If {code} belongs in another pool, run `tournament amend {code} --pool POOL`, and submit it again. If it is "
        "right as it stands, give --accept-pool."
    ),
    "unconfirmed-system": (
        "If it was one, run `tournament amend {code} --system round-robin`, and submit it again. If it is right as it "
        "stands, give --accept-system."
    ),
    "match-length-unknown": "Run `tournament amend {code} --match-games N`, and submit it again.",
    "unconfirmed-removals": "If it is right as it stands, give --accept-removals.",
    "list-cut-short": ", which --verbose lists",
    "routine-not-shown": "--verbose lists them.",
    "event-not-over": "A long event can report its rounds so far with --through DATE.",
    "report-too-late": "If it arrived earlier, give that day with --on.",
    "report-too-long": "Give --through for each part.",
    "match-in-disguise": "If it was a match, use `tournament amend --system match`.",
    "erased-guest": (
        "If this is someone else, register them with `player add`, and send the file with `results correct`."
    ),
    "fide-needs-details": "Give that with `tournament amend {fields}`, and export again.",
    "fide-needs-seconds": "Give it with `tournament amend --time-control`, as in 90+30 or 40/5400+30:1800+30.",
    "fide-needs-trf26": "Ask the arbiter for the final report as TRF26, and give that to `results correct`.",
    "filed-without-details": "Give its file to `results correct` to add them.",
    "no-fide-id": "For a member, use `player amend --fide-id`.",
    "no-fide-rating": "`player refresh` takes them from FIDE's list.",
    "already-registered": ", so give their id or, if this is someone else, use `player add` and give the new id",
    "taken-as-another-name": "If that is wrong, give `results correct` a map.",
    "added-as-unrated": "If they are guests, give `results correct` a map that says `guest` for each.",
    "added-without-a-name": "If an id is mistyped, mend the file and give it to `results correct`.",
    "round-differs": (
        "Change it with `results correct`, then submit the new rounds. If it is a new round, number it on from the "
        "last."
    ),
    "unconfirmed-match": (
        "If it is that match, send the card with `results correct`. If it is another, give --accept-match."
    ),
    "several-matches": "Take the wrong one off with `results withdraw --match NUMBER`, or mend the round or the date.",
    "card-removes-most": "A card needs all its boards. If this is right, use `results correct --accept-removals`.",
    "card-was-rated": "Take it off with `results withdraw --match {card}`, then submit this card for the next list.",
    "card-after-whole-report": "Add the match to the report's file, and send that with `results correct`.",
    "card-date": "If the date on file is wrong, send this card with `results correct`.",
    "match-in-a-part": "Mend the file that has the whole part, and send that with `results correct`.",
    "withdrawn-by-card": "Name the card with --match.",
    "which-card": "Give the card's number with --match.",
    "team-spelt-otherwise": "",
    "team-plays-twice": "If one of the two cards is wrong, take it off with `results withdraw --match NUMBER`.",
    "player-plays-twice": "",
    "games-without-teams": "",
    "match-twice": "",
    "games-without-dates": "To give the games dates, send a file that has them with `results correct`.",
    "no-games-then": "",
    "rounds-renumbered": "",
    "no-such-card": "",
    "reported-whole": "Leave out --through.",
    "part-on-file": "To change them, use `results correct`.",
    "part-was-rated": "Submit the file part by part again, now with --through {through}.",
    "file-of-another-pool": "Submit another file, or use `tournament amend --pool`.",
    "part-has-more-rounds": (
        "Give a later --through, or take that part off with `results withdraw --through` and submit it again."
    ),
    "map-disagrees": "To change who played, give the file and the map to `results correct`.",
    "later-games-left-out": "`results submit` takes them.",
    "no-series": "`tournament amend CODE --series NAME` starts one.",
    "no-report": "`results submit` files one.",
    "waiver-granted": "`results intake` now takes its report.",
    "unknown-waiver-request": "`status` shows the open requests.",
    "registered-since": "`tournament list` shows it.",
    "needs-an-answer": "Give the file to `results submit`, which has these options.",
    "rival-files": "Leave one out with --answer FILE=skip. Or give each the answer round, or its section's name.",
    "rival-cards": "Leave the wrong one out with --answer FILE=skip.",
    "card-outdated": "To go back to it, give it to `results submit`.",
    "rounds-missing": "If no such round was played, add --answer '*=round'.",
    "section-unclear": "Name its section with --answer FILE=NAME. Or give it the answer whole, round or skip.",
    "not-one-section": "Name no section or, if they are its rounds, add --answer '*=round'.",
    "one-file-unreadable": "To go on without a file, add --answer FILE=skip.",
    "event-unclear": "Give its code in files.csv, or give the file to `results submit`.",
    "may-be-registered": "If it is, give the file to `results submit`.",
    "no-registration-fits": "Give its code in files.csv, or register the event.",
    "another-report-on-file": "If this one replaces it, use `results correct`.",
    "waiver-requested": "A chairman may use `waiver grant {code}`.",
    "registered-otherwise": "`tournament amend` changes that.",
    "part-outside-the-event": "Check --through.",
    # Players
    "not-in-the-register": (
        "\nWith --add-players --guests, those who are not in the register play as guests if the report rates them, "
        "and are registered if not. --add-players alone registers them all, without a rating; --guests alone registers "
        "none."
    ),
    "ids-of-two-kinds": "\nIf the report's ids are all of one kind, say which with --ids.",
    "unmatched": (
        "To settle each one, save the lines below, fill in `id` with a ledger id, `new` or `guest`, and give the file "
        "with --map.\n\n{map}"
    ),
    "members-in-doubt": (
        "\nTo settle each one, save the lines below, fill in `id` with a ledger id or `new`, and give the file with "
        "--map.\n\n{map}"
    ),
    "bad-rows": "Or load the rest with --skip-bad-rows.",
    "rows-skipped": "",
    "not-a-birth-year": "",
    "not-a-federation": "",
    "not-a-member-code": "",
    "against-staff": "`player amend` enters it.",
    "may-be-one-person": "If they are one person, use `player merge`.",
    "name-erased-from-events": "`audit log` shows them.",
    "partly-erased": "`player erase {player}` erases it too; `player unmerge` parts the ids again.",
    "guest-may-be-player": (
        "If it is theirs, `player erase {player} --only-as-guest` removes the name from the report, and moves no "
        "rating."
    ),
    "unknown-text": "Give a number as `player erase` lists it, such as 12 or 12.3. With --name it lists them again.",
    "doubtful-texts": "If one means the player, run `player erase {player} --confirm NUMBER`.",
    "doubtful-guests": "If one means the player, run `player erase {player} --only-as-guest --confirm NUMBER`.",
    "name-forgotten": "The ledger no longer knows the name: to look for it in later entries, add --name.",
    "surname-in-the-chain": "`audit log` shows them.",
    "fide-list-not-out": "Check --date.",
    "nobody-in-fide-list": "`player amend ID --fide-id N` enters a FIDE id.",
    "player-erased": "If they have returned, give --name too.",
    "still-lapsed": "Give --member-until too.",
    "id-taken": "Choose another, or use `player amend {id}`.",
    "lookalike": "`player merge` joins a duplicate.",
    "merged-details-differ": (
        "If these are two people, run `player unmerge {duplicate}`. If a detail is wrong, use `player amend {into}`."
    ),
    "not-merged": "Give the duplicate's id, which `player show` lists.",
    "ids-clash": "These numbers will need --ids.",
    "already-merged": "`player unmerge {duplicate}` undoes that.",
    "merged-ratings-differ": (
        "To keep the other instead, run `player unmerge {duplicate}`, and merge {into} into {duplicate}."
    ),
    "unmerge-past-cutoff": (
        "To get it into that list, use `list hold --pool {pool}` and then `list release --pool {pool}`."
    ),
    "birth-year-of-merged-id": "To take it, run `player merge {duplicate} --into {id} --reason TEXT`.",
    "unknown-player": "`player search` finds one by name.",
    "id-of-two-kinds": "Say which with --ids ledger or --ids fide.",
    "id-or-member-code": (
        "For the first, add --ids ledger or --ids fide. For the second, give {holder} with --ids ledger."
    ),
    # Lists and rule books
    "rules-reach-the-past": (
        "Date the amendment later, or add --retroactive --reason TEXT to adopt it as a correction. `rules whatif` "
        'shows who would move. To keep the past of {book}, a file must begin with extends = "current".'
    ),
    "unknown-list": "`list dates` shows them.",
    "annulling-an-opening-list": "Annul the lists after it; `list withdraw` then takes it back.",
    "list-stands": "Record corrections instead; `list reissue` revises the latest list.",
    "list-was-read": "It would have to go first: `list annul --pool {pool} --from {date}`.",
    "other-lists-ahead": "See `list annul --pool {pool} --from {date}`.",
    "published-again-at-once": "If something is to be entered first, run `scheduler disable`.",
    "no-opening-list": "Import an opening list with `list import`. To start with nobody rated, give it --empty.",
    "nobody-rated": (
        "Give some players a rating with `player assign`, or let rated guests play, with --guests. For play, the rule "
        "book national rates newcomers among themselves."
    ),
    "assigning-to-an-opening-list": "To change one, use `list import --replace`.",
    "lists-ahead-of-the-clock": (
        "If the clock is right now, a chairman can run `list annul --pool {pool} --from {date}`."
    ),
    "not-the-latest-import": "To mend an opening list, use `list import --replace`; a computed one, `list reissue`.",
    "import-was-read": "To mend it, use `list import --replace`.",
    "already-imported": "To replace it, add --replace --reason TEXT.",
    "same-list-file": "To read it with other columns, add --replace --reason TEXT.",
    "import-after-publication": "For a member's rating from elsewhere, use `player assign`.",
    "import-out-of-order": (
        "Take it back with `list withdraw --pool {pool} --date {date} --reason TEXT`, then import from the earliest."
    ),
    "import-passes-assignments": "Take them back with `player assign --take-back`, and put them in the file.",
    "named-like-another-pool": (
        "To import it as that, give --pool {named}. If its ratings are to be the standard ones, rename the file."
    ),
    "games-column-in-doubt": (
        "For all games so far, give --column total_games={heading}. For one period's, give --column "
        "period_games={heading}."
    ),
    "most-players-missing": (
        "To rate a few more players, use `player add` and `player assign`. If those who are missing are to be unrated, "
        "give --accept-removals."
    ),
    "erased-name-on-list": (
        "To keep a name out, put the erased player's id in that row. If it is another person, give --accept-names."
    ),
    "ids-of-other-people": (
        "If the file has ids of its own, replace them with the ledger's. If these are the same people, give "
        "--accept-names."
    ),
    "not-published-yet": "`list preview` shows it.",
    "nothing-computed": "To mend an opening list, use `list import --replace`.",
    "put-on-hold": "What is entered until `list release` goes into it.",
    "release-dated-today": "When entering history, give the day of the release with --on.",
    "on-hold": "; `list release` lets it go",
    "tables-differ": "; see `rules export`",
    "scheduler-enabled": "While `run` or `scheduler run` is running, it publishes each list on its date.",
    "lists-due-already": "If some are still to be entered, run `scheduler disable` first.",
    "scheduler-disabled": "A running scheduler waits until `scheduler enable`.",
    "no-edition": "`rules export` writes a rule book to start from.",
    "editions-overlap": "To change or insert an earlier edition, edit the file that `rules export` writes.",
    # Files that are read
    "ambiguous-date": "Or give --date-order.",
    "encoding-in-doubt": (
        "If it is misread, give its code page with --encoding (cp1250 is Central European, cp1251 Cyrillic)."
    ),
    "not-utf-8": "If it is misread, save the file as UTF-8.",
    "damaged-page": "",
    "damaged-xml": "If it was saved in another encoding than it declares, name that with --encoding.",
    "headings-to-choose": "Say which heading is which with --column FIELD=HEADING.",
    "equal-headings": "Give --column {field}={first} for the first, or --column {field}={second} for the second.",
    "unheaded-column": 'If it holds the given names, give --column given_name="#{column}".',
    "foreign-kind": "",
    "unknown-kind": "",
    "unknown-format": "",
    "not-text": "",
    "several-crosstables": "",
    "rival-columns": "Say which, as in --column {field}={heading}.",
    "no-column-for-the-pool": "If {heading} holds the {pool} ratings, give --column rating={heading}.",
    "ratings-in-membership-sheet": "To enter ratings from elsewhere, use `player assign`.",
    "fide-layout": "--column is for spreadsheets.",
    "no-name-column": "If there is one, give --column name=HEADING.",
    "unknown-status": "Or leave the column unread with --column status=.",
    # Files that are written
    "ledger-ids-in-file": "For a tournament that is also reported to FIDE, use --ids fide.",
    "private-players-unnamed": "--name-private names them.",
    "fide-ids-shared": "Use --ids ledger, or enter the missing FIDE id.",
    "list-of-another-ledger": "Move that list's files away, or name another folder with --out.",
    "file-of-another-ledger": "Move it away, or name another folder with --out.",
    "teams-left-out": "--name-private gives every team.",
    "childrens-clubs-left-out": "--show-childrens-clubs includes them.",
    "ids-too-long": "A member code of up to 8 digits stands in for the id: `player amend ID --member-code N`.",
    "no-organiser": "`tournament amend CODE --organiser NAME` enters one.",
    "fide-needs-names": "Add --name-private.",
    # Screening and analysis
    "solving-not-screened": "`tournament show` has each expected score.",
    "no-rate-of-play": "`tournament amend --time-control 90+30` gives one.",
    "engine-unnamed": "--engine and --depth put it on record.",
    "evaluations-attached": "`tournament stats` gives MP and GI.",
    "no-evaluations": ", which `stats analyse` adds",
    "pgn-differs": "If the report is wrong, use `results correct`.",
    "no-output-folder": "Create it, or choose another --output.",
    "output-is-input": "Choose another --output, so that the original stays.",
    "output-exists": "Choose another --output, or replace it with --overwrite.",
    "unknown-engine": "Give --engine a UCI program.",
    "no-stockfish": "Install it (Debian and Ubuntu: apt install stockfish), or name a UCI engine with --engine.",
    "engine-gave-no-score": "Try another with --engine.",
    "engine-silent": "Check --engine, or allow more with --timeout.",
    "no-games-to-measure": "`tournament show` has its expected scores, and `tournament standings` its places.",
    # Norms and titles
    "title-still-conditional": "If it was reached elsewhere, add --unconditional.",
    "not-a-direct-title": "Award {title} without --direct.",
    "conditions-not-shown": "`title progress {player}` has the details.",
    "title-conditional": "`title candidates` shows when the rating is reached. Then award it again.",
    "norm-rate-unknown": "`tournament amend --time-control` gives it.",
    "norm-host-unknown": "`tournament amend --host` gives it.",
    "no-norm": "`tournament norms {code}` explains.",
    "norm-without-dates": "If it was, revoke this and use --single-round-days.",
    "too-many-games-credited": "Check --games.",
    "unknown-norm": "`norm list` gives each norm's number.",
    "rounds-misstated": "Check --rounds.",
    "rounds-assumed": "If not, say how many with --rounds.",
    "fide-list-needed": "`player refresh FILE --date {month}` takes members' figures from FIDE's list.",
    "federation-unknown": "`player amend --federation` gives a member's, and the report a guest's.",
    "own-ratings": "`player refresh` takes them from its list.",
    "norm-in-doubt": "For that a chairman runs `norm revoke {norm}`.",
    "not-in-the-report": "`tournament standings {code}` shows who is.",
    "no-title-rules": "`rules adopt fide-titles` adds FIDE's.",
    # The audit
    "damaged-record": "Run `audit verify`. If it blames only the cache, run `db rebuild`.",
    "copy-failed": "Run `audit verify` on the ledger. To keep a copy in spite of these problems, add --keep-faulty.",
    "older-backup": "Run `db upgrade` on a copy, and restore that.",
    "before-the-ledger": "`audit log` shows when the ledger begins.",
    "not-a-copy": "`db backup` and `audit export` make them.",
    "file-is-a-checkpoint": "Give it with --checkpoint.",
    "not-a-private-key": "`audit keygen` makes one.",
    "not-a-public-key": "Give the .pub file of `audit keygen`.",
    "damage-to-mend": (
        "Mend a wrong cache with `db rebuild`, and a changed entry or text with `db restore` of a backup."
    ),
    "wrong-list-acknowledged": "To mend the ratings, run `db rebuild`, then `list reissue`.",
    "no-fault-there": "`audit verify` gives each fault's entry.",
    "all-personal-text-missing": (
        "Check a copy that was handed over without it with `audit verify --without-personal-text`."
    ),
    # The database
    "erasure-unfinished": "Run `db compact`.",
    "erasure-unfinished-on-server": "Run `db compact` as the role that owns the tables.",
    "damaged-cache": "`audit verify` shows where, and `db rebuild` makes them again from the entries.",
    "erased-text-still-read": "Run `db compact` when it has ended.",
    "no-ledger-folder": "Create it, or name another place with --db.",
    "ledger-exists": "Name a new place with --db.",
    "no-ledger": "Start one with `init`, or name yours with --db.",
    "ledger-is-a-folder": "Name the ledger's file with --db, or a folder that `setup` made.",
    "ledger-unreadable": (
        "Use the account that owns it, or ask its owner to share it with a group of yours (`chgrp`, then `chmod 640` "
        "to read or `chmod 660` to write)."
    ),
    "damaged-database": "Restore a sound backup or, if `audit export` can read it, that export.",
    "commit-in-doubt": "Look at `audit log` before giving it again.",
    "empty-database": "Start one with `init`.",
    "older-ledger": "Run `db upgrade` first.",
    "ledger-readable-by-others": "Ask the file's owner to run `chmod 600` on it.",
    "cache-out-of-date": (
        "Run `db upgrade` if the ledger was last used with another release. If it was not, run `audit verify`, "
        "then `db rebuild`."
    ),
    "list-unproven": "`audit verify` shows why. If it blames the cache, run `db rebuild`.",
    "lists-not-reproduced": (
        "`audit replay` shows how. If the program has been changed, go back to the release that published them. If "
        "they were wrong, a chairman puts that on record with `audit acknowledge {events} --reason TEXT`."
    ),
}


def worded(said: object) -> str:
    """A text or an error, with the remedy after each message in it."""
    return with_remedies(said, remedy)


def as_failure(error: Exception) -> click.ClickException:
    return click.ClickException(printable_lines(worded(error)))


def remedy(cause: str, facts: dict[str, Any]) -> str:
    return REMEDIES[cause].format_map({name: _in_words(name, fact) for name, fact in facts.items()})


def _in_words(name: str, fact: Any) -> object:
    match name:
        case "officers":
            return ", ".join(fact)
        case "open_steps":
            return ", ".join(STEP_NAMES[step] for step in fact)
        case "fields":
            return " ".join(f"--{field.replace('_', '-')}" for field in fact)
    return fact
