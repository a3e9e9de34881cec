import sys

from checker.command import main

sys.exit(main())
