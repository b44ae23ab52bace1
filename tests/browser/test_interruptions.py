"""A reload, a closed or hidden tab and a dead connection lose nothing, and show no secret."""

import signal

from playwright.sync_api import expect

from tests.support.browser.boards import HIDE
from tests.support.browser.clicking import READING_MS, button
from tests.support.rooms import DECIDING, OPEN, setup_for

ROLLED = ["hid red", "hid green", "hid blue", "rolled peek set wild"]
NO_CLOSEDBY = """
const set = Element.prototype.setAttribute;
Element.prototype.setAttribute = function (name, value) {
  if (name !== "closedby") set.call(this, name, value);
};
"""


def peek(page, lock):
    for name in ("Peek die", f"Lock {lock}"):
        button(page, name).click()


def join(site, host, name):
    page = site.visit(host.url)
    page.get_by_label("Your name").fill(name)
    button(page, "Sit down").click()
    return page


def test_a_peek_waits_through_a_reload_and_is_then_shown_only_once(site):
    setup = setup_for("blackice", None, "easy", options={"memory_aid": "false"})
    page = site.sit_at(setup, ROLLED)
    peek(page, 2)
    expect(page.locator(".log")).to_contain_text("peeked under lock 2")
    page.reload()
    expect(page.get_by_role("dialog", name="Your secret")).to_contain_text("Lock 2 hid green.")
    button(page, "Got it").click(delay=READING_MS)
    button(page, "End turn").click()
    expect(page.locator(".log")).to_contain_text("ended the turn")
    page.reload()
    expect(page.locator(".stage")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_neither_a_held_enter_nor_escape_discards_a_peek(site):
    page = site.sit_at(setup_for("blackice", None, None), ROLLED, script=NO_CLOSEDBY)
    peek(page, 2)
    expect(button(page, "Show me")).to_be_focused()
    page.keyboard.press("Escape")
    expect(button(page, "Show me")).to_be_visible()
    for _ in range(3):
        page.keyboard.down("Enter")
        button(page, "Hide it").hover()
        page.wait_for_timeout(READING_MS / 2)
    page.keyboard.up("Enter")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_contain_text("Lock 2 hid green.")


def test_moving_one_seat_to_a_phone_uncovers_nothing_and_takes_the_link_away(site):
    site.start(program="tests.support.browser.on_wifi", flags=["--lan"])
    setup = setup_for("blackice", None, None, options={"memory_aid": "true"})
    page = site.sit_at(setup, [*ROLLED, "peek 2"])
    for name in ("Menu", "Switch device", "Move Player 2"):
        button(page, name).click()
    site.visit(page.get_by_role("textbox", name="Link").input_value())
    for _ in range(2):
        expect(page.get_by_role("dialog", name="For Player 1 alone")).to_be_visible()
        assert "green" not in page.locator(".table").text_content()
        assert page.get_by_role("textbox", name="Link").count() == 0
        page.reload()
    button(page, "Show me").click()
    expect(page.locator(".log")).to_contain_text("Lock 2 hid green.")


def test_on_a_shared_screen_a_hint_waits_behind_a_cover(site):
    page = site.sit_at(setup_for("blackice", None, None), [*ROLLED, "peek 2"])
    button(page, "Hint").click()
    page.get_by_role("dialog").get_by_label("Allow hints for Player 1").click()
    button(page, "Close").click()
    button(page, "Hint").click()
    expect(page.get_by_role("dialog", name="For Player 1 alone")).to_be_visible()
    assert page.locator(".hint, [data-advised]").count() == 0
    button(page, "Show me").click()
    button(page, "Hide it").click()
    expect(page.locator(".hint, [data-advised]")).to_have_count(0)


def test_back_and_a_hidden_tab_pause_a_timed_solo_game(site):
    page = site.visit()
    for name in ("Play Ice Pack", "Start", "Ready"):
        button(page, name).click()
    expect(page.locator(".stage")).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="Carry on: Ice Pack").click()
    button(page, "Carry on").click()
    expect(page.locator(".stage")).to_be_visible()
    page.evaluate(HIDE)
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()


def test_a_move_that_is_made_while_the_server_is_down_is_sent_once_it_is_back(site):
    site.start()
    page = site.sit_at(setup_for("icedice", None, None), DECIDING)
    site.server.stop(signal.SIGKILL)
    expect(page.locator(".status")).to_contain_text("The connection was lost")
    button(page, "Stop").click()
    expect(page.locator(".status")).to_contain_text("will be sent once it is back")
    site.start(port=site.server.port)
    expect(page.locator(".log li").first.locator("p")).to_have_text(
        [
            "Player 1 rolled red, small.",
            "Player 1 took the small red.",
            "Player 1 stopped and kept the small red.",
        ]
    )


def test_a_friend_who_drops_and_returns_keeps_their_place_in_the_hosts_open_form(site):
    host = site.sit_at(setup_for("icedice", None, OPEN, first=1), [], sees=".waiting-room")
    friend = join(site, host, "Bo")
    for name in ("Menu", "Resign", "Resign"):
        button(friend, name).click()
    for name in ("Another game", "Ice Pack"):
        button(host, name).click()
    chosen = host.locator("fieldset.player > select option:checked")
    expect(chosen).to_have_text(["Bo", "Player 1"])
    address = friend.url
    friend.goto("about:blank")
    expect(host.locator(".side .roster")).to_contain_text("away")
    expect(chosen).to_have_text(["Bo", "Player 1"])
    friend.goto(address)
    button(host, "Start").click()

    expect(host.locator(".side .roster")).to_contain_text("at another of these games")
    friend.goto(host.url.replace("#table", "#join"))  # the later game's own invitation
    expect(friend.locator(".side .roster li", has_text="Bo")).to_contain_text("you")


def test_playing_on_asks_for_the_side_and_offers_the_players_own(site):
    steps = [*DECIDING, "stop", "rolled wild small", "take blue small", "stop", "resign 1"]
    page = site.sit_at(setup_for("icedice", None, "easy"), steps)
    page.get_by_role("link", name="Review the game").click()
    for _ in range(4):
        button(page, "Forward").click()
    button(page, "Play on from here").click()
    expect(button(page, "Play your own side")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".table:not(.review) .log")).to_contain_text("You rolled red")
    expect(page.locator(".log")).to_contain_text("Easy bot rolled")


def test_sitting_down_while_the_server_is_down_is_done_once_it_is_back(site):
    site.start()
    host = site.sit_at(setup_for("icedice", None, OPEN), [], sees=".waiting-room")
    friend = site.visit(host.url)
    friend.get_by_label("Your name").fill("Bo")
    site.server.stop(signal.SIGKILL)
    expect(friend.locator(".status")).to_contain_text("The connection was lost")
    button(friend, "Sit down").click()
    site.start(port=site.server.port)
    expect(friend.locator(".side .roster li", has_text="Bo")).to_contain_text("you")
