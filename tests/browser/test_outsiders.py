"""A game and an agent from outside the package, at the table."""

from playwright.sync_api import expect

from tests.support.browser.axe import serious_faults
from tests.support.browser.clicking import button, tap
from tests.support.browser.harness import PHONE
from tests.support.rooms import OPEN, setup_for

AGENT = "tests.browser.test_outsiders:LeftMost"


class LeftMost:
    def __init__(self, seed=None):
        pass

    def choose(self, state):
        return state.legal_moves()[0]


def test_an_outside_game_gets_its_board_and_the_owners_agent_a_seat(site):
    site.start(env={"ICETABLE_GAMES": "examples.connect_four"}, flags=["--agent", AGENT])
    page = site.visit()
    button(page, "Play Connect Four").click()
    page.get_by_label("Who is player 2").select_option(AGENT)
    page.get_by_label("Who starts").select_option("0")
    button(page, "Start").click()
    expect(page.locator(".plain .target")).to_have_count(7)
    assert serious_faults(page) == []
    for moves in range(4):
        expect(page.locator(".log p")).to_have_count(2 * moves)
        page.get_by_role("button", name="drop 7").nth(moves % 2).click()
    expect(page.get_by_role("dialog", name="You won!")).to_contain_text(AGENT)


def test_a_game_with_secrets_is_played_by_tap_and_keyboard_with_a_hint_and_a_review(site):
    site.start(env={"ICETABLE_GAMES": "examples.liars_dice"})
    page = site.visit("#play/liars_dice", PHONE)
    page.get_by_label("Who starts").select_option("0")
    button(page, "Start").click()
    expect(page.locator(".status.mine")).to_be_visible()
    expect(page.get_by_role("img", name="hidden die")).to_have_count(1)
    tap(button(page, "Hint"))
    expect(page.locator(".plain [data-advised]")).to_have_count(1)
    assert serious_faults(page) == []
    button(page, "bid 2 6").press("Enter")
    page.get_by_role("dialog").get_by_text("Review").click()
    expect(page.locator(".table.review .board-area")).to_have_count(5)


def test_a_variant_has_the_board_of_its_base(site):
    site.start(env={"ICETABLE_GAMES": "examples.robin_hood"})
    page = site.visit("#play/robin_hood")
    button(page, "Start").click()
    expect(page.locator(".world-icedice").get_by_role("button", name="Stop")).to_be_visible()


def test_house_rules_fold_away_and_are_told_to_whoever_joins(site):
    host = site.visit("#play/snowman", PHONE)
    expect(host.get_by_label("Coins")).to_be_hidden()
    host.get_by_text("House rules").click()
    host.get_by_label("Coins").fill("2")
    expect(host.get_by_role("radio", name="Rated")).to_have_count(0)
    button(host, "Start").click()
    button(host, "House rules").click()
    expect(host.get_by_role("dialog")).to_contain_text("Coins: 2")
    setup = setup_for("icedice", None, OPEN, options={"stealing": "false"})
    friend = site.visit(site.sit_at(setup, [], sees=".waiting-room").url)
    expect(friend.locator(".waiting-room")).to_contain_text("Stealing: no")
