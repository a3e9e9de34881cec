"""Takes the README's pictures of the invented federation, with Chromium: python -m tests.manual.pictures"""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.office import COMMAND
from tests.support.programs import ROOT

WINDOW = {"width": 1180, "height": 860}


def take(address, invitation):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport=WINDOW)
        page.goto(address)
        page.locator("main a[href^='/players/']").nth(6).click()
        page.screenshot(path=ROOT / "docs/site.png")

        page.goto(address + invitation)
        for field in page.locator("[type=password]").all():
            field.fill("an invented password")
        page.locator("main button").click()
        page.goto(f"{address}/desk")
        page.screenshot(path=ROOT / "docs/desk.png")


def main(folder):
    program = [*COMMAND, "--db", folder / "site.db"]
    demo = [*program, "demo", "--lifelike", "--desk", "--mail", folder / "month"]
    said = subprocess.run(demo, check=True, capture_output=True, text=True).stdout
    serve = [*program, "serve", "--desk", "--port", "0", "--name", "Invented Chess Union"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://[0-9.:]+", server.stdout.readline())[0]
            take(address, re.search(r"officer +http://[^/]+(\S+)", said)[1])
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
