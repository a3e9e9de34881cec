"""For the process from which servers are forked. It does once what each server would do at its start."""

import gc
from functools import lru_cache
from importlib import import_module
from pkgutil import walk_packages

from fastapi import FastAPI
from pytest import MonkeyPatch

import ledger
from tests.support import speed
from tests.web.desk.support import FEDERATION
from web.desk import app as desk
from web.desk.routing import all_pages
from web.public import app as site
from web.public import templating

for module in walk_packages(ledger.__path__, "ledger."):
    import_module(module.name)
all_pages()

speed.keep_templates(MonkeyPatch())
speed.keep_routes(MonkeyPatch())
site.add_routes(FastAPI(), templating.environment(FEDERATION), FEDERATION)

desk.environment = lru_cache(desk.environment)
for name in desk.environment(FEDERATION).list_templates(extensions=["html"]):
    desk.environment(FEDERATION).get_template(name)

gc.freeze()
