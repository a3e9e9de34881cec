"""Questions to a ledger. Each takes a `View` and gives frozen values, whose fields are those of the JSON output."""
