"""`/health`, for an outside monitor. It says whether all is well, and only the log says what is not."""

import logging
from collections.abc import Callable, MutableMapping

from anyio import CapacityLimiter, to_thread
from cachetools import TTLCache
from starlette.responses import PlainTextResponse, Response

from ledger import overview, store
from ledger.errors import LedgerError
from ledger.overview import Ledger
from web.public.errors import HANDLED

PATH = "/health"
# Proving the next lists is slow. The answer is kept until the ledger changes, or for so long, to notice damage.
PROOF_SECONDS = 600

logger = logging.getLogger("uvicorn.error")


class Health:
    def __init__(self, ledger: Ledger, alerts: Callable[[], list[str]]) -> None:
        self._ledger, self._alerts = ledger, alerts
        self._proofs: MutableMapping[object, list[str]] = TTLCache(1, PROOF_SECONDS)
        self._one_at_a_time = CapacityLimiter(1)
        self._logged: list[str] = []

    async def answer(self) -> Response:
        is_well = await to_thread.run_sync(self._is_well, limiter=self._one_at_a_time)
        return PlainTextResponse("OK\n") if is_well else PlainTextResponse("Needs attention\n", 503)

    def _is_well(self) -> bool:
        ledger = self._ledger
        try:
            faults = self._proof_faults() or [
                *overview.clock_faults(ledger),
                *overview.erasure_faults(ledger),
                *overview.overdue_faults(ledger),
                *self._alerts(),
            ]
        except HANDLED as error:
            faults = [str(error) if isinstance(error, LedgerError) else "The ledger cannot be read."]
        if faults and faults != self._logged:
            logger.warning("%s answers 503. %s", PATH, " ".join(faults))
        self._logged = faults
        return not faults

    def _proof_faults(self) -> list[str]:
        database = self._ledger.database
        version = store.head_and_build(database), database.path and database.path.stat().st_mtime_ns
        if (faults := self._proofs.get(version)) is None:
            faults = self._proofs[version] = overview.proof_faults(self._ledger)
        return faults
