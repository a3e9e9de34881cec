"""A rule book: for each pool, the editions of its rules. Numbers are data; logic is a method chosen by name.

Editions are stored in the log. A key added later must have a default that means the earlier behaviour.
"""

from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from ledger.common.frozen import Frozen
from ledger.common.printable import excerpt
from ledger.messages import Message
from ledger.rules.irish import IrishKeys
from ledger.rules.keys import Amount, Count, Points, Positive, rule
from ledger.rules.titles import TitleRules
from ledger.rules.us_chess import UsChessKeys

Pool = Literal["standard", "rapid", "blitz", "solving"]
POOLS: tuple[Pool, ...] = get_args(Pool)
Section = Pool | Literal["titles"]
SECTIONS: tuple[Section, ...] = (*POOLS, "titles")
Rounding = Literal["half-up", "half-away-from-zero"]

# The days that the command line accepts. Far beyond them, date arithmetic overflows.
EARLIEST, LATEST = date(1900, 1, 1), date(2200, 12, 31)

# An amendment that happens once, on the edition's first list, is not handed on to later editions.
ONE_OFF_KEYS = ("compression_below", "compression_share", "lift_to_standard")


class Tables(Frozen):
    """The two conversion tables, in hundredths of a point."""

    # From and to (both inclusive) of each band of rating gaps, and the higher player's expectation in it.
    # A gap beyond the last band is a certain win.
    expectation: tuple[tuple[Points, Points, Annotated[int, Field(ge=50, le=100)]], ...]
    # The rating difference dp for each score p, from 0.00 to 1.00.
    difference: tuple[Annotated[int, Field(ge=-4000, le=4000)], ...] = Field(min_length=101, max_length=101)

    @field_validator("expectation")
    @classmethod
    def _bands_join(cls, bands: tuple[tuple[int, int, int], ...]) -> tuple[tuple[int, int, int], ...]:
        if not bands or bands[0][0] != 0 or bands[0][2] != 50:
            raise ValueError("the first band must begin at a gap of 0, with an expectation of 50")
        if backwards := [band for band in bands if band[0] > band[1]]:
            raise ValueError(f"the band {list(backwards[0])} ends before it begins")
        for (_, end, low), (start, _, high) in pairwise(bands):
            if start != end + 1:
                fault = "a hole" if start > end else "an overlap"
                raise ValueError(f"the table has {fault} between the gaps {end} and {start}")
            if high < low:
                raise ValueError(f"the expectation falls at a gap of {start}")
        if bands[-1][2] < 99:
            raise ValueError(
                f"the table has a hole after the gap {bands[-1][1]}: it must go on to an expectation of 99"
            )
        return bands

    @field_validator("difference")
    @classmethod
    def _rises(cls, differences: tuple[int, ...]) -> tuple[int, ...]:
        if list(differences) != sorted(differences):
            raise ValueError("the differences must rise with the score")
        return differences


class AnyEdition(Frozen):
    """What an edition says about itself."""

    effective: date | None = None  # None: since before any tournament
    source: str = Field("", max_length=1000)
    unconfirmed: tuple[str, ...] = ()

    @field_validator("effective")
    @classmethod
    def _within_reach(cls, day: date | None) -> date | None:
        if day and not EARLIEST <= day <= LATEST:
            raise ValueError(f"give a date between {EARLIEST} and {LATEST}")
        return day

    @model_validator(mode="after")
    def _unconfirmed_are_keys(self) -> Self:
        if unknown := [key for key in self.unconfirmed if key not in type(self).model_fields]:
            raise ValueError(f"`unconfirmed` names {excerpt(unknown[0])!r}, which is not a key")
        return self


