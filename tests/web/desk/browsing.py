"""The desk in a real browser, with a check of each page's accessibility and width."""

import os
import socket
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import pytest
import uvicorn
from axe_playwright_python.sync_playwright import Axe

SCREENS = {"phone": {"width": 340, "height": 700}, "desktop": {"width": 1280, "height": 800}}
# For one journey of each role.
on_each_screen = pytest.mark.parametrize("browse", SCREENS, indirect=True)


@contextmanager
def served(app):
    """Gives the address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off"))
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def checked(page):
    """The words of a page that passes axe and does not scroll sideways. With $SCREENSHOTS, a folder, it saves one."""
    page.wait_for_load_state()
    width = page.viewport_size["width"]
    if folder := os.environ.get("SCREENSHOTS"):
        title = "".join(filter(str.isalnum, page.title().partition("·")[0].title()))
        page.screenshot(path=Path(folder, f"{title}-{width}.png"), full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    # Axe would fetch the stylesheets, which the content security policy forbids.
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert found.violations_count == 0, found.generate_report()
    return " ".join(page.locator("main").inner_text().split())
