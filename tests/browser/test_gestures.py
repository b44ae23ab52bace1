"""One gesture does one thing."""

from playwright.sync_api import expect

from tests.support.browser.boards import (
    NOTING_MOVES,
    WITHOUT_WEBGL,
    at_rest,
    drag_a_finger,
    middle_of,
    moves_sent,
    tap_twice,
)
from tests.support.browser.clicking import button
from tests.support.browser.harness import PHONE
from tests.support.games.icecool import PLACED
from tests.support.games.snowman import TILES
from tests.support.rooms import OPEN, setup_for


def test_a_double_tap_is_one_move_where_another_comes_under_the_finger(site):
    page = site.sit_at(setup_for("snowman", None, None), TILES.split("; "), PHONE, NOTING_MOVES)
    button(page, "snowman on b1").tap()
    tap_twice(button(page, "Move to b4"))
    expect(button(page, "Shield b4")).to_be_visible()
    assert moves_sent(page) == ["move b1/3 b4"]


def test_a_double_tap_on_end_turn_shows_nothing_of_the_next_players_cards(site):
    won = f"{PLACED}; flick 90 30; landed 2 door 2-3, 2 door 3-5, 2 at 445 100; drew 3; drew 3"
    watching = """new MutationObserver(() => {
        window.sawCards ||= document.querySelector(".ice-hand") !== null;
    }).observe(document, { subtree: true, childList: true });"""
    script = WITHOUT_WEBGL + watching
    page = site.sit_at(setup_for("icecool", None, None), won.split("; "), PHONE, script)
    at_rest(page)
    box = button(page, "End turn").bounding_box()
    tap_twice(button(page, "End turn"), position=(box["width"] / 2, box["height"] - 10))
    expect(page.locator(".status")).to_contain_text("Player 1’s move")
    assert not page.evaluate("sawCards")


def test_a_double_tap_on_sit_down_takes_one_seat_and_no_name_is_taken(site):
    host = site.sit_at(setup_for("icedice", None, OPEN, OPEN), [], sees=".waiting-room")
    friend = site.visit(host.url, PHONE)
    friend.get_by_label("Your name").fill("Bo")
    tap_twice(button(friend, "Sit down"))
    expect(friend.locator(".waiting-room .roster li", has_text="Bo")).to_contain_text("you")
    expect(friend.locator(".refusal")).to_have_count(0)


def test_a_finger_that_slips_inside_the_ring_flicks_nothing(site):
    page = site.sit_at(
        setup_for("icecool", None, None), [PLACED], PHONE, WITHOUT_WEBGL + NOTING_MOVES
    )
    at_rest(page)
    x, y = middle_of(button(page, "Flick:"))
    drag_a_finger(page, (x + 35, y), lambda: (x + 48, y + 5))
    assert moves_sent(page) == []
    drag_a_finger(page, (x, y), lambda: (x + 48, y + 5))
    assert len(moves_sent(page)) == 1


def test_a_held_enter_makes_one_move(site):
    page = site.sit_at(setup_for("icedice", None, None), ["rolled wild small"], script=NOTING_MOVES)
    button(page, "Take the small red").focus()
    page.keyboard.down("Enter")
    expect(button(page, "Roll again")).to_be_focused()
    page.keyboard.down("Enter")
    assert moves_sent(page) == ["take red small"]
