"""What holds for every page, shown by crawling them all."""

import re
from dataclasses import dataclass, fields
from pathlib import Path

import pytest

from ledger.reports.games_played import ScoreTally
from tests.web.season import ADA, BJORN, MARKUP_TEXT, PRIVATE, SECRETS
from tests.web.visitor import content_of, crawl, schema_faults
from web.public import privacy
from web.public.routes import PAGES

# Forms lead to these, and links do not. The last two stand for the shortcuts, which the crawler passes over.
TYPED = [
    f"/players/{ADA}/games?opponent={BJORN}",
    "/players?q=inv",
    "/players?q=zz",
    f"/players?q={PRIVATE}",
    "/lists/2009-09-01?women=true&federation=IRL",
    "/lists/2009-11-01?under=99",
    "/tournaments/CUP?sort=name",
]


@pytest.fixture(scope="module")
def crawled(site, played):
    before = Path(played.db).read_bytes()
    found = crawl(site, ["/", *TYPED])
    assert Path(played.db).read_bytes() == before
    return found


def secrets_in(text):
    # A digest or a long decimal may hold any four digits.
    text = re.sub(r"[0-9a-f]{16,}|\.[0-9]{5,}", "", text.lower())
    # The public history has the rule book, which gives the rating that each title needs.
    text = re.sub(r'\["wcm",[0-9]{4}\]', "", text)
    # A public player who is rated 2000 has that title as a goal. A title that is held never takes these forms.
    text = re.sub(r'towards wcm|"title": ?"wcm", ?"kind": ?"rating"', "", text)
    return [secret for secret in SECRETS if secret.lower() in text]


def test_every_link_works_and_every_kind_of_page_is_reached(crawled):
    assert {address: r.status_code for address, r in crawled.items() if r.status_code != 200} == {}
    paths = {address.partition("?")[0] for address in crawled}
    for route in [*PAGES, *(f"/api{path}".rstrip("/") for path in PAGES), "/calendar.ics", "/lists/{d}/download.xlsx"]:
        assert any(re.fullmatch(re.sub("{.*?}", "[^/]+", route), path) for path in paths), route


def test_no_planted_secret_is_anywhere(crawled):
    assert {address: found for address, r in crawled.items() if (found := secrets_in(content_of(r)))} == {}


def test_the_command_line_does_show_those_secrets(played):
    story = played.run("tournament", "show", "CUP").output
    assert all(f"Zzsecret {what}" in story for what in ("suspicion", "grounds", "verdict", "Officer", "Organiser"))
    assert secrets_in(played.run("player", "show", PRIVATE).output) == ["zzsecret", "7654321", "1947", "WCM"]


def test_users_text_is_never_markup(crawled):
    pages = [r.text for r in crawled.values() if "html" in r.headers["content-type"]]
    assert not any("<script" in page for page in pages)
    assert sum("&lt;script&gt;alert(&#34;x&#34;)&lt;/script&gt; &amp; &#39;; a,b \\N {{6*6}}" in p for p in pages) > 10
    assert crawled["/api/tournaments/SPRING"].json()["name"] == MARKUP_TEXT


def test_nothing_is_loaded_from_another_host(crawled):
    assert [address for address in crawled if not re.match("/(?!/)", address)] == []
    assert "url(" not in crawled["/static/site.css"].text
    for response in crawled.values():
        assert response.headers["content-security-policy"].startswith("default-src 'none'; style-src 'self';")
        assert response.headers["x-content-type-options"] == "nosniff"


def test_the_json_has_the_fields_that_openapi_describes(crawled):
    description = crawled["/api/openapi.json"].json()
    described = {frozenset(schema["properties"]) for schema in description["components"]["schemas"].values()}

    def shapes(value):
        inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return {*([frozenset(value)] if isinstance(value, dict) else ()), *(s for item in inner for s in shapes(item))}

    served = shapes([r.json() for address, r in crawled.items() if re.match("/api(?!/openapi)", address)])
    assert len(served) > 30
    assert served <= described
    assert {method for methods in description["paths"].values() for method in methods} == {"get"}


def test_every_json_answer_is_valid_under_its_schema(crawled, site):
    answers = {address: r for address, r in crawled.items() if re.match("/api(?!/openapi)", address)}
    answers |= {address: site.get(address) for address in ("/api/players/999999", "/api/lists/never")}
    assert {response.status_code for response in answers.values()} == {200, 404, 422}
    assert schema_faults(crawled["/api/openapi.json"].json(), answers) == {}


def test_every_field_named_as_public_exists():
    for kind, names in privacy.SHOWN.items():
        assert set(names.split()) <= {field.name for field in fields(kind)}, kind


def test_a_field_or_class_that_is_not_named_is_not_shown(monkeypatch):
    @dataclass(frozen=True)
    class Later(ScoreTally):
        remark: str

    with pytest.raises(KeyError):
        privacy.public_fields(Later)
    monkeypatch.setitem(privacy.SHOWN, Later, "")
    assert privacy.public_fields(Later) == ("wins", "draws", "losses")
