from random import Random

from playwright.sync_api import expect

import icetable
from tests.support.browser.boards import NOTING_MOVES, moves_sent
from tests.support.browser.clicking import any_of, button, press_to_the_end, tap
from tests.support.browser.harness import PHONE
from tests.support.games.snowman import TILES
from tests.support.rooms import setup_for


def test_the_end_of_a_game_is_clicked_through_on_a_phone(site):
    random, match = Random(1), icetable.Match("snowman", seed=1)
    while min(match.state.scores) > 2:
        match.play(random.choice(match.state.legal_moves()))
    page = site.sit_at(setup_for("snowman", None, "easy"), match.state.history, PHONE)

    def choose(page):
        moves = page.locator(".price, .actions button:not(.concede)")
        return any_of(random, moves if moves.count() else page.locator(".pick"))

    state = press_to_the_end(page, choose)
    assert len(state.winners) == 1
    expect(page.get_by_role("dialog")).to_contain_text("had the last snowman standing")


def test_a_move_a_holdup_and_a_field_by_touch(site):
    page = site.sit_at(setup_for("snowman", None, None), TILES.split("; "), PHONE)
    button(page, "snowman on a1").tap()
    expect(button(page, "Move to b2, for 1 coin")).to_be_visible()
    for name in ("Move to a2, free", "Hold up", "Pay a coin", "Shield a2"):
        tap(button(page, name))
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


def test_any_snowman_shows_its_reach_and_a_tap_on_ones_own_never_moves(site):
    setup = setup_for("snowman", None, None)
    page = site.sit_at(setup, TILES.split("; "), PHONE, NOTING_MOVES)
    button(page, "Player 2’s snowman on a2").tap()
    expect(page.locator(".threat:not(.priced)").first).to_be_visible()
    button(page, "snowman on a1").tap()
    button(page, "snowman on b1").tap(position={"x": 40, "y": 70})
    expect(button(page, "snowman on b1")).to_have_attribute("aria-pressed", "true")
    assert moves_sent(page) == []
    button(page, "Walk here from a1").tap()
    assert moves_sent(page) == ["move a1/3 b1"]
