import re

from playwright.sync_api import expect

from tests.support.browser.axe import serious_faults
from tests.support.browser.clicking import button
from tests.support.browser.harness import PHONE


def join(site, address, name):
    page = site.visit(address, PHONE)
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    expect(page.get_by_role("status").first).to_contain_text("You are in")
    return page


def test_a_night_leads_its_players_from_table_to_table_and_the_organiser_puts_things_right(site):
    organiser = site.visit("#club")
    organiser.get_by_role("radio", name="Round robin").click()
    button(organiser, "Make the club night").click()
    expect(button(organiser, "Start round 1")).to_be_disabled()
    ada, bo = (join(site, organiser.url, name) for name in ("Ada", "<b>Bo</b>"))
    button(organiser, "Start round 1").dblclick()
    expect(bo.locator(".table.live")).to_be_visible()
    bo.go_back()
    expect(bo.get_by_role("link", name="Go to your table")).to_be_visible()
    for name in ("Menu", "Resign", "Resign"):
        button(ada, name).click()
    expect(ada.get_by_role("link", name="Back to the club night")).to_be_visible()
    expect(organiser.locator(".event-standings tbody th")).to_have_text(["<b>Bo</b>", "Ada"])

    for name in ("Result of table 1", "Ada won", "Manage <b>Bo</b>", "They need another device"):
        button(organiser, name).click()
    bo = site.visit(organiser.get_by_role("dialog").get_by_label("Link").input_value(), PHONE)
    expect(bo.get_by_role("heading", name="<b>Bo</b>")).to_be_visible()
    button(organiser, "Close").click()
    assert serious_faults(organiser) == serious_faults(bo) == []
    late = join(site, organiser.url, "Cy")
    for number in (2, 3):
        button(organiser, f"Start round {number}").click()
        expect(late.locator(".table.live:not(.ended)")).to_be_visible()
        for name in ("Menu", "Resign", "Resign"):
            button(late, name).click()
        expect(late.locator(".table.ended")).to_be_visible()
    expect(organiser.get_by_role("status").first).to_have_text("Everyone has played everyone.")
    for name in ("Finish the night", "Projector"):
        button(organiser, name).click()
    expect(organiser.locator(".projector")).to_contain_text(re.compile("Ada won, after 3 rounds"))
