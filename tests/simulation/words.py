"""A command of the simulation, as staff would type it."""

REASON = ["--reason", "Simulated"]
PLAIN = {
    "reject": ["tournament", "reject"],
    "decline": ["tournament", "decline"],
    "reinstate": ["tournament", "reinstate"],
    "withdraw": ["results", "withdraw"],
    "lodge": ["appeal", "lodge"],
    "uphold": ["appeal", "decide", "--uphold"],
    "dismiss": ["appeal", "decide", "--dismiss"],
    "drop_appeal": ["appeal", "withdraw"],
}


def words(office, c):
    return [*_words(office, c), "--on", c.on, "--by", c.by]


def _words(office, c):
    match c.kind:
        case "register":
            return ["tournament", "register", c.code, "--name", f"Event {c.code}", *_registration(c)]
        case "amend":
            return ["tournament", "amend", c.code, *_registration(c)]
        case "submit":
            return ["results", "submit", c.code, *_report(office, c)]
        case "correct":
            return ["results", "correct", c.code, *_report(office, c), *REASON]
        case "import":
            return ["list", "import", _list(office, c), "--date", c.date]
        case "replace":
            return ["list", "import", _list(office, c), "--date", c.date, "--replace", *REASON]
        case "add":
            return ["player", "add", "--id", c.id, "--name", f"Added {c.id}"]
        case "merge":
            return ["player", "merge", c.id, "--into", c.into, *REASON]
        case "unmerge":
            return ["player", "unmerge", c.id]
        case "assign":
            return ["player", "assign", c.id, "--rating", c.rating, "--from", c.date, *REASON]
        case "appoint":
            return ["officer", "appoint", c.name, "--role", c.role]
        case "hold" | "release":
            return ["list", c.kind, *REASON]
        case "publish":
            return ["list", "publish", "--date", c.date]
        case "reissue":
            return ["list", "reissue", *(f"--include={code}" for code in c.include), *REASON]
    return [*PLAIN[c.kind], c.code, *REASON]


def _registration(c):
    official = "--official" if c.official else "--not-official"
    waiver = ["--waive-notice", *REASON] if c.waive else []
    return ["--start", c.start, "--end", c.end, "--system", c.system, official, *waiver]


def _report(office, c):
    rows = [[n, *game, c.guests.get(game[0]), c.guests.get(game[1])] for n, game in enumerate(c.games, 1)]
    return [office.table("round,white,black,result,white_rating,black_rating", rows), *["--guests"] * bool(c.guests)]


def _list(office, c):
    return office.table("id,name,rating,k,total_games", [[id, f"Invented {id}", *row] for id, row in c.rows.items()])
