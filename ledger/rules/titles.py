"""The keys of the title regulations. They read ratings, and no rating reads them."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from ledger.common.frozen import Frozen
from ledger.rules.keys import Count, Points, Positive, rule

# Both are in order, the highest first. A norm for one title serves for each one after it.
NormTitle = Literal["GM", "IM", "WGM", "WIM"]
NORM_TITLES: tuple[NormTitle, ...] = get_args(NormTitle)
FIDE_TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
SOLVING_TITLES = ("GM", "IM", "FM")

ByTitle = tuple[tuple[Annotated[str, Field(pattern="^[A-Z]{2,5}$")], Points], ...]
Share = tuple[Count, Positive]  # so many in so many

_TITLES_OF = {
    FIDE_TITLES: ("rating_to_reach", "direct_title_rating"),
    NORM_TITLES: ("norm_performance", "least_average", "adjusted_floor"),
    SOLVING_TITLES: ("solving_performance", "solving_rating", "solving_norms"),
}


class TitleRules(Frozen):
    rating_to_reach: ByTitle = rule("The rating that each title needs, reached at any time")
    rating_title_games: Count = rule("Rated games needed at that moment, for a title without norms")
    direct_title_rating: ByTitle = rule("Under this rating a direct title is conditional")
    direct_title_games: Count = rule("Rated games needed for that rating")

    norm_performance: ByTitle = rule("The performance that a norm needs")
    least_average: ByTitle = rule("The opponents' least average")
    adjusted_floor: ByTitle = rule("The lowest opponent is lifted to this")
    unrated_opponent: Points = rule("An unrated opponent counts at this")
    least_percentage: Count = rule("The least score, in per cent")
    norm_games: Positive = rule("Games needed for a norm")
    team_games: Positive = rule("Games needed in a world or continental team championship")
    world_cup_games: Positive = rule("Games needed in a World Cup")
    most_games_credited: Positive = rule("The most games that one norm is credited with")
    other_federations: Count = rule("Federations needed besides the player's")
    own_federation_share: Share = rule("The largest share of opponents from the player's federation")
    one_federation_share: Share = rule("The largest share from any one federation")
    titled_share: Share = rule("The least share of title holders")
    qualifying_share: Share = rule("The least share with a qualifying title")
    qualifying_opponents: Count = rule("And their least number")
    double_round_robin_players: Positive = rule("Players needed in a double round robin")
    rounds_per_day: Positive = rule("The most rounds on one day")
    least_minutes: Count = rule("Each player's least time for 60 moves")
    long_event_days: Positive = rule("A longer event takes ratings and titles from the day of each game")

    big_swiss_players: Count = rule("Exemption d: rated players from abroad in every round")
    big_swiss_federations: Count = rule("Their federations")
    big_swiss_titled: Count = rule("Those of them who are GM, IM, WGM or WIM")
    regulars_only: bool = rule("Only players who miss at most one round are counted")

    title_games: Positive = rule("Games that a title's norms must cover")
    single_round_days: Count = rule("GM and WGM: days with a single round in one of the events")
    open_swiss_players: Count = rule("One norm must be from a Swiss of this many, or the like (0: no)")
    open_swiss_average: Points = rule("Their average rating")

    solving_performance: ByTitle = rule("The performance for a solving norm")
    solving_rating: ByTitle = rule("The rating to reach, which also marks the strong solvers")
    solving_norms: ByTitle = rule("Solving norms needed")
    solving_strong_solvers: Count = rule("Strong solvers needed in the field")
    solving_rated_solvers: Count = rule("Rated solvers needed")
    solving_countries: Count = rule("Their countries")

    national_titles: ByTitle = rule("The federation's own titles, by rating on its standard list", ())
    national_womens_titles: ByTitle = rule("The same, for women", ())
    national_title_games: Count = rule("Rated games needed for those", 0)

    @model_validator(mode="after")
    def _each_title_once(self) -> Self:
        for titles, keys in _TITLES_OF.items():
            for key in keys:
                if sorted(title for title, _ in getattr(self, key)) != sorted(titles):
                    raise ValueError(f"`{key}` needs one figure for each of {', '.join(titles)}")
        national = [title for title, _ in (*self.national_titles, *self.national_womens_titles)]
        if taken := [title for title in national if title in FIDE_TITLES or national.count(title) > 1]:
            raise ValueError(f"a national title needs a name of its own, and {taken[0]} is taken")
        return self
