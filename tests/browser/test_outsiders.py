"""A game and an agent from outside the package, at the table."""

from playwright.sync_api import expect

from tests.support.browser.axe import serious_faults
from tests.support.browser.clicking import button

AGENT = "tests.browser.test_outsiders:LeftMost"


class LeftMost:
    def __init__(self, seed=None):
        pass

    def choose(self, state):
        return state.legal_moves()[0]


def test_an_outside_game_gets_a_plain_table_and_the_owners_agent_a_seat(site):
    site.start(env={"ICETABLE_GAMES": "examples.connect_four"}, flags=["--agent", AGENT])
    page = site.visit()
    button(page, "Play Connect Four").click()
    page.get_by_label("Who is player 2").select_option(AGENT)
    page.get_by_label("Who starts").select_option("0")
    button(page, "Start").click()
    expect(page.locator(".plain .moves button")).to_have_count(7)
    assert serious_faults(page) == []
    for moves in range(4):
        expect(page.locator(".log p")).to_have_count(2 * moves)
        page.locator(".plain .moves button").last.click()
    expect(page.get_by_role("dialog", name="You won!")).to_contain_text(AGENT)
