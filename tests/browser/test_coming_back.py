"""A hidden tab, Back and a reload: the page says what has happened, and keeps its place."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.boards import HIDE, NOTING_SOUNDS, WITHOUT_WEBGL, at_rest
from tests.support.browser.clicking import button
from tests.support.games.icecool import PLACED
from tests.support.games.icepack import QUIET_FOR_TWO
from tests.support.games.icepack import game as icepack
from tests.support.games.snowman import TILES
from tests.support.rooms import DECIDING, OPEN, setup_for

# For each game: its steps, the seat that is then to move, and what it presses to end its turn.
TURNS = {
    "icedice": (DECIDING, 0, ["Stop"]),
    "snowman": (TILES.split("; "), 0, ["snowman on b1", "Move to b4", "End turn"]),
    "blackice": (["hid red"] * 3 + ["rolled peek set wild"], 0, ["End turn"]),
    "icepack": (
        icepack(QUIET_FOR_TWO, "rolled 1 2 6", players=2).history,
        0,
        ["Die 3", "Column 2"],
    ),
    "icecool": ([PLACED], 1, ["Flick:", "Flick:"]),
}
NO_UPGRADE = """window.WebSocket = class extends WebSocket {
    constructor(address) { super(address); this.close(); }
};"""


def two_pages(site, game, steps):
    script = WITHOUT_WEBGL + NOTING_SOUNDS
    host = site.sit_at(setup_for(game, None, OPEN), steps, script=script, sees=".waiting-room")
    friend = site.visit(host.url, script=script)
    friend.get_by_label("Your name").fill("Bo")
    button(friend, "Sit down").click()
    return host, friend


@pytest.mark.parametrize("game", TURNS)
def test_a_hidden_tab_is_told_of_its_turn_in_its_title_and_by_a_chime(site, game):
    steps, mover, presses = TURNS[game]
    pages = two_pages(site, game, steps)
    playing, waiting = pages[mover], pages[1 - mover]
    waiting.locator(".status").click()  # which lets it make a sound
    expect(waiting.locator(".stage")).to_be_visible()
    waiting.evaluate(HIDE)
    before = waiting.evaluate("tones")
    if game == "icecool":
        at_rest(playing)
    for name in presses:
        button(playing, name).first.press("Enter")
    expect(waiting).to_have_title(re.compile("Your move"))
    waiting.wait_for_function("before => tones > before", arg=before, polling=50)


def test_the_log_follows_a_whole_game(site):
    setup = setup_for("icedice", "easy", "easy", pace="instant", options={"trees": "2"})
    page = site.sit_at(setup, [], script="localStorage['icetable.sidePanel'] = '\"open\"'")
    button(page, "Put the result away").click()
    expect(page.locator(".log p").last).to_be_in_viewport()
    expect(page.locator(".log p").first).not_to_be_in_viewport()


def test_a_reload_keeps_a_lessons_page(site):
    page = site.visit("#learn/icedice")
    button(page, "Next").click()
    expect(page.locator(".coach")).to_contain_text("Take that pyramid")
    page.reload()
    expect(page.locator(".coach")).to_contain_text("Take that pyramid")


def test_the_form_outlasts_a_tap_beside_it_a_reload_and_back(site):
    page = site.visit()
    button(page, "Play IceDice").click()
    page.get_by_role("radio", name="3").first.check()
    page.mouse.click(5, 5)
    page.reload()
    page.go_back()
    button(page, "Play IceDice").click()
    expect(page.get_by_label("Who starts").locator("option")).to_have_text(
        ["Draw lots", "You", "Puffin bot 1", "Puffin bot 2"]
    )
    button(page, "Start").click()
    expect(page.locator(".stage")).to_be_visible()
    page.go_back()
    expect(button(page, "Play IceDice")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_back_from_playing_on_returns_to_the_uploaded_record_at_its_place(site):
    page, record = site.visit("#review"), "game: icedice\n" + ";".join([*DECIDING, "stop"])
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": record.encode()}
    page.get_by_label("Choose a file").set_input_files(file)
    expect(button(page, "No mistakes").or_(button(page, "Next mistake"))).to_be_visible()
    button(page, "Forward").click()
    expect(page.locator(".status")).to_contain_text("chose Stop")
    for name in ("Play on from here", "Play Seat 1’s side"):
        button(page, name).click()
    expect(page.locator(".table.live")).to_be_visible()
    page.go_back()
    expect(page.locator(".review .status")).to_contain_text("chose Stop")


def test_the_lobby_learns_that_a_game_has_ended_and_can_forget_one(site):
    host, friend = two_pages(site, "icedice", DECIDING)
    button(host, "Games").click()
    expect(host.get_by_role("link", name="Your move: IceDice")).to_be_visible()
    for name in ("Remove this game", "Remove it"):
        button(host, name).click()
    expect(host.locator(".unfinished")).to_have_count(0)
    for name in ("Menu", "Resign", "Resign"):
        button(friend, name).click()
    expect(friend.locator(".end.lost")).to_be_visible()
    host.get_by_role("link", name="Your profile").click()
    expect(host.locator(".history li")).to_contain_text(["WonAgainst Bo"])


def test_a_player_who_reads_the_review_is_told_of_the_next_game(site):
    host, friend = two_pages(site, "icedice", DECIDING)
    for name in ("Menu", "Resign", "Resign"):
        button(friend, name).click()
    host.get_by_role("link", name="Review the game").click()
    button(friend, "Rematch").click()
    host.get_by_role("link", name="Next game", exact=True).click()
    expect(host.locator(".table.live:not(.ended) .stage")).to_be_visible()


def test_a_socket_that_never_opens_is_explained(site):
    page = site.visit("#table/t", script=NO_UPGRADE)
    expect(page.get_by_role("status")).to_contain_text("may not pass WebSockets on")
