"""A desk in this process, and people who use it as a browser would. All of them are invented."""

import re
from contextlib import closing
from functools import cached_property

from anyio.from_thread import start_blocking_portal
from bs4 import BeautifulSoup
from starlette.testclient import TestClient

from ledger import accounts, office
from ledger.overview import Ledger
from web.desk.app import with_desk
from web.desk.service import Service
from web.public.app import create_app
from web.public.reader import Reader

FEDERATION, SITE = "Invented Chess Union", "https://ratings.example"
PASSWORD = "an invented password"
# By the word that tests use for them: name and role. Each signs in as WORD@example.org.
PEOPLE = {
    "chairman": ("Invented Chair", "chairman"),
    "officer": ("Invented Officer", "officer"),
    "organiser": ("Orla Invented", "organiser"),
    "other": ("Otto Invented", "organiser"),
}


def add_people(books):
    """Gives each of PEOPLE an account with PASSWORD, in the ledger of an `Office`."""
    with Ledger(books.db, lambda: books.now) as ledger:
        for who, (name, role) in PEOPLE.items():
            with ledger.brief_reading() as view:
                by = next((one.name for one in view.state.officers.all() if one.role == "chairman"), None)
            invitation, email = accounts.Invitation(books.now), f"{who}@example.org"
            ledger.write(lambda action: accounts.invite(action, invitation, email, name, role), by=by)  # noqa: B023
            accounts.accept(ledger, invitation.token, PASSWORD)


class OpenDesk:
    """The site with its desk. `office` is the command line on the same ledger, and `office.now` is the clock."""

    def __init__(self, books, stack, service=None):
        self.office = books
        self.ledger = stack.enter_context(Ledger(books.db, lambda: books.now))
        reader = stack.enter_context(closing(Reader(books.db, self.ledger.clock)))
        site = create_app(reader, FEDERATION, has_desk=True)
        self.app = with_desk(site, self.ledger, FEDERATION, SITE, service or Service())
        self.portal = stack.enter_context(start_blocking_portal())

    def client(self, who=None, site=SITE, address="203.0.113.1"):
        """Signed in as one of PEOPLE, or as nobody. After moving the clock by half a day, take a new one."""
        http = TestClient(self.app, site, client=(address, 50000))
        http.portal = self.portal
        if who:
            http.cookies.set("__Host-desk", self.session(who), domain=http.base_url.host)
        return Client(http)

    def session(self, who):
        return accounts.sign_in(self.ledger, f"{who}@example.org", PASSWORD, None).token

    def id(self, who):
        with self.ledger.brief_reading() as view:
            return accounts.with_email(view, f"{who}@example.org")[0].id

    def write(self, who, decide):
        return self.ledger.write(decide, signed_in=self.id(who))

    def give(self, who, code):
        id = self.id(who)
        self.write("officer", lambda action: office.give_event(action, id, code))


class Client:
    def __init__(self, http):
        self.http = http

    def open(self, address, status=200):
        page = Page(self, self.http.get(address))
        assert status in (None, page.status), page.text
        return page

    def send(self, address, button=None, /, **fields):
        """Opens a page, and sends its form."""
        return self.open(address).send(button, **fields)

    def sign_in(self, who, password=PASSWORD, **fields):
        return self.send("/desk", email=f"{who}@example.org", password=password, **fields)

    @property
    def is_signed_in(self):
        return self.http.get("/desk/account").status_code == 200


class Page:
    def __init__(self, client, response):
        self.client, self.response, self.status, self.path = client, response, response.status_code, response.url.path

    @cached_property
    def html(self):
        return BeautifulSoup(self.response.text, "html.parser")

    @cached_property
    def text(self):
        return _words(self.html.main or self.html)

    @property
    def notices(self):
        return " ".join(map(_words, self.html.select(".notice")))

    @property
    def errors(self):
        """What is wrong, by the field beside which it is shown."""
        return {error["id"].removesuffix("-error"): _words(error) for error in self.html.select(".error[id]")}

    def follow(self, label):
        return self.client.open(next(link["href"] for link in self.html("a") if _words(link) == label))

    def values(self, button=None):
        """What the form would send as it stands. A field with several values has a list."""
        found = {}
        for control in self._form(button).select("input[name], textarea[name], select[name]"):
            kind, value = control.get("type"), control.get("value", "")
            if kind == "file" or (kind in ("checkbox", "radio") and not control.has_attr("checked")):
                continue
            if control.name == "textarea":
                value = re.sub("^\r?\n", "", control.get_text())
            elif control.name == "select":
                value = (control.select_one("[selected]") or control.option or {}).get("value", "")
            found.setdefault(control["name"], []).append(value)
        return {name: values if values[1:] else values[0] for name, values in found.items()}

    def send(self, button=None, /, **fields):
        """Fills in the form with this button, or the page's first, and gives the page that follows.

        A file is (name, bytes), several are a list, and None leaves a field out.
        """
        form, data, files = self._form(button), self.values(button), []
        pressed = next(each for each in form("button") if button in (None, _words(each)))
        if pressed.get("name"):
            data[pressed["name"]] = pressed.get("value", "")
        for name, value in fields.items():
            control = form.find(attrs={"name": name})
            assert control, f"The form has no field {name}: {self.text}"
            if control.get("type") == "file":
                files += [(name, file) for file in (value if isinstance(value, list) else [value])]
            else:
                data[name] = value
        data = {name: value for name, value in data.items() if value is not None}
        address = pressed.get("formaction") or form["action"]
        return Page(self.client, self.client.http.post(address, data=data, files=files or None))

    def _form(self, button):
        forms = self.html.select("form[method=post]" if button else ".page form[method=post]")
        forms = [form for form in forms if button is None or button in map(_words, form("button"))]
        assert forms, f"There is no such form: {self.text}"
        return forms[0]


def _words(element):
    return re.sub(r" (?=[.,])", "", " ".join(element.get_text(" ").split()))
