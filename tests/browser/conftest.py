import json
from secrets import token_hex

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser.harness import DESKTOP, Server, launch_browser
from tests.support.databases import save_table

PATIENCE_MS = 90_000  # the first table of a game waits for its rules to compile


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        if browser is None:
            pytest.skip("no browser: install Chromium or Chrome, or set ICETABLE_CHROMIUM to one")
        expect.set_options(timeout=PATIENCE_MS)
        yield browser


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("shared"))
    yield server
    assert server.stop().strip() == ""


class Site:
    """Pages on the shared server, or after `start` on their own. An error fails the test."""

    def __init__(self, browser, server, folder):
        self.browser, self.server, self.folder = browser, server, folder
        self.contexts, self.errors, self.token = [], [], token_hex(16)

    def start(self, **more):
        self.server = Server(self.folder, **more)

    def visit(self, path="", screen=DESKTOP, tables=None, script="", token=None):
        address = path if path.startswith("http") else self.server.address + path
        kept = {"icetable.pace": "instant", "icetable.tables": tables or {}}
        storage = [{"name": name, "value": json.dumps(value)} for name, value in kept.items()]
        origin = {"origin": "/".join(address.split("/")[:3]), "localStorage": storage}
        self.contexts.append(
            self.browser.new_context(storage_state={"origins": [origin]}, **screen)
        )
        if token:
            cookie = {"name": self.server.cookie_name, "value": token, "url": origin["origin"]}
            self.contexts[-1].add_cookies([cookie])
        page = self.contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.add_init_script(script)
        page.goto(address)
        return page

    def sit_at(self, setup, steps, screen=DESKTOP, script="", sees=".stage"):
        """A page at a table where these steps have been played. `script` runs before its own."""
        save_table(self.server.data, table := token_hex(8), setup, steps, self.token)
        page = self.visit(f"#table/{table}", screen, script=script, token=self.token)
        expect(page.locator(sees)).to_be_visible()
        return page


@pytest.fixture
def site(browser, shared_server, tmp_path):
    site = Site(browser, shared_server, tmp_path / "data")
    yield site
    for context in site.contexts:
        context.close()
    assert site.server is shared_server or site.server.stop().strip() == ""
    assert site.errors == []
