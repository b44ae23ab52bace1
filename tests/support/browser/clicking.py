"""Playing by pressing what is on the screen."""

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

import icetable

MOST_PRESSES = 3_000
PRESS_MS = 1_000
DOUBLE_TAP_MS = 360
READING_MS = 600  # a quicker press on a secret would be the second half of a double tap


def button(page, name):
    return page.get_by_role("button", name=name)


def tap(control, **how):
    """As a tap of its own, and never the second half of a double one."""
    control.page.wait_for_timeout(DOUBLE_TAP_MS)
    control.tap(**how)


def start(page, title):
    button(page, f"Play {title}").click()
    button(page, "Start").click()
    expect(page.locator(".stage")).to_be_visible()


def press_to_the_end(page, choose):
    """Press what `choose` picks until the end screen shows, and return the downloaded game."""
    end = page.get_by_role("link", name="Download the record")
    for _ in range(MOST_PRESSES):
        expect(page.locator(".status.mine").or_(end).first).to_be_visible()
        if end.is_visible():
            with page.expect_download() as download:
                end.click()
            return icetable.replay(download.value.path().read_bytes())
        try:
            choose(page).click(timeout=PRESS_MS)
        except PlaywrightTimeout:
            continue  # the game had moved on, as it does after a forced step
    raise AssertionError("the game does not end")


def any_of(random, locator):
    return locator.nth(random.randrange(max(locator.count(), 1)))
