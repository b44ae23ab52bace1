"""The lobby and the frame round every board."""

import re

from playwright.sync_api import expect

from tests.support.browser.clicking import button, start
from tests.support.browser.harness import PHONE
from tests.support.rooms import DECIDING, setup_for

MOST_LOBBY_BYTES = 150_000
ALL_STYLES = """[...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)).join()"""


def test_the_page_appears_while_the_rules_compile_and_says_so(site, tmp_path):
    site.start(env={"ICETABLE_CACHE": str(tmp_path / "empty")})
    page = site.visit()
    button(page, "Play Snowman Meltdown").click()
    button(page, "Start").click()
    expect(page.get_by_text("Compiling the game")).to_be_visible()
    expect(page.locator("progress:not([value='0'])")).to_be_visible()


def test_the_form_sets_players_names_suits_and_who_starts(site):
    page = site.visit()
    button(page, "Play Snowman Meltdown").click()
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_label("Who is player 3").select_option("person")
    page.get_by_label("Name of player 3").fill("<i>Seat 2</i>")
    page.get_by_label("Flavour of player 3").select_option("suns")
    page.get_by_label("Who starts").select_option("2")
    button(page, "Start").click()
    expect(page.locator(".status.mine")).to_contain_text("<i>Seat 2</i>’s move")
    expect(page.locator(".player-card header")).to_have_text(
        ["<i>Seat 2</i>Cherry Red", "Player 1Lime Green", "Puffin botBlack Licorice"]
    )


def test_a_double_tap_on_start_makes_one_table(site):
    page, posts = site.visit(), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    button(page, "Play IceDice").click()
    button(page, "Start").evaluate("start => { start.click(); start.click(); }")
    expect(page.locator(".stage")).to_be_visible()
    assert sum(url.endswith("/api/tables") for url in posts) == 1


def test_a_reload_loses_nothing_and_the_lobby_leads_back(site):
    def seen():
        return [page.locator(part).aria_snapshot() for part in (".status", ".stage", ".log")]

    page = site.visit()
    start(page, "Snowman Meltdown")
    expect(page.locator(".status.mine")).to_be_visible()
    before = seen()
    page.reload()
    button(page, "Games").click()
    page.get_by_role("link", name="Carry on: Snowman Meltdown").click()
    expect(page.locator(".stage")).to_be_visible()
    assert seen() == before


def test_the_guide_and_the_speed_setting_open_at_the_table(site):
    page = site.sit_at(setup_for("icedice", None, "easy"), DECIDING)
    button(page, "How to play").click()
    expect(page.get_by_role("heading", name="Busting")).to_be_visible()
    page.keyboard.press("Escape")
    button(page, "Menu").click()
    page.get_by_role("radio", name="Slow").click()
    expect(page.locator(".table")).to_have_css("--tempo", "1.2")


def test_the_end_screen_says_why_and_offers_a_rematch(site):
    page = site.sit_at(setup_for("icedice", None, "easy"), ["resign 2"])
    expect(page.get_by_role("dialog", name="You won!")).to_contain_text("Easy bot resigned.")
    button(page, "Rematch").click()
    expect(page.locator(".status.mine")).to_be_visible()
    button(page, "Games").click()
    expect(page.locator(".unfinished b")).to_have_text(["Carry on: IceDice"])


def test_undo_takes_a_step_back_out_of_the_log_too(site):
    page = site.sit_at(setup_for("icedice", None, None), ["rolled wild small"])
    button(page, "Take the small red").click()
    expect(page.locator(".log p")).to_have_count(2)
    button(page, "Undo").click()
    expect(page.locator(".log p")).to_have_count(1)
    expect(button(page, "Take the small blue")).to_be_visible()


def test_a_hint_gives_a_reason_and_the_odds(site):
    page = site.sit_at(setup_for("icedice", None, "easy"), DECIDING)
    button(page, "Hint").click()
    expect(page.locator(".status .hint")).to_contain_text("% to win")


def test_each_step_reaches_a_live_region(site):
    page = site.sit_at(setup_for("icedice", None, "easy", pace="instant"), DECIDING)
    button(page, "Stop").click()
    expect(page.get_by_role("log")).to_contain_text("You rolled")
    assert page.get_by_role("log").locator("p").all_inner_texts()[1].startswith("Easy bot rolled")


def test_the_theme_and_the_mute_are_kept(site):
    page = site.visit()
    button(page, "Settings").click()
    for choice in ("Dark", "Off"):
        page.get_by_role("radio", name=choice).check()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    button(page, "Settings").click()
    expect(page.get_by_role("radio", name="Off")).to_be_checked()


def test_a_table_that_is_not_there_says_so(site):
    expect(site.visit("#table/none").get_by_role("status")).to_contain_text("no such table")


def test_the_lobby_is_light_and_a_game_brings_only_its_own_art(site):
    def fetched():
        entries = "[...performance.getEntriesByType('resource')]"
        return page.evaluate(f"{entries}.map((each) => [each.name, each.encodedBodySize])")

    page = site.visit()
    expect(button(page, "Play IceDice")).to_be_visible()
    page.evaluate("document.fonts.ready.then(() => {})")
    in_the_lobby = fetched()
    assert sum(size for _, size in in_the_lobby) < MOST_LOBBY_BYTES
    start(page, "IceDice")
    assert set(re.findall(r"\.world-(\w+)", page.evaluate(ALL_STYLES))) == {"icedice"}
    assert all(name.startswith(site.server.address) for name, _ in fetched())


def test_the_end_leaves_the_board_in_view_and_differs_for_the_loser(site):
    for loser, look in ((2, "won"), (1, "lost")):
        page = site.sit_at(setup_for("icedice", None, "easy"), [f"resign {loser}"], PHONE)
        result, board = page.locator(f".end.{look}"), page.locator(".stage-frame")
        expect(result).to_contain_text("No loose pyramids")
        assert board.bounding_box()["height"] > 270
        assert (
            board.bounding_box()["y"] + board.bounding_box()["height"] <= result.bounding_box()["y"]
        )
