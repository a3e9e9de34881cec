"""`/health` agrees with `status --check`, and the footer tells where to report a mistake."""

from contextlib import closing
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from fastapi.testclient import TestClient

from ledger import api, players
from tests.audit.sample import unguarded
from tests.scheduler.steps import at, opened
from web.public.app import create_app
from web.public.reader import Reader


def damage_the_cache(office):
    with unguarded(office.db) as connection:
        connection.execute("DELETE FROM layers")


def erase_without_compacting(office):
    with api.Ledger(office.db, lambda: office.now) as ledger:
        ledger.write(lambda action: players.erase(action, 1, "On request"))


FAULTS = {
    "overdue": lambda office: at(office, "2010-03-02T00:00"),
    "clock": lambda office: at(office, "2010-01-01T11:00"),
    "cache": damage_the_cache,
    "erasure": erase_without_compacting,
    "gone": lambda office: Path(office.db).unlink(),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_health_fails_with_the_check_and_tells_only_the_log_why(tmp_path, site_of, caplog, fault):
    office = opened(tmp_path, "2010-01-01")
    site = site_of(office)
    assert (site.head("/health").status_code, office.invoke("status", "--check").exit_code) == (200, 0)
    FAULTS[fault](office)
    answer = site.get("/health")
    assert (answer.status_code, office.invoke("status", "--check").exit_code) == (503, 1)
    assert answer.text == "Needs attention\n" and "/health answers 503" in caplog.text


@pytest.mark.parametrize(
    ("contact", "link"),
    [
        (
            "Write to ratings@example.org.",
            "mailto:ratings@example.org?subject=A%20mistake%20in%20the%20ratings&body=https%3A//ratings.example{path}",
        ),
        ("https://example.org/contact?a=1&b=2", "https://example.org/contact?a=1&b=2"),
        ("javascript:alert(1) <b>Phone 555 0100</b>", None),
    ],
)
def test_every_page_has_the_contact(played, contact, link):
    with closing(Reader(played.db, lambda: played.now)) as reader:
        site = TestClient(create_app(reader, "Invented Union", address="https://ratings.example", contact=contact))
        for path in "/", "/rules", "/data", "/nowhere":
            shown = BeautifulSoup(site.get(path).text, "html.parser").select_one("footer .contact")
            assert (shown.text, shown.get("href")) == (contact, link and link.format(path=path))
        rejected = BeautifulSoup(site.get("/tournaments/DUBIOUS").text, "html.parser")
        assert rejected.select_one(".notice .contact").text == contact
