"""Letters, certificates and reports: each one HTML file that needs no other, and prints on A4."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.papers.appeal import appeal_letter
    from ledger.papers.comparison import comparison_paper
    from ledger.papers.fees import fees_paper
    from ledger.papers.norms import norm_certificate, norm_paper
    from ledger.papers.ratings import rating_certificate, rating_paper
    from ledger.papers.render import paper
    from ledger.papers.year import year_paper
else:
    __getattr__ = on_first_use(__name__, __file__)
