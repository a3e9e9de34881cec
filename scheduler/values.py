"""Values that an option and a setting share. This file loads quickly, since --help needs it."""

import re
from datetime import time

SETTINGS_FILE = "rating-ledger.toml"
LONGEST_CONTACT = 200


def site_address(address: str) -> str:
    secure, local = r"https://([\w.-]+|\[[0-9a-f:]+\])", r"http://(localhost|127\.0\.0\.1|\[::1\])"
    found = re.fullmatch(f"(?i)({secure}|{local})(?::(?P<port>[0-9]{{1,5}}))?/?", address)
    if not found or not 0 < int(found["port"] or 1) < 2**16:
        raise ValueError("write it as https://ratings.example.org, without a path. Only this machine may use http://.")
    return address.rstrip("/")


def time_of_day(text: str) -> time:
    if not (found := re.fullmatch("([01]?[0-9]|2[0-3])(?::([0-5][0-9])(?::00)?)?", text.strip())):
        raise ValueError(f"{text!r} is not a time of day from 00:00 to 23:59, such as 6 or 06:30.")
    return time(int(found[1]), int(found[2] or 0))


def contact_text(text: str) -> str:
    if not text.strip() or len(text) > LONGEST_CONTACT or not text.isprintable():
        raise ValueError(f"write an e-mail address, a web address, or one line of up to {LONGEST_CONTACT} characters.")
    return text.strip()
