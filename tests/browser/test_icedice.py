from playwright.sync_api import expect

from tests.support.browser.clicking import button, tap
from tests.support.browser.harness import PHONE
from tests.support.games.icedice import game, keeping
from tests.support.rooms import setup_for


def test_the_last_turn_is_clicked_through(site):
    steps = keeping("red small", "blue small", "red medium", "blue medium") + "rolled wild large"
    setup = setup_for("icedice", None, "easy", options={"trees": "1"})
    page = site.sit_at(setup, game(steps).history)
    for name in ("Take the large red", "Stop"):
        button(page, name).click()
    expect(page.get_by_role("dialog", name="You won!")).to_contain_text("completed 1 solid tree.")


def test_a_piece_is_stolen_by_touching_its_place_in_the_bank_and_then_a_vault(site):
    steps = ["rolled red small", "take red small", "stop"] * 4 + ["rolled wild small/large"]
    page = site.sit_at(setup_for("icedice", None, "easy", "hard", "medium"), steps, PHONE)
    button(page, "Steal the small red").tap()
    tap(button(page, "Steal the small red from Hard bot"))
    expect(page.get_by_label("Counter: small red")).to_contain_text("17% to bust")
    expect(page.get_by_label("Hard bot’s Vault: empty")).to_be_visible()


def test_the_first_dice_are_thrown_and_the_words_wait_until_they_lie_still(site):
    page = site.sit_at(setup_for("icedice", None, "easy", pace="slow"), [], PHONE)
    button(page, "Throw the dice").tap()
    expect(page.get_by_label("Colour die: rolling")).to_be_visible()
    assert "rolled" not in page.locator(".status").inner_text()
    expect(page.locator(".log")).to_contain_text("You rolled")
