from playwright.sync_api import expect

from tests.support.browser.clicking import button
from tests.support.browser.harness import PHONE
from tests.support.rooms import setup_for


def test_the_form_offers_eight_levels_and_seats_the_chosen_one_with_its_face(site):
    page = site.visit(screen=PHONE)
    button(page, "Play IceDice").click()
    ladder = page.get_by_role("radiogroup", name="Level of player 2")
    expect(ladder.locator(".bot-face")).to_have_count(8)
    ladder.get_by_role("radio", name="Level 6: Owl bot").check()
    button(page, "Start").click()
    expect(page.locator(".seat-name:has(.bot-face)").first).to_have_text("Owl bot")


def test_a_win_leads_up_the_ladder_and_the_form_remembers_it(site):
    page = site.sit_at(setup_for("icedice", None, "level3"), ["resign 2"])
    button(page, "Next up: Seal bot, level 4").dblclick()
    expect(page.locator(".seat-name:has(.bot-face)").first).to_have_text("Seal bot")
    button(page, "Games").click()
    button(page, "Play IceDice").click()
    expect(page.get_by_role("radio", name="Level 4: Seal bot")).to_be_checked()


def test_the_top_of_the_ladder_is_said(site):
    page = site.sit_at(setup_for("icedice", None, "hard"), ["resign 2"])
    expect(page.get_by_text("You have beaten the top of the ladder.")).to_be_visible()
