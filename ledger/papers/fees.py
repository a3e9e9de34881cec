"""The organisers' fees as a paper."""

from ledger.audit import Checkpoint
from ledger.overview import Fees
from ledger.papers.render import paper


def fees_paper(fees: Fees, checkpoint: Checkpoint) -> bytes:
    """Of several organisers, each has a page that can be sent to them alone."""
    return paper("fees.html", checkpoint, fees=fees, money=f"{{:,.{fees.rates.decimals}f}}".format)
