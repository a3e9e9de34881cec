"""The pages for what cannot be done. None of them reads the ledger, and each keeps a form that was sent."""

from starlette.responses import Response

from web.desk.visit import Visit

NOT_SAVED = "Nothing was recorded."


def no_such_page(visit: Visit) -> Response:
    return _problem(visit, 404, "No such page", "There is no page at this address.")


def not_allowed(visit: Visit) -> Response:
    """It is the same for an event that does not exist, so that it tells nothing."""
    why = "Your role does not include this." if visit.is_staff else "An organiser can work only on their own events."
    above = "the chairman" if visit.is_staff else "the rating officer"
    return _problem(visit, 403, "This page is not open to you", f"{why} If you need it, ask {above}.")


def refused(visit: Visit, error: Exception, status: int) -> Response:
    return _problem(visit, status, "Not found" if status == 404 else "This cannot be done", str(error))


def database_away(visit: Visit, error: Exception) -> Response:
    outcome = NOT_SAVED if visit.typed else ""
    if getattr(error, "cause", None) == "commit-in-doubt":
        outcome = "It is not known whether your form was recorded. Look in another tab before you send it again."
    said = f"The database is busy or cannot be reached. {outcome} Try again in a minute."
    response = _problem(
        visit, 503, "The desk cannot work just now", f"{said} If it lasts, tell whoever runs the server."
    )
    response.headers["Retry-After"] = "60"
    return response


def failed(visit: Visit) -> Response:
    said = "The desk has a fault of its own. Tell whoever runs the server, whose log has the details."
    return _problem(visit, 500, "Something went wrong", said)


def _problem(visit: Visit, status: int, title: str, said: str) -> Response:
    return visit.show("problem.html", status, title=title, said=said, again=status >= 500)
