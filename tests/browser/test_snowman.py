from random import Random

from playwright.sync_api import expect

import icetable
from tests.support.browser.clicking import any_of, button, press_to_the_end
from tests.support.browser.harness import PHONE
from tests.support.games.snowman import TILES
from tests.support.rooms import setup_for


def test_the_end_of_a_game_is_clicked_through_on_a_phone(site):
    random, match = Random(1), icetable.Match("snowman", seed=1)
    while min(match.state.scores) > 2:
        match.play(random.choice(match.state.legal_moves()))
    page = site.sit_at(setup_for("snowman", None, "easy"), match.state.history, PHONE)

    def choose(page):
        moves = page.locator(".price, .actions button")
        return any_of(random, moves if moves.count() else page.locator(".pick"))

    state = press_to_the_end(page, choose)
    assert len(state.winners) == 1
    expect(page.get_by_role("dialog")).to_contain_text("had the last snowman standing")


def test_a_move_a_holdup_and_a_field_by_touch(site):
    page = site.sit_at(setup_for("snowman", None, None), TILES.split("; "), PHONE)
    button(page, "snowman on a1").tap()
    expect(button(page, "Move to b2, for 1 coin")).to_be_visible()
    for name in ("Move to a2, free", "Hold up", "Pay a coin", "Shield a2"):
        button(page, name).tap()
    expect(page.get_by_label("Player 1’s force field on a2")).to_be_visible()
    expect(page.locator(".status")).to_contain_text("Player 2’s move")


def test_a_double_click_is_one_move(site):
    page = site.sit_at(setup_for("snowman", None, None), TILES.split("; "))
    button(page, "snowman on b1").click()
    box = button(page, "Move to b4").bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 20)
    for count, next_choice in ((1, "Shield b4"), (2, "End turn")):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(button(page, next_choice)).to_be_visible()
    button(page, "End turn").click()
    expect(page.locator(".status")).to_contain_text("Player 2’s move")
    expect(page.locator(".field-dome")).to_have_count(0)