class CommonRules(AnyEdition):
    """What every pool has: a calendar, notice, and a way to round."""

    list_months: tuple[Annotated[int, Field(ge=1, le=12)], ...] = rule("Lists appear on the 1st of these months")
    closing_days: Positive = rule("A tournament must end this many days before the list")
    official_closing_days: Positive = rule("An official event must end this many days before the list")
    notice_months: Count = rule("Calendar months of notice for a registration", 0)
    notice_days: Count = rule("Days of notice", 0)
    norm_notice_days: Count = rule("Days of notice for an event with title norms", 0)
    elite_notice_days: Count = rule("Days of notice for an event with elite players", 0)
    report_due_days: Count = rule("A report is due this many days after the end (0: no limit)", 0)
    report_grace_months: Count = rule("A report this many months overdue is not rated (0: no limit)", 0)
    report_within_lists: Count = rule("A report that misses this many lists is not rated (0: no limit)", 0)
    appeal_days: Count = rule("Days in which to appeal against a decision (0: no limit)", 0)
    rounding: Rounding = rule("How a period's total change is rounded")
    floor: Points = rule("The lowest rating published (0: none)", 0)
    inactive_after_months: Count = rule("Months without a rated game that make a player inactive (0: never)", 0)
    compression_below: Points = rule("Once, on this edition's first list, ratings under this are raised (0: no)", 0)
    compression_share: Annotated[Amount, Field(le=1)] = rule(
        "The share of the shortfall by which they are raised", Decimal(0)
    )

    @field_validator("list_months")
    @classmethod
    def _months_in_order(cls, months: tuple[int, ...]) -> tuple[int, ...]:
        if not months or list(months) != sorted(set(months)):
            raise ValueError("give at least one month, in order and each once")
        return months

    @model_validator(mode="after")
    def _compression_is_whole(self) -> Self:
        if bool(self.compression_below) != bool(self.compression_share):
            raise ValueError("`compression_below` and `compression_share` go together")
        return self


class FideKeys(CommonRules):
    """The keys that only FIDE's method has."""

    method: Literal["elo"] = rule("The rating method")
    tables: Tables

    k_read_from: Literal["start", "latest"] = rule("K is read from the list in force at the start, or the latest")
    k_newcomer: Positive = rule("K for a player new to the list")
    newcomer_games: Count = rule("Games that end the newcomer's K")
    k_established: Positive = rule("K for an established player")
    k_top: Positive = rule("K for good once the top rating has been published")
    top_rating: Points = rule("The published rating that gives the top K")
    top_needs_games: bool = rule("The top K also waits for the newcomer's games")
    k_junior: Count = rule("K for a junior (0: none of their own)", 0)
    junior_age: Count = rule("A junior is one to the end of the year of this birthday", 18)
    junior_rating: Points = rule("A published rating that ends the junior's K", 2300)
    k_games_limit: Points = rule("K times the period's games may not exceed this (0: no limit)", 0)

    largest_gap: Points = rule("The largest rating gap counted (0: no limit)")
    limit_for_higher: Literal["every-game", "once-per-event"] = rule(
        "When the limit helps the higher side", "every-game"
    )
    limit_for_lower: Literal["every-game", "once-per-event", "never"] = rule(
        "When the limit binds the lower side", "every-game"
    )
    no_limit_from: Points = rule("A player rated this or more counts the true gap (0: nobody)", 0)
    unrated_gap: Points = rule("A game with a gap of this or more is not rated (0: all are)", 0)
    unrated_gap_above: Points = rule("Such a game is unrated only if a player is rated above this", 0)

    first_rating: Literal["weighted-mean", "pooled"] = rule("How a newcomer's events are combined")
    first_rating_games: Positive = rule("Games needed for a first rating")
    first_rating_most: Points = rule("The highest first rating (0: no limit)", 0)
    results_lapse_months: Positive = rule("A newcomer's results expire after this many months")
    above_half: Literal["bonus", "table"] = rule("A newcomer's score above 50% adds a bonus, or dp", "bonus")
    bonus: Amount = rule("The bonus for each half point above 50%")
    round_average: bool = rule("The opponents' average is rounded before use", True)
    imaginary_draws: Count = rule("Draws added to a newcomer's games", 0)
    imaginary_opponent: Points = rule("The rating that the imaginary draws are against", 1800)
    nominal_rating: Points = rule("In a newcomer's result, an unrated opponent counts at this (0: not at all)", 0)
    first_event_opponents: Positive = rule("Rated opponents needed in a newcomer's first Swiss")
    first_event_points: Amount = rule("Points needed in a newcomer's first Swiss")
    first_event_needs_floor: bool = rule("The figure for a newcomer's first Swiss must reach the floor")
    later_event_opponents: Positive = rule("Rated opponents needed in a later Swiss")
    later_event_points: Amount = rule("Points needed in a later Swiss")

    round_robin: Literal["two-pass", "as-swiss"] = rule("How a round robin with newcomers is rated")
    round_robin_points: Amount = rule("Points that a newcomer needs in a round robin")
    round_robin_low_score: Literal["no-result", "removed"] = rule("A low scorer gets no result, or is removed")
    round_robin_rated_one_in: Positive = rule("One in this many of a round robin's players must be rated", 3)
    round_robin_rated: Positive = rule("Rated players needed in a round robin with newcomers", 4)
    double_round_robin_players: Positive = rule("Players needed for a double round robin with newcomers", 6)
    championship_rated: Positive = rule("Rated players that suffice in a national championship", 3)
    womens_championship_rated: Positive = rule("Rated players that suffice in a women's championship", 2)


