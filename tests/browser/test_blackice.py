from random import Random

from playwright.sync_api import expect

from tests.support.browser.clicking import READING_MS, any_of, button, press_to_the_end, start, tap
from tests.support.browser.harness import PHONE
from tests.support.games.blackice import KEYS_RIGHT, game
from tests.support.rooms import setup_for

OFFERED = ":enabled:not([aria-disabled])"


def test_a_whole_game_is_clicked_through(site):
    random, page = Random(1), site.visit()
    start(page, "Black ICE")
    in_order = [
        "dialog .danger",
        f".finish .danger{OFFERED}",
        f".palette button{OFFERED}",
        ".target:not([aria-pressed=true])",
        f".chips button{OFFERED}",
        f".dice button{OFFERED}:not([aria-pressed=true])",
        f".finish button{OFFERED}",
    ]

    def choose(page):
        found = (page.locator(selector) for selector in in_order)
        return any_of(random, next((each for each in found if each.count()), page.locator("q")))

    assert len(press_to_the_end(page, choose).winners) == 1


def test_the_least_flexible_die_pays_unless_the_player_picks_one(site):
    page = site.sit_at(
        setup_for("blackice", None, "easy"), game("rolled peek reset wild").history, PHONE
    )
    expect(button(page, "Reset die")).to_contain_text("Wild there is no peek to undo")
    for name in ("Wild die", "Peek", "Lock 2"):
        tap(page.get_by_role("button", name=name, exact=True))
    expect(button(page, "Wild die, spent")).to_be_visible()
    expect(page.locator(".status")).to_contain_text("Lock 2 hid green.")
    page.locator(".attempt").nth(4).tap()  # the second key
    tap(page.get_by_role("button", name="green", exact=True))
    expect(button(page, "Reset die, spent")).to_be_visible()


def test_a_guess_asks_first_and_the_locks_open_one_at_a_time(site):
    page = site.sit_at(setup_for("blackice", None, "easy"), game(KEYS_RIGHT).history)
    for name in ("Open the locks", "Not yet", "Open the locks", "Yes, open them"):
        button(page, name).click()
    expect(page.locator(".circuit.right")).to_have_count(1)
    assert "cracked" not in page.locator(".table").inner_text()
    expect(page.get_by_role("dialog", name="You won!")).to_contain_text("red, green and blue")


def test_on_a_shared_screen_a_peek_waits_behind_a_cover_even_through_a_reload(site):
    setup = setup_for("blackice", None, None, options={"memory_aid": "true"})
    page = site.sit_at(setup, game("rolled peek swap set").history)
    for name in ("Peek die", "Lock 2"):
        button(page, name).click()
    for _ in range(2):
        expect(page.get_by_role("dialog", name="For Player 1 alone")).to_contain_text("look away")
        assert "green" not in page.locator(".table").inner_text()
        assert page.locator(".glimpse, .remembered").count() == 0
        assert button(page, "Close").count() == 0
        page.reload()
    button(page, "Show me").click()
    expect(page.get_by_role("dialog")).to_contain_text("Lock 2 hid green.")
    button(page, "Hide it").click(delay=READING_MS)
    expect(page.locator(".table")).not_to_contain_text("green")
    for name in ("Recall my peeks", "Show me"):
        button(page, name).click()
    expect(page.get_by_role("dialog")).to_contain_text("2: green")
