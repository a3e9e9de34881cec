"""The command, with a clock that stands at six in the morning on the day of the national history's last list."""

from datetime import UTC, datetime

from cli.main import cli, main

if __name__ == "__main__":
    cli.context_settings["obj"] = lambda: datetime(2020, 1, 1, 6, tzinfo=UTC)
    main()
