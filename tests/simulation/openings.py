"""Random columns of an opening list under a method that rates event by event."""

# Near the lowest rating, the lowest that an Irish list shows, the first floor from a peak, and the limits at the top.
LOW_AND_HIGH = [125, 420, 690, 1395, 2090, 2215, 2355, 2690]


def us_chess(rng, rating, year):
    if rating is None:
        start = {"start_rating": rng.randint(30000, 220000) / 100, "total_games": rng.choice([None, 0, 5, 10])}
        return rng.choice([{}, {}, {}, start])
    row = {"rating": rating + rng.choice([0, 0.5, rng.randint(1, 99) / 100])}
    row["total_games"] = rng.choice([None, 100, 26, rng.randint(0, 9), rng.randint(9, 31)])
    if row["total_games"] and rng.random() < 0.2:
        row["only"] = rng.choice(["wins", "losses"])
    if rng.random() < 0.3:
        row["floor"] = rating // 100 * 100
    return row


def irish(rng, rating, year):
    row = {"joined": rng.choice([None, None, year - 7, year - 8, year - 20])}
    if rating is None:
        return row
    games = rng.choice([None, 100, 100, 20, rng.randint(0, 19)])
    return row | {"rating": rating, "total_games": games, "k": rng.choice([None, 24, 32, 40])}


def columns(rng, method, level, year):
    """For a player of about that level. None is an unrated player."""
    rating = level and (level if rng.random() < 0.7 else rng.choice(LOW_AND_HIGH)) + rng.randint(-20, 20)
    status = {"status": rng.choice(["active"] * 5 + ["inactive", "preliminary"])} if level else {}
    return {"us-chess": us_chess, "irish": irish}[method](rng, rating, year) | status
