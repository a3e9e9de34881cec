"""The real command, visited by a real browser on a phone's screen, with JavaScript off."""

import re
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager
from datetime import UTC, datetime

import httpx
import pytest

from tests.support.office import COMMAND, Office
from tests.support.programs import ROOT
from tests.web.visitor import PATIENCE_MS

NAME = "Invented <Chess> Union"
PHONE = {"width": 340, "height": 700}


@contextmanager
def serving(office):
    """Gives the address. The port is open once it is printed."""
    command = [*COMMAND, "--db", office.db, "serve", "--port", "0", "--name", NAME]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:[0-9]+", server.stdout.readline())
            assert address
            yield address[0]
        finally:
            server.send_signal(signal.SIGINT)
            complaints = server.communicate()[1]
    assert (server.returncode, "Traceback" in complaints) == (0, False), complaints


@pytest.fixture(scope="module")
def live(played, tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("live"))
    shutil.copy(played.db, office.db)
    with serving(office) as address:
        yield office, address


@pytest.fixture(scope="module")
def page(browser, live):
    with browser.new_context(base_url=live[1], java_script_enabled=False, viewport=PHONE) as context:
        context.set_default_timeout(PATIENCE_MS)
        page, complaints = context.new_page(), []
        # Among them would be anything that the content security policy blocks.
        page.on("console", lambda message: complaints.append(message.text))
        yield page
    assert complaints == []


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_from_a_search_to_the_calculation_to_the_tournament(page):
    page.goto("/")
    assert page.title() == f"Ratings · {NAME}" and fits(page)
    page.get_by_role("searchbox").fill("inventee")
    page.keyboard.press("Enter")
    page.wait_for_url("**/players?q=inventee")
    page.get_by_role("link", name="Inventée, Ada").click()
    page.get_by_role("link", name="Calculation for 1 September 2009").click()
    assert "15 × (4 − 4.1) = −1.50" in page.locator(".formula").inner_text() and fits(page)
    page.get_by_role("link", name="Event CUP").first.click()
    assert "Inventée, Ada" in page.get_by_role("region", name="Standings").inner_text() and fits(page)


def test_an_event_registered_from_the_command_line_is_in_the_calendar_at_once(page, live):
    page.goto("/calendar")
    assert "Fresh Open" not in page.content()
    day = f"{datetime.now(UTC).year + 2}-06-01"
    live[0].run("tournament", "register", "FRESH", "--name", "Fresh Open", "--start", day, "--end", day)
    page.reload()
    assert "To be rated" in page.get_by_role("listitem").filter(has_text="Fresh Open").inner_text() and fits(page)


def test_a_list_is_filtered_with_the_keyboard(page):
    page.goto("/lists/2009-11-01")
    page.keyboard.press("Tab")
    assert page.locator(":focus").inner_text() == "Skip to the content"
    page.get_by_label("Federation").focus()
    for key in ("Tab", "Space", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**women=true")
    assert page.get_by_role("rowheader").get_by_role("link").all_inner_texts() == ["Inventée, Ada", "Invented, Cleo"]
    assert page.get_by_label("Women").is_checked() and fits(page)


def test_head_has_the_headers_without_the_body(live):
    with httpx.Client(base_url=live[1], timeout=None, trust_env=False) as client:
        head, get = client.head("/rules"), client.get("/rules")
    assert (head.status_code, head.content, head.headers["etag"]) == (200, b"", get.headers["etag"])


def test_serve_refuses_what_it_cannot_serve(office, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on 127.0.0.1, port {port}: Address already in use" in office.refused(
            "serve", "--port", port
        )
    assert "--name is empty" in office.refused("serve", "--name", " ")
    assert "It is empty" in office.refused("serve", "--host", "", status=2)
    nowhere = Office(tmp_path / "nowhere").invoke("serve")
    assert (nowhere.exit_code, "There is no ledger" in nowhere.stderr) == (1, True)
