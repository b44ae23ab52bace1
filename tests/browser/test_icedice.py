from random import Random

from playwright.sync_api import expect

from tests.support.browser.clicking import any_of, button, press_to_the_end, start
from tests.support.browser.harness import PHONE
from tests.support.rooms import setup_for


def test_a_whole_game_is_clicked_through(site):
    random, page = Random(1), site.visit()
    start(page, "IceDice")
    state = press_to_the_end(
        page,
        lambda page: any_of(random, page.locator(".stage button:enabled:not([aria-disabled])")),
    )
    assert max(state.scores) >= 3
    expect(page.get_by_role("dialog")).to_contain_text("solid trees.")


def test_a_piece_is_stolen_by_touching_it_in_its_vault(site):
    steps = ["rolled red small", "take red small", "stop"] * 4 + ["rolled wild small/large"]
    page = site.sit_at(setup_for("icedice", None, "easy", "hard", "medium"), steps, PHONE)
    button(page, "Steal the small red from Hard bot").tap()
    expect(page.get_by_label("Counter: small red")).to_contain_text("17% to bust")
    expect(page.get_by_label("Hard bot’s Vault: empty")).to_be_visible()
