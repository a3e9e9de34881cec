"""Text from outside, such as a file's name, made safe to show."""

import re

_LINE_BREAK = re.compile("[\t\n\v\f\r\x85\u2028\u2029]")
# Control characters, the marks that reverse the direction of writing, and bytes that are no text.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(name: object) -> str:
    """On one line, and without characters that control a terminal."""
    return printable_lines(_LINE_BREAK.sub(" ", str(name)))


def excerpt(text: object) -> str:
    """Part of a file that a message quotes: printable, and at most 60 characters."""
    line = " ".join(str(text)[:200].split())
    shown = "".join(letter if letter.isprintable() else "?" for letter in line)
    return shown if len(shown) <= 60 else f"{shown[:57]}..."


def printable_lines(message: object) -> str:
    return _CONTROL.sub("?", str(message))
