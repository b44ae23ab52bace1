import json
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from icetable.server.store import Store
from tests.browser.harness import DESKTOP, Server, launch_browser
from tests.server.rooms import TOKEN, save_table

PATIENCE_MS = 90_000  # the first table of a game waits for its rules to compile


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        if browser is None:
            pytest.skip("no browser: install Chromium or Chrome, or set ICETABLE_CHROMIUM to one")
        expect.set_options(timeout=PATIENCE_MS)
        yield browser


class Site:
    """One server, and pages on it. An error in either fails the test."""

    def __init__(self, browser, data):
        self.browser, self.data = browser, data
        self.server, self.contexts, self.errors = None, [], []

    def start(self, **more):
        self.server = Server(self.data, **more)

    def visit(self, path="", screen=DESKTOP, tables=None, script=""):
        if self.server is None:
            self.start()
        address = path if path.startswith("http") else self.server.address + path
        kept = {"icetable.pace": "instant", "icetable.tables": tables or {}}
        storage = [{"name": name, "value": json.dumps(value)} for name, value in kept.items()]
        origin = {"origin": "/".join(address.split("/")[:3]), "localStorage": storage}
        self.contexts.append(
            self.browser.new_context(storage_state={"origins": [origin]}, **screen)
        )
        page = self.contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.add_init_script(script)
        page.goto(address)
        return page

    def sit_at(self, setup, steps, screen=DESKTOP, script="", sees=".stage"):
        """A page at a table where these steps have been played. `script` runs before its own."""
        with closing(Store(self.data)) as store:
            save_table(store, "t", setup, steps)
        page = self.visit("#table/t", screen, tables={"t": {"token": TOKEN}}, script=script)
        expect(page.locator(sees)).to_be_visible()
        return page


@pytest.fixture
def site(browser, tmp_path):
    site = Site(browser, tmp_path / "data")
    yield site
    for context in site.contexts:
        context.close()
    assert site.server.stop().strip() == ""
    assert site.errors == []
