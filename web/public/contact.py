"""How a visitor reaches the federation."""

import re
from dataclasses import dataclass
from urllib.parse import quote

_EMAIL = re.compile(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+")
_WEB_ADDRESS = re.compile(r"https?://[^\s<>\"]*[^\s<>\".,;)]")


@dataclass(frozen=True)
class Contact:
    text: str

    def link(self, page: str) -> str | None:
        """To the web or e-mail address in the text, if it has one. A mail begins with the page that it is about."""
        if web := _WEB_ADDRESS.search(self.text):
            return web[0]
        if email := _EMAIL.search(self.text):
            return f"mailto:{quote(email[0], safe='@')}?subject={quote('A mistake in the ratings')}&body={quote(page)}"
        return None
