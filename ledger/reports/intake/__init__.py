"""Filing mailed reports: whose each one is, who its players are, and what to tell its arbiter."""
