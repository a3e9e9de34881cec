"""The line that a solving event is rated from, for showing."""

from dataclasses import dataclass

from ledger.rating.workings import Line

CORRECTIONS = {
    "bounded": "The fitted line would expect an impossible score, so it was turned until it just fits. "
    "This correction is this program's own, not the WFCC's.",
    "winner": "The line would expect more than the winner's score, so it was turned until it just fits.",
}


@dataclass(frozen=True)
class FittedLine:
    solvers: int
    ave_rat: float
    ave_sco: float
    var_rat: float
    covar: float
    fitted_slope: float
    slope: float  # after any correction
    intercept: float
    correction: str | None
    note: str | None


def fitted_line(line: Line) -> FittedLine:
    values = line.ave_rat, line.ave_sco, line.var_rat, line.covar, line.fitted_slope, line.slope, line.intercept
    ave_rat, ave_sco, var_rat, covar, fitted, slope, intercept = map(float, values)
    note = CORRECTIONS.get(line.correction or "")
    return FittedLine(line.solvers, ave_rat, ave_sco, var_rat, covar, fitted, slope, intercept, line.correction, note)
