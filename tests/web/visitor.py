"""Reading the site's answers as a visitor, or a crawler, would."""

import re
from html import unescape
from io import BytesIO
from urllib.parse import urljoin
from zipfile import ZipFile

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

PATIENCE_MS = 120_000  # of a browser, on a busy machine


def data(site, address):
    response = site.get(f"/api{address}")
    assert response.status_code == 200, response.text
    return response.json()


def ids(players):
    return [player["id"] for player in players]


def text_of(site, address, status=200):
    """A page's words, without its markup."""
    response = site.get(address)
    assert response.status_code == status, response.text
    return " ".join(unescape(re.sub("<[^>]*>", " ", response.text)).split())


def content_of(response):
    """Also inside a workbook."""
    if not response.content.startswith(b"PK"):
        return response.text
    with ZipFile(BytesIO(response.content)) as workbook:
        return "".join(workbook.read(name).decode() for name in workbook.namelist() if "theme" not in name)


def schema_faults(description, answers):
    """By address, where a JSON answer breaks the schema that the OpenAPI description gives for it."""
    faults = {}
    for address, response in answers.items():
        path = address.partition("?")[0]
        route = next(route for route in description["paths"] if re.fullmatch(re.sub("{.*?}", "[^/]+", route), path))
        described = description["paths"][route]["get"]["responses"][str(response.status_code)]
        schema = described["content"]["application/json"]["schema"] | {"components": description["components"]}
        validator = Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)
        if fault := best_match(validator.iter_errors(response.json())):
            faults[address] = f"{fault.json_path}: {fault.message:.200}"
    return faults


def crawl(site, starts):
    """Every response that links lead to, by address. Each page links to its own JSON."""
    found, waiting = {}, list(starts)
    while waiting:
        # With and without its default pool an address is the same page.
        address = re.sub(r"pool=standard(&|$)", "", waiting.pop()).rstrip("?&")
        if address not in found:
            found[address] = response = site.get(address)
            if "html" in response.headers["content-type"]:
                links = re.findall('(?:href|src|action)="(?!webcal:)([^"#][^"]*)"', response.text)
                waiting += [urljoin(address, unescape(link)).partition("#")[0] for link in links if _is_new(link)]
    return found


def _is_new(link):
    """The same rows in another order, or fewer of them, would only make the crawl longer."""
    return not re.search(r"\b(sort|round|under|women)=", link) or "download.json" in link
