from random import Random

from playwright.sync_api import expect

from tests.support.browser.boards import NOTING_MOVES, moves_sent
from tests.support.browser.clicking import any_of, button, press_to_the_end
from tests.support.browser.harness import PHONE
from tests.support.games.icepack import ROW_OF_FIVES, arrived, game
from tests.support.rooms import setup_for

ROLLED = game(steps="rolled 1 2 6").history


def test_a_whole_solo_game_is_clicked_through_and_becomes_the_best(site):
    random, page = Random(1), site.visit(screen=PHONE)
    button(page, "Play Ice Pack").click()
    page.get_by_role("radio", name="Untimed").check()
    page.get_by_label("Turns for each player").fill("5")
    button(page, "Start").click()

    def choose(page):
        targets = page.locator(".target:enabled")
        return any_of(
            random,
            targets if targets.count() else page.locator(".grip:enabled:not([aria-disabled])"),
        )

    state = press_to_the_end(page, choose)
    assert state.position().turn == 5
    best = page.get_by_role("dialog", name="A new best!").get_by_role("rowheader")
    expect(best).to_have_text(str(state.scores[0]))


def test_a_turn_is_one_drag(site):
    page = site.sit_at(setup_for("icepack", None), ROLLED)
    button(page, "Die 3").drag_to(button(page, "Column 1"), force=True)
    expect(page.locator(".log")).to_contain_text("You dropped a 6 in column 1.")


def test_a_turn_is_two_key_presses_and_a_change_two_more(site):
    page = site.sit_at(setup_for("icepack", None), ROLLED)
    page.keyboard.type("c423")
    expect(page.locator(".log")).to_contain_text(
        "You changed a 2 to a 4 and dropped it in column 3."
    )


def test_with_highlighting_off_a_wrong_pattern_is_a_skip_that_says_why(site):
    setup = setup_for("icepack", None, options={"highlight": "false"})
    page = site.sit_at(setup, arrived(ROW_OF_FIVES).history)
    assert page.locator(".lit, .sheet .target").count() == 0
    button(page, "Pattern 2").click()
    expect(page.locator(".log")).to_contain_text("You marked nothing.")
    expect(page.locator(".miss")).to_contain_text("did not show a row in order")


def test_the_timed_game_starts_on_ready_and_a_pause_hides_the_board(site):
    page = site.visit(screen=PHONE)
    for name in ("Play Ice Pack", "Start"):
        button(page, name).tap()
    expect(page.get_by_role("timer")).to_have_text("10:00")
    button(page, "Ready").tap()
    expect(page.locator(".ice")).to_have_count(15)
    button(page, "Pause").tap()
    expect(page.locator(".ice")).to_have_count(0)
    page.reload()
    button(page, "Carry on").tap()
    expect(page.locator(".ice")).to_have_count(15)
    button(page, "Games").tap()
    page.get_by_role("link", name="Carry on: Ice Pack").tap()
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()


# Presses Space as the choice of a pattern first shows, which is before anyone can have seen it.
SPACE_ON_SKIP = """new MutationObserver((_, observer) => {
    if (![...document.querySelectorAll("button")].some((b) => b.textContent === "Skip")) return;
    observer.disconnect();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: " ", bubbles: true }));
}).observe(document, { subtree: true, childList: true, characterData: true });"""


def test_space_that_comes_too_late_to_hurry_a_drop_does_not_skip_its_pattern(site):
    doubles = game("1 5 5 / 2 1 3 / 4 1 1 / 6 6 2", "rolled 1 1 5").history
    setup = setup_for("icepack", None, pace="slow")
    page = site.sit_at(setup, doubles, script=NOTING_MOVES + SPACE_ON_SKIP)
    button(page, "Pattern 1").and_(page.locator(".target")).or_(
        page.locator(".log :text('nothing')")
    ).click()
    assert moves_sent(page) == ["mark 1 at 1"]


def test_space_just_after_the_end_presses_nothing(site):
    page = site.sit_at(setup_for("icepack", None), [*ROLLED, "time"], sees=".end")
    expect(button(page, "Play again")).to_be_visible()
    page.evaluate("window.clicks = 0; addEventListener('click', () => clicks++, true)")
    page.keyboard.press("Space")
    assert page.evaluate("clicks") == 0


def test_the_form_keeps_each_mode_to_its_own_fields_and_forgets_a_mended_problem(site):
    page = site.visit()
    button(page, "Play Ice Pack").click()
    expect(page.get_by_label("Minutes")).to_have_attribute("min", "1")
    page.get_by_role("radio", name="Untimed").check()
    page.get_by_label("Turns for each player").fill("5")
    page.get_by_role("radio", name="Achievement").check()
    expect(page.get_by_label("Turns for each player")).to_have_value("0")
    for part in ("Rows", "Diagonals", "Two rows"):
        page.get_by_label(f"Goal of player 1: {part}").select_option("0")
    button(page, "Start").click()
    expect(page.get_by_role("alert")).to_contain_text("goal needs more than 0 rows")
    page.get_by_label("Goal of player 1: Rows").select_option("1")
    expect(page.get_by_role("alert")).to_have_count(0)
