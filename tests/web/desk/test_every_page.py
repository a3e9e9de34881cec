"""Every page of the desk, as each role, as another organiser and as nobody. A new page is covered by being there."""

import re

import pytest

from ledger.office import WHO_MAY
from tests.web.desk.support import PEOPLE, Page
from web.desk.remedies import REMEDIES
from web.desk.routing import ANYONE, all_pages, page

# Before signing in, there are these and no others.
OPEN_TO_ANYONE = {"/desk", "/desk/sign-in", "/desk/sign-out", "/desk/invitation/{token}"}
OPEN_TO_ANYONE |= {"/desk/reset", "/desk/reset/{token}"}
# A paper ends with a checkpoint, whose first line has the program's name.
A_COMMAND = re.compile(r"`|(?<![\w-])--[a-z]|rating-ledger(?! checkpoint)")


def address_of(page, desk):
    """About the organiser's event. A parameter without an example is 1, which may well lead to nothing."""
    examples = {"code": "OPEN", "id": desk.id("organiser") if page.path.startswith("/desk/people/") else "1"}
    return re.sub(r"\{(\w+)(:\w+)?\}", lambda found: examples.get(found[1], "1"), page.path)


def refusals(page, who):
    """The statuses by which a page must turn someone away. None stands for letting them in."""
    if page.act == ANYONE:
        return {None}
    if who is None:
        return {401}
    if PEOPLE[who][1] not in WHO_MAY[page.act]:
        return {403}
    if PEOPLE[who][1] == "organiser" and page.event and "{code}" not in page.path:
        return {403, 404}
    return {403} if who == "other" and page.event else {None}


@pytest.mark.parametrize("who", [None, *PEOPLE])
def test_each_page_is_open_to_those_whom_the_table_names(desk, who):
    client, head = desk.client(who), desk.office.head()
    token = client.open("/desk/sign-out").values()["csrf_token"]
    for each in all_pages():
        address, expected = address_of(each, desk), refusals(each, who)
        got = client.open(address, status=None)
        assert got.status < 500, address
        assert (got.status in expected) if None not in expected else (got.status not in (401, 403)), address
        headers = got.response.headers
        assert (headers["cache-control"], headers["x-frame-options"]) == ("no-store", "DENY"), address
        assert "frame-ancestors 'none'" in headers["content-security-policy"], address
        if "html" in headers["content-type"]:
            assert not A_COMMAND.search(got.text), address
            assert not got.html.select("script, [style]"), address
            assert all(form.find(attrs={"name": "csrf_token"}) for form in got.html.select("[method=post]")), address
        if None not in expected:
            assert client.http.post(address, data={"csrf_token": token}).status_code in expected, address
    assert desk.office.head() == head


@pytest.mark.parametrize("who", ["organiser", "chairman"])
def test_no_page_acts_on_a_form_without_its_token(desk, who):
    client, head = desk.client(who), desk.office.head()
    stolen = desk.client("officer").open("/desk/sign-out").values()["csrf_token"]
    for each in all_pages():
        address = address_of(each, desk)
        shown = client.open(address, status=None)
        values = shown.values() if shown.html.select(".page form[method=post]") else {}
        answer = Page(client, client.http.post(address, data=values | {"csrf_token": stolen}))
        assert answer.response.history or 400 <= answer.status < 500 or not answer.html.main, address
    assert (desk.office.head(), client.is_signed_in) == (head, True)


def test_only_the_way_in_is_open_to_anyone():
    assert {each.path for each in all_pages() if each.act == ANYONE} == OPEN_TO_ANYONE


def test_a_page_must_name_an_act_and_an_organisers_event():
    with pytest.raises(TypeError, match="not in the powers table"):
        page("/things", "do things")
    with pytest.raises(TypeError, match="which event"):
        page("/reports/{id}", "send a report")


def test_no_remedy_names_a_command():
    assert [cause for cause, remedy in REMEDIES.items() if A_COMMAND.search(remedy)] == []
