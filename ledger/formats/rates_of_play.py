"""A time control, as people and programs write it, to the time that each player has for 60 moves."""

import re
from fractions import Fraction
from typing import NamedTuple

MOVES = 60
_LONGEST_IN_MINUTES = 179  # a larger bare number is seconds, as in 180+2
_LONGEST_INCREMENT = 60
_UNITS = {"h": 3600, "m": 60, "'": 60, "s": 1, '"': 1}
_CODED_PERIOD = re.compile(r"(?:([0-9]{1,3})/)?([0-9]{1,6})(?:\+([0-9]{1,3}))?")
_UNIT = r"""(?:h(?:ours?|rs?)?|m(?:in[a-z]*)?|s(?:e[ckg][a-z]*)?)(?![a-wyz])|'|\""""
_TIME = re.compile(rf"(\+ ?)?([0-9]{{1,5}}(?:\.[0-9])?) ?({_UNIT})?")
_MOVES = re.compile(
    r"([0-9]{1,3}) ?(?:moves|mm|coups|z[uü]e?gen?|jugadas|mosse)\b"
    rf"|(?<![0-9])([1-5][0-9]|60) ?/(?= ?[0-9])(?! ?[1-4]0(?![0-9]| ?(?:{_UNIT})))"
    r"|(?<!\bg)/ ?([1-4]0)(?![0-9])"
)
_NOT_AN_INCREMENT_FROM_THE_START = re.compile(
    r"delay|bronstein|(?:move|coup|zug) ?(?!1\b)[0-9]|(?<![0-9])(?!1st)[0-9]+(?:st|th) move"
)


class RateOfPlay(NamedTuple):
    minutes: Fraction  # for 60 moves, increments included; where the players' times differ, the shorter
    first_control: int | None = None  # its moves
    equal: bool = True


def from_seconds(text: str) -> RateOfPlay | None:
    """The form of TRF26 and PGN: 5400+30, 40/6000+30:900+30, or W300-B240."""
    if sides := re.fullmatch("W(.+)-B(.+)", text):
        white, black = map(from_seconds, sides.groups())
        return white and black and min(white, black, key=lambda rate: rate.minutes)._replace(equal=white == black)
    periods = [found for period in text.split(":") if (found := _CODED_PERIOD.fullmatch(period))]
    if len(periods) != text.count(":") + 1:
        return None
    seconds, left = 0, MOVES
    for moves, time, increment in (period.groups() for period in periods):
        played = min(int(moves or left), left)
        seconds, left = seconds + (int(time) + played * int(increment or 0) if played else 0), left - played
    return RateOfPlay(Fraction(seconds, 60), int(periods[0][1] or 0) or None)


def from_words(text: str) -> RateOfPlay | None:
    """Such as 90+30, 15'+10", or 90 minutes for 40 moves, then 30 minutes, with 30 seconds a move."""
    if _is_in_seconds(text):
        return from_seconds(text)
    controls, periods, increments = _stated(text)
    if not periods:
        return None
    reached = [time for index, time in enumerate(periods) if sum(controls[:index]) < MOVES]
    seconds = sum(reached) + MOVES * max(increments, default=0)
    return RateOfPlay(Fraction(seconds) / 60, controls[0] if controls else None)


def in_seconds(text: str) -> str | None:
    """Words in the form of TRF26, if they leave no doubt about any period or about the increment."""
    if _is_in_seconds(text):
        return text if from_seconds(text) else None
    controls, periods, increments = _stated(text)
    is_whole = len(periods) == len(controls) + 1 and all(time.denominator == 1 for time in (*periods, *increments))
    if not is_whole or len(set(increments)) > 1 or _NOT_AN_INCREMENT_FROM_THE_START.search(text.lower()):
        return None
    increment = f"+{increments[0]}" if any(increments) else ""
    moves = [*(f"{control}/" for control in controls), ""]
    return ":".join(f"{count}{time}{increment}" for count, time in zip(moves, periods, strict=True))


def _is_in_seconds(text: str) -> bool:
    coded = re.fullmatch("W?(?:[0-9]+/)?([0-9]{3,6})([-+:/B0-9]*)", text)
    return bool(coded and int(coded[1]) > _LONGEST_IN_MINUTES)


def _stated(text: str) -> tuple[list[int], list[Fraction], list[Fraction]]:
    """The moves of each control, and the periods and increments in seconds. Unreadable words have no periods."""
    text = re.sub("''|[″”]", '"', re.sub("[′’]", "'", text.lower()))
    text = re.sub(r"(?:move|coup|zug) ?[0-9]+|[0-9]+(?:st|th) move", " ", text)
    text = re.sub(r"\b([0-3])[:h]([0-5][0-9])\b", lambda time: f"{int(time[1]) * 60 + int(time[2])} min", text)
    controls = [int("".join(found)) for found in _MOVES.findall(text)]
    times = _TIME.findall(_MOVES.sub(" ", text))
    if len(times) > 1 and times[-1][0] and not times[-1][2] and Fraction(times[-1][1]) <= _LONGEST_INCREMENT:
        times[-1] = (*times[-1][:2], "s")  # as in 90+30
    seconds = [(Fraction(number) * _UNITS[unit[:1] or "m"], unit[:1] in ("s", '"')) for _, number, unit in times]
    periods = [time for time, is_increment in seconds if not is_increment]
    if not controls and max(periods, default=0) > _LONGEST_IN_MINUTES * 60:
        periods = []
    return controls, periods, [time for time, is_increment in seconds if is_increment]
