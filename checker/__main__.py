import sys

# Any Python can read this file. The rest of the checker would stop an old one with a traceback.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "NOT CHECKED. The checker needs Python 3.11 or later, and this is Python "
        + sys.version.split()[0]
        + ".\nInstall a newer one from python.org, and run the same command with it."
    )

from checker.command import main

sys.exit(main())
