"""Runs the commands of `stages.json` in this folder. Each has the clock set to its day."""

import gc
import json
import shutil
from datetime import datetime
from functools import partial
from pathlib import Path

from cli.main import cli

if __name__ == "__main__":
    gc.set_threshold(500_000, 50, 50)
    for stage in json.loads(Path("stages.json").read_text(encoding="utf-8")):
        db = f"{stage['name']}.db"
        if stage["source"]:
            shutil.copy(f"{stage['source']}.db", db)
        for today, *words in stage["commands"]:
            clock = partial(datetime.fromisoformat, f"{today}T12:00Z")
            cli.main(["--db", db, *words], standalone_mode=False, obj=clock)
