"""A federation's own code for a member, such as D50113."""

import re

SHAPE = "up to 20 letters, digits, dashes and slashes, with at least one digit"
_CODE = re.compile("(?=.*[0-9])[A-Z0-9][A-Z0-9/-]{0,19}")


def member_code(text: str) -> str | None:
    """The code as it is stored, or None if the text is no code. Spreadsheets drop a number's leading zeros."""
    code = text.strip().upper()
    if not (text.strip().isascii() and _CODE.fullmatch(code)):
        return None
    return (code.lstrip("0") or None) if code.isdigit() else code
