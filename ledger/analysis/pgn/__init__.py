"""PGN and UCI engines. This is the only code that uses python-chess, which is optional because it is under the GPL."""

from importlib.util import find_spec

from ledger.errors import LedgerError

if find_spec("chess") is None:
    raise LedgerError(
        "Reading PGN needs python-chess (GPL-3.0-or-later), which is not installed. In the folder of rating-ledger's "
        "source, and with the pip of its environment, run: pip install '.[analysis]'"
    )
