from random import Random

from playwright.sync_api import expect

from tests.support.browser.clicking import any_of, button, press_to_the_end
from tests.support.browser.harness import PHONE
from tests.support.games.icedice import game, keeping
from tests.support.rooms import setup_for


def test_the_end_of_a_game_is_clicked_through(site):
    random, needs_one = Random(1), keeping("red small", "blue small", "red medium", "blue medium")
    setup = setup_for("icedice", None, "easy", options={"trees": "1"})
    page = site.sit_at(setup, game(needs_one).history)
    state = press_to_the_end(
        page,
        lambda page: any_of(random, page.locator(".stage button:enabled:not([aria-disabled])")),
    )
    assert max(state.scores) >= 1
    expect(page.get_by_role("dialog")).to_contain_text("solid tree")


def test_a_piece_is_stolen_by_touching_it_in_its_vault(site):
    steps = ["rolled red small", "take red small", "stop"] * 4 + ["rolled wild small/large"]
    page = site.sit_at(setup_for("icedice", None, "easy", "hard", "medium"), steps, PHONE)
    button(page, "Steal the small red from Hard bot").tap()
    expect(page.get_by_label("Counter: small red")).to_contain_text("17% to bust")
    expect(page.get_by_label("Hard bot’s Vault: empty")).to_be_visible()
