"""Puzzles and the daily game, in the page."""

import pytest
from playwright.sync_api import expect

from icetable.analysis.puzzles.puzzle import as_file
from icetable.analysis.puzzles.registry import shipped_puzzles
from tests.support.browser.axe import serious_faults
from tests.support.browser.clicking import DOUBLE_TAP_MS, button, tap
from tests.support.browser.harness import PHONE
from tests.support.puzzles import STOP


def test_a_wrong_try_is_answered_and_a_right_one_leads_on(site, tmp_path):
    (tmp_path / "own.jsonl").write_bytes(as_file([STOP]))
    site.start(flags=["--puzzles", str(tmp_path / "own.jsonl")])
    page = site.visit(f"#puzzle/{STOP.id}", PHONE)
    tap(button(page, "Roll"))
    expect(page.locator(".status")).to_contain_text("Not the best")
    expect(page.locator(".puzzle-steps .loss")).to_be_visible()
    tap(button(page, "Try again"))
    page.wait_for_timeout(DOUBLE_TAP_MS)
    button(page, "Stop").press("Enter")
    expect(page.locator(".status")).to_contain_text("Solved!")
    assert serious_faults(page) == []
    expect(button(page, "Next puzzle")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".status.mine")).to_contain_text("Find the")
    page.go_back()
    expect(page.locator(".puzzle-steps")).to_contain_text("it is not rated again")


@pytest.mark.parametrize("game", shipped_puzzles())
def test_each_game_has_puzzles_on_its_own_board(site, game):
    page = site.visit(f"#puzzles/{game}", PHONE)
    expect(page.locator(".status.mine")).to_be_visible()
    tap(button(page, "Show the solution"))
    expect(page.locator(".status")).to_contain_text("The solution")
    expect(button(page, "Next puzzle")).to_be_in_viewport(ratio=1)


def test_the_daily_game_leads_from_the_lobby_to_a_board_and_a_result_to_paste(site):
    page = site.visit()
    page.get_by_role("link", name="Daily Ice Pack").click()
    page.get_by_label("Your name on the board").fill("<b>Ada</b>")
    button(page, "Play").click()
    expect(page.locator(".status.mine")).to_be_visible()
    assert page.locator(".for-hint, .for-undo").count() == 0
    page.go_back()
    page.get_by_role("link", name="Carry on").click()
    for name in ("Menu", "Resign", "Resign"):
        button(page, name).click()
    page.get_by_role("link", name="See the day’s scores").click()
    expect(page.locator(".daily-scores li")).to_contain_text(["The hard bot", "<b>Ada</b>"])
    assert "points · the hard bot" in page.get_by_role("textbox").input_value()
    assert serious_faults(page) == []
    page.goto(f"{site.server.address}#profile")
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".table.review")).to_be_visible()
