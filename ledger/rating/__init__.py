"""Pure, exact arithmetic: from standings and reports to new standings. Scores are in hundredths of a point."""

# Stored with each publication. A fix that moves a figure takes a new number and keeps the old path for old lists.
ENGINE = 1
