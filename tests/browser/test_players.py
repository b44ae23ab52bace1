"""A player's rating, profile and slow games, and the owner's page."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support import ROOT
from tests.support.browser.axe import serious_faults
from tests.support.browser.clicking import button
from tests.support.browser.harness import PHONE
from tests.support.rooms import DECIDING, OPEN, TOKEN, setup_for


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Sit down").click()


def resign(page):
    for name in ("Menu", "Resign", "Resign"):
        button(page, name).click()


def test_a_lone_player_gets_a_rating_a_graph_and_a_history_with_reviews(site):
    page = site.visit("#play/icedice", PHONE)
    page.get_by_role("radio", name="Rated").click()
    expect(page.get_by_role("dialog")).to_contain_text("Whoever takes longer loses")
    button(page, "Start").click()
    expect(page.locator(".bar .tag")).to_have_text("Rated")
    assert page.locator(".for-hint, .for-undo").count() == 0
    resign(page)
    expect(page.locator(".new-rating .loss")).to_be_visible()
    rating = page.locator(".new-rating").inner_text().split()[1]
    button(page, "Games").click()
    page.get_by_role("link", name="Your profile").click()
    expect(page.locator(".figures dd").first).to_have_text(rating)
    expect(page.locator(".rating-graph .line")).to_have_count(1)
    assert serious_faults(page) == []
    page.get_by_role("link", name="Review: Against Puffin bot").click()
    expect(page.locator(".table.review")).to_be_visible()


def test_a_friend_reads_that_a_table_is_rated_before_sitting_down(site):
    host = site.sit_at(setup_for("icedice", None, OPEN, is_rated=True), [], sees=".waiting-room")
    expect(site.visit(host.url).locator(".terms")).to_contain_text("This game is rated.")


def test_whoever_returns_to_a_slow_game_sees_what_happened_and_the_chat_once(site):
    host = site.sit_at(
        setup_for("icedice", None, OPEN, days_a_turn=3), DECIDING, sees=".waiting-room"
    )
    friend = site.visit(host.url, PHONE)
    sit(friend, "Bo")
    button(friend, "To the board").click()
    button(friend, "Games").click()
    expect(friend.get_by_role("link", name="Their move: IceDice")).to_contain_text("3 days left")
    host.get_by_label("Message").fill("<i>your turn</i>")
    button(host, "Send").click()
    expect(host.get_by_label("Message")).to_have_value("")
    button(host, "Stop").click()
    expect(host.locator(".status .tag")).to_have_text("3 days left")
    expect(host.locator(".status")).to_contain_text("Bo’s move")
    friend.reload()
    friend.get_by_role("link", name="Your move: IceDice").click()
    expect(friend.get_by_role("dialog", name="Since you left").locator("li p")).to_contain_text(
        ["Player 1 stopped"]
    )
    button(friend, "To the board").click()
    expect(friend.locator(".for-friends.alert")).to_be_visible()
    button(friend, "Players and chat").click()
    expect(friend.get_by_role("dialog").locator(".chat li")).to_have_text(
        "Player 1: <i>your turn</i>"
    )
    friend.get_by_role("dialog").get_by_role("button", name="Mute").click()
    friend.reload()
    expect(friend.locator(".status.mine")).to_be_visible()
    button(host, "Oops.").click()
    expect(host.locator(".bubble")).to_contain_text("Oops.")
    assert friend.locator("dialog, .bubble p, .chat li, .for-friends.alert").count() == 0


@pytest.mark.parametrize("path", ["", "#table/snowman"])
def test_a_seat_that_a_browser_holds_from_the_release_joins_its_player(site, path):
    site.folder.mkdir()
    shutil.copy(ROOT / "tests/released/0.1.0/tables.sqlite", site.folder)
    site.start()
    page = site.visit(path, tables={"snowman": {"token": TOKEN}, "elsewhere": {"token": "e" * 32}})
    if not path:
        page.get_by_role("link", name="Snowman Meltdown").first.click()
    expect(page.locator(".status.mine")).to_be_visible()
    kept = page.evaluate("() => JSON.parse(localStorage['icetable.tables'])")
    assert (kept["snowman"].get("token"), kept["elsewhere"]["token"]) == (None, "e" * 32)


def test_the_owner_sets_a_password_and_closes_a_table(site):
    site.start()
    owner = site.visit(site.server.owners_link)
    owner.get_by_role("link", name="Your server").click()
    owner.get_by_label("A password").fill("cold feet")
    button(owner, "Set").click()
    expect(button(owner, "Have no password")).to_be_visible()
    member = site.visit("#play/icedice")
    member.get_by_label("Name of player 1").fill("Ada")
    member.get_by_label("Club password").fill("cold feet")
    button(member, "Unlock").click()
    expect(member.get_by_label("Club password")).to_have_count(0)
    button(member, "Start").click()
    expect(button(owner, "Remove Ada")).to_be_visible()
    assert serious_faults(owner) == []
    for name in ("Close the table of", "Close it for good"):
        button(owner, name).click()
    expect(member.get_by_role("status")).to_have_text("This table has been closed.")
    member.goto(f"{site.server.address}#server")
    expect(member.get_by_role("status")).to_contain_text("Only the server's owner")