class PlayingRules(CommonRules):
    """What an edition for games has, whatever its method."""

    match_needs_ratings: bool = rule("A match with an unrated player is not rated", False)
    match_ends_when_won: bool = rule("Games after a match is won are not rated", False)
    starts_from_standard: bool = rule("A player unrated here counts as rated at their standard rating", False)
    lift_to_standard: Points = rule("Once, a rating is raised to this far under the standard one (0: no)", 0)

    # Conditions for rating an event. They draw warnings and screening flags, and staff decide.
    rounds_per_day: Count = rule("More rounds a day than this draw a warning (0: no limit)", 0)
    hours_per_day: Count = rule("Hours of play a day (0: no limit)", 0)
    least_minutes: tuple[tuple[Points, Positive], ...] = rule("From each rating, a player's minutes for 60 moves", ())
    minutes_set_by: Literal["game", "field"] = rule("Whose highest rating decides the minutes needed", "game")
    minutes_over: Count = rule("The minutes for 60 moves must be over this", 0)
    minutes_under: Count = rule("The minutes for 60 moves must be under this (0: no limit)", 0)
    minutes_up_to: Count = rule("The minutes for 60 moves must be at most this (0: no limit)", 0)
    equal_times: bool = rule("Both players need the same time", False)
    first_control_least: Count = rule("Fewest moves in a first time control", 0)
    first_control_most: Count = rule("Most moves in a first time control (0: no limit)", 0)
    elite_rating: Points = rule("A player over this is elite (0: nobody)", 0)
    elite_womens_rating: Points = rule("A woman over this is elite", 0)
    report_late_days: Count = rule("A report after more days may be refused (0: no limit)", 0)
    own_list_days: Count = rule(
        "A report is due by the month's end, or a month later if the event ends in its last so many days (0: not due)",
        0,
    )
    long_event_days: Count = rule("A longer event reports monthly (0: none)", 0)


class FideEdition(PlayingRules, FideKeys):
    @model_validator(mode="after")
    def _newcomers_can_enter(self) -> Self:
        if 0 < self.first_rating_most < self.floor:
            raise ValueError("`first_rating_most` is under the `floor`, so nobody could get a first rating")
        return self


class EventRules(PlayingRules):
    """What an edition has whose method rates event by event."""

    rounding: Literal["half-up"] = rule("How a rating is rounded", "half-up")
    UNUSED: ClassVar[tuple[str, ...]] = ("floor", "match_needs_ratings", "match_ends_when_won", *ONE_OFF_KEYS)

    @model_validator(mode="after")
    def _has_no_rule_of_another_method(self) -> Self:
        if stated := [key for key in self.UNUSED if getattr(self, key)]:
            raise ValueError(f"this method has no rule `{stated[0]}`. Take the key out")
        return self


class UsChessEdition(EventRules, UsChessKeys):
    @model_validator(mode="after")
    def _limits_in_order(self) -> Self:
        for low, high in ("lowest_rating", "special_most"), ("peak_floor_least", "peak_floor_most"):
            if getattr(self, low) > getattr(self, high):
                raise ValueError(f"`{low}` is above `{high}`")
        return self


