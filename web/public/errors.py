"""What a visitor is told when a page cannot be given."""

import logging
import re
from dataclasses import dataclass

from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import TimeoutError as NoFreeConnection
from starlette.exceptions import HTTPException

from ledger.errors import LedgerError, NotFound, Refusal

HANDLED = (HTTPException, RequestValidationError, LedgerError, NoFreeConnection, MemoryError)
_ROUTER = {404: "There is no page at this address.", 405: "This site can only be read."}

logger = logging.getLogger("uvicorn.error")


@dataclass(frozen=True)
class ErrorAnswer:
    status: int
    detail: str


def problem_of(error: Exception) -> ErrorAnswer:
    if isinstance(error, HTTPException):
        return ErrorAnswer(error.status_code, _ROUTER.get(error.status_code, error.detail))
    if isinstance(error, RequestValidationError):
        return ErrorAnswer(422, " ".join(_fault(str(fault["loc"][1]), fault["msg"]) for fault in error.errors()))
    if isinstance(error, Refusal):
        return ErrorAnswer(404 if isinstance(error, NotFound) else 422, str(error))
    # The cause names files and hosts, so only the operator hears it.
    logger.error("%s", "There is not enough memory." if isinstance(error, MemoryError) else error)
    return ErrorAnswer(503, "The ratings cannot be read just now. Please try again in a minute.")


def _fault(parameter: str, message: str) -> str:
    plainly = re.sub("^(Input|String)", "it", message.removeprefix("Value error, ")).partition(", unable to")[0]
    return f"The value of “{parameter}” cannot be used: {plainly}."
