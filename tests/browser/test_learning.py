"""The guided first games and the review, and axe-core on every screen but the boards."""

from playwright.sync_api import expect

import icetable
from tests.support.browser.axe import serious_faults
from tests.support.browser.clicking import READING_MS, button
from tests.support.browser.harness import PHONE
from tests.support.rooms import OPEN, setup_for

# The first player rolls on with a whole tree on the Counter and in the Vault, and busts.
THROWN_AWAY = icetable.replay("""
    game: icedice
    rolled red small; take red small; stop; rolled blue small; take blue small; stop
    rolled red medium; take red medium; stop; rolled blue medium; take blue medium; stop
    rolled red large; take red large; roll; rolled red small
    rolled blue large; take blue large; stop
""").history


def test_a_newcomer_wins_the_guided_game_by_following_the_pointer(site):
    page = site.visit(screen=PHONE)
    page.clock.install()
    page.get_by_role("link", name="Learn IceDice").click()
    onward = page.locator(".coach .button, [data-advised=now]")
    while not button(page, "Play").and_(onward).is_visible():
        if (
            button(page, "Stop").is_visible()
            and "Push your luck" in page.locator(".coach").inner_text()
        ):
            button(page, "Stop").click()
            expect(page.locator(".coach")).to_contain_text("That is allowed")
            assert serious_faults(page) == []
        if onward.count():
            at = page.get_by_role("progressbar").get_attribute("value")
            onward.first.click()
            expect(page.get_by_role("progressbar")).not_to_have_attribute("value", at)
        else:
            page.clock.run_for(1000)
    expect(page.locator(".coach")).to_contain_text("You won!")
    onward.click()
    expect(page.get_by_role("dialog", name="IceDice")).to_be_visible()


def test_a_review_lets_the_blunder_be_retried_and_plays_on_from_it_by_keyboard(site):
    page = site.sit_at(setup_for("icedice", None, "easy", options={"trees": "1"}), THROWN_AWAY)
    expect(page.get_by_role("dialog", name="Easy bot won!")).to_be_visible()
    assert serious_faults(page) == []
    page.get_by_role("link", name="Review the game").press("Enter")
    page.locator(".side .fault", has_text="Roll again").press("Enter")
    expect(page.locator(".status")).to_contain_text("You chose Roll again")
    expect(page.locator(".status")).to_contain_text("from 100% to")
    roll = page.locator(".stage").get_by_role("button", name="Roll again")
    expect(roll.locator(".played")).to_be_visible()
    assert "Better" not in page.locator(".status").inner_text()
    assert page.locator("[data-advised]").count() == 0
    roll.press("Enter")
    expect(page.locator(".status")).to_contain_text("would cost")
    button(page, "Try another").press("Enter")
    page.wait_for_timeout(READING_MS)
    button(page, "Stop and keep").press("Enter")
    expect(page.locator(".status")).to_contain_text("Stop would keep 100%")
    button(page, "Back").press("Enter")
    expect(page.locator("[data-advised=now]")).to_contain_text("Stop")
    assert serious_faults(page) == []
    page.keyboard.press("ArrowRight")
    expect(page.locator(".status")).to_contain_text("Bust!")
    page.keyboard.press("ArrowLeft")
    button(page, "Play on from here").press("Enter")
    button(page, "Play your own side").press("Enter")
    expect(page.locator(".status.mine")).to_be_visible()
    button(page, "Stop").press("Enter")
    expect(page.get_by_role("dialog", name="You won!")).to_be_visible()


def test_an_uploaded_record_is_reviewed_or_its_fault_is_named(site):
    def upload(text):
        file = {"name": "game.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        page.get_by_label("Choose a file").set_input_files(file)

    page = site.visit("#review", PHONE)
    upload("game: icedice\nrolled red smal")
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    assert serious_faults(page) == []
    upload("game: icedice\nseat 1: <b>Ada\nrolled red small; take red small; stop")
    expect(page.locator(".graph svg")).to_be_visible()
    button(page, "Summary").tap()
    expect(page.get_by_role("dialog", name="Summary")).to_contain_text("<b>Ada")
    assert serious_faults(page) == []


def test_axe_finds_nothing_serious_in_the_lobby_the_forms_and_the_waiting_room(site):
    def audit(*names):
        for name in names:
            button(page, name).click()
            assert serious_faults(page) == [], name
            page.keyboard.press("Escape")

    page = site.sit_at(
        setup_for("icepack", None, OPEN, options={"turns": "0"}), [], PHONE, sees=".halt"
    )
    assert serious_faults(page) == []
    button(page, "Let a bot play").click()
    expect(button(page, "Ready")).to_be_visible()
    audit("Menu", "Games")
    audit("Play Ice Pack", "Play Snowman Meltdown", "Rules of IceDice", "Settings")


def test_each_guide_draws_every_picture_that_it_names(site):
    page = site.visit()
    for title in ("IceDice", "Snowman Meltdown", "Black ICE", "Ice Pack", "ICECOOL2"):
        button(page, f"Rules of {title}").click()
        expect(page.locator("[data-picture] > svg").nth(1)).to_be_attached()
        assert page.locator("[data-picture]:empty").count() == 0
        button(page, "Close").click()