class IrishEdition(EventRules, IrishKeys):
    UNUSED = (*EventRules.UNUSED, "starts_from_standard")

    @model_validator(mode="after")
    def _can_settle(self) -> Self:
        if self.first_rounds < 2:
            raise ValueError("`first_rounds` must be at least 2, or no event could settle")
        return self


class SolvingEdition(CommonRules):
    method: Literal["regression", "proportional"] = rule("The rating method")
    out_of_range: Literal["bounded", "none"] = rule("The correction for a line that expects impossible scores")
    proportional_base: Points = rule("The rating that the proportional method expects no points from", 1600)
    rated_solvers: Count = rule("Fewer fully rated solvers than this draw a warning")
    results_for_full_rating: Positive = rule("Results that turn a preliminary rating into a full one")
    lowest_coefficient: Amount = rule("The lowest tournament coefficient")
    highest_coefficient: Amount = rule("The highest tournament coefficient")
    team_scores: Positive = rule("A team's best scores that count in each round")

    @model_validator(mode="after")
    def _coefficients_in_order(self) -> Self:
        if self.lowest_coefficient > self.highest_coefficient:
            raise ValueError("`lowest_coefficient` is above `highest_coefficient`")
        return self


class TitleEdition(TitleRules, AnyEdition):
    tables: Tables  # its own, so that a change to a pool's cannot move a norm


PlayingEdition = Annotated[FideEdition | UsChessEdition | IrishEdition, Field(discriminator="method")]
Edition = FideEdition | UsChessEdition | IrishEdition | SolvingEdition
PLAYING_METHODS: dict[str, type[PlayingRules]] = {"elo": FideEdition, "us-chess": UsChessEdition, "irish": IrishEdition}


class RuleBook(Frozen):
    name: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]{0,59}$")
    standard: tuple[PlayingEdition, ...] = ()
    rapid: tuple[PlayingEdition, ...] = ()
    blitz: tuple[PlayingEdition, ...] = ()
    solving: tuple[SolvingEdition, ...] = ()
    titles: tuple[TitleEdition, ...] = ()

    @field_validator(*SECTIONS)
    @classmethod
    def _editions_in_order(cls, editions: tuple[AnyEdition, ...]) -> tuple[AnyEdition, ...]:
        for earlier, later in pairwise(editions):
            if later.effective is None:
                raise ValueError("each edition after the first needs its date, such as `effective = 2027-01-01`")
            if later.effective <= (earlier.effective or date.min):
                raise ValueError(
                    Message(
                        f"the editions of {earlier.effective} and {later.effective} overlap: `effective` must rise.",
                        cause="editions-overlap",
                    )
                )
        return editions

    @field_validator("standard")
    @classmethod
    def _standard_stands_alone(cls, editions: tuple[PlayingRules, ...]) -> tuple[PlayingRules, ...]:
        for key in "starts_from_standard", "lift_to_standard":
            if any(getattr(edition, key) for edition in editions):
                raise ValueError(f"`{key}` is for the rapid and blitz pools")
        return editions

    def editions(self, pool: Pool) -> tuple[Edition, ...]:
        editions: tuple[Edition, ...] = getattr(self, pool)
        return editions

    def in_force(self, pool: Pool, day: date) -> Edition | None:
        return next((e for e in reversed(self.editions(pool)) if (e.effective or date.min) <= day), None)

    def section(self, name: Section) -> tuple[AnyEdition, ...]:
        return self.titles if name == "titles" else self.editions(name)

    def title_rules(self, day: date) -> TitleEdition | None:
        return next((e for e in reversed(self.titles) if (e.effective or date.min) <= day), None)

    def reads_standard(self, pool: Pool) -> bool:
        playing = (edition for edition in self.editions(pool) if isinstance(edition, PlayingRules))
        return any(edition.starts_from_standard or edition.lift_to_standard for edition in playing)


def parameters(edition: AnyEdition) -> dict[str, Any]:
    """The rules themselves, without the edition's date and sources, or keys that its method leaves no choice in."""
    fixed = ("rounding", *edition.UNUSED) if isinstance(edition, EventRules) else ()
    return {key: value for key, value in edition if key not in ("effective", "source", "unconfirmed", *fixed)}
