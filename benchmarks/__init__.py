"""Times whole processes on seeded histories. Run it with `make bench`; docs/performance.md has the figures."""
