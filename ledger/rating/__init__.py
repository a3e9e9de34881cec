"""Pure, exact arithmetic: from rating states and reports to new ones. Scores are in hundredths of a point."""

# Stored with each publication. A fix that moves a figure takes a new number and keeps the old path for old lists.
ENGINE = 1
