import re
from functools import partial
from importlib.resources import files
from math import floor
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.support.browser.boards import (
    NOTING_MOVES,
    WITHOUT_WEBGL,
    at_rest,
    drag_a_finger,
    middle_of,
    moves_sent,
)
from tests.support.browser.clicking import button, press_to_the_end, tap
from tests.support.browser.harness import DESKTOP, PHONE
from tests.support.games.icecool import HOLDS_CARDS, PLACED
from tests.support.rooms import setup_for

COUNTING_FRAMES = """
    const clear = WebGL2RenderingContext.prototype.clear;
    WebGL2RenderingContext.prototype.clear = function (bits) {
        window.drawn = (window.drawn ?? 0) + 1;
        clear.call(this, bits);
    };"""
DRAWN_IN_TEN_FRAMES = """async () => {
    const before = drawn;
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
    return drawn - before;
}"""
# Time stands still for the scene while `frozen` is set.
FREEZING = """
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => request((now) => draw(window.frozen ?? now));"""


def round_won_by(seat):
    doors = "".join(f"{seat} door {door}, " for door in ("2-3", "3-5", "2-4"))
    return f"{PLACED}; flick 90 30; landed {doors}{seat} at 100 400"


def sit(site, steps, screen=DESKTOP, players=(None, None), script=WITHOUT_WEBGL, **options):
    """In 2D unless another script is given, because a machine with no GPU draws that faster."""
    history = [step.strip() for step in steps.split(";") if step.strip()]
    setup = setup_for("icecool", *players, options=options)
    page = site.sit_at(setup, history, screen, NOTING_MOVES + script)
    at_rest(page)
    return page


def penguin_on(page):
    button(page, "Flick:").hover()  # which waits until the camera has stopped moving it
    return middle_of(button(page, "Flick:"))


def pull_with_the_mouse(page, east, south):
    x, y = penguin_on(page)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + east, y + south)


def type_keys(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_without_webgl_the_last_round_is_played_to_the_best_shots(site):
    three_rounds = ";".join(map(round_won_by, (2, 1, 2)))
    one_fish_left = f"{PLACED}; flick 90 30; landed 1 door 2-3, 1 door 3-5, 1 at 130 445"
    page = sit(site, f"{three_rounds}; {one_fish_left}", players=("hard", None), tournament="true")

    def choose(page):
        handle = button(page, "Flick:")
        if handle.is_visible():
            # The first Enter aims, and the second lets go.
            return SimpleNamespace(click=partial(handle.press, "Enter"))
        return button(page, re.compile("Start in|Step to|End turn")).first

    assert press_to_the_end(page, choose).to_move is None
    button(page, "Watch best shot 3").click()
    expect(page.locator(".ice-highlights .school-view")).to_have_attribute("aria-busy", "true")


def test_a_pull_with_the_mouse_flicks_the_other_way_and_can_be_taken_back(site):
    page = sit(site, PLACED, {"viewport": {"width": 700, "height": 560}}, script="")
    button(page, "View from above").click()
    expect(button(page, "View from the side")).to_be_visible()
    at_rest(page)
    pull_with_the_mouse(page, 0, 100)
    page.mouse.move(*penguin_on(page))
    expect(page.locator(".ice-readout")).to_contain_text("cancel")
    page.mouse.up()
    button(page, "Curve right").click()
    pull_with_the_mouse(page, -100, 0)
    page.mouse.up()
    assert moves_sent(page) == ["flick 90.0 35 side 70 height 0"]
    expect(page.locator(".log")).to_contain_text("Player 2")


def test_a_finger_reaches_full_power_beside_the_edge_of_a_phone(site):
    steps = f"{PLACED}; flick 0 5; landed 2 at 20 95; flick 0 5; landed 1 at 500 500"
    page = sit(site, steps, PHONE, script="")
    x, y = penguin_on(page)
    drag_a_finger(page, (x, y), lambda: (4, y))
    expect(page.locator(".status .last")).to_contain_text("Player 2")
    assert re.fullmatch(r"flick [\d.]+ 100 side 0 height 0", *moves_sent(page))
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_the_keyboard_places_the_catcher_picks_a_spot_and_flicks(site):
    page = sit(site, "")
    button(page, "Start in the Kitchen").focus()
    type_keys(page, "ArrowRight", "ArrowUp", "Enter")
    expect(button(page, "Flick:")).to_be_focused()
    button(page, "Where to hit").press("ArrowUp")
    button(page, "Flick:").focus()
    type_keys(page, "ArrowLeft", "Shift+ArrowLeft", "ArrowDown", "Enter")
    assert moves_sent(page) == ["place 375 435", "flick 354.0 25 side 0 height 20"]


def test_a_penguin_stuck_in_a_door_steps_to_either_line(site):
    page = sit(site, f"{PLACED}; flick 0 5; landed 2 at 350 95; flick 0 5; landed 1 at 400 500")
    expect(button(page, "Step to the orange line")).to_have_count(2)
    expect(button(page, "Flick:")).to_have_count(0)
    page.locator(".attempt").click()
    expect(page.locator(".refusal")).to_contain_text("must first move to an orange line")
    button(page, "orange line in the Art room").click()
    expect(button(page, "Flick:")).to_be_visible()
    assert moves_sent(page) == ["flick 0.0 1 side 0 height 0", "line 3"]


def test_a_wrong_door_says_why_and_then_a_fish_is_moved_and_a_skate_buys_another_turn(site):
    page = sit(site, HOLDS_CARDS, PHONE, players=("easy", None))
    button(page, "Move a fish").tap()
    button(page, "fish between the Kitchen and the Art room").tap()
    tap(page.locator(".attempt").first, force=True)
    expect(page.locator(".refusal")).to_contain_text("A fish must go to another door")
    tap(button(page, "Hang it between the Workshop and the Computer room"))
    expect(page.locator(".status")).to_contain_text("turned up two 2s")
    assert moves_sent(page)[1:] == ["fish 1 from 2-3 to 4-5"]
    pull_with_the_mouse(page, -25, 0)
    page.mouse.up()
    button(page, "Skate again").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Two 1s buy another turn")
    tap(button(page, "Turn up the Jump 1 and the Doors 1"))
    expect(page.locator(".status")).to_contain_text("skated into another turn")


def test_on_a_shared_screen_cards_are_on_the_page_only_while_pressed(site):
    page = sit(site, HOLDS_CARDS, PHONE)
    peek = button(page, "Hold to see and use Player 2")

    def gives_nothing_away():
        expect(page.locator(".ice-card")).to_have_count(0)
        return not re.search("6 points|Call the task|Move a fish|It was a", page.content())

    assert gives_nothing_away()
    peek.focus()
    page.keyboard.down("Space")
    expect(page.locator(".ice-card")).to_have_count(4)
    page.keyboard.up("Space")
    assert gives_nothing_away()

    page.keyboard.down("Space")
    expect(button(page, "Move a fish")).to_contain_text("3")
    page.keyboard.press("3")
    page.keyboard.up("Space")
    button(page, "Leave the fish").tap()
    drag_a_finger(page, middle_of(peek), lambda: middle_of(button(page, "Call the task: jump")))
    expect(page.locator(".status")).to_contain_text("called a task: jump")
    assert gives_nothing_away()


def test_nothing_is_drawn_while_nothing_moves(site):
    page = sit(site, f"{PLACED}; flick 0 5; landed 2 at 60 95", PHONE, script=COUNTING_FRAMES)
    assert page.evaluate(DRAWN_IN_TEN_FRAMES) == 0
    before = page.evaluate("drawn")
    button(page, "Watch the last shot again").tap()
    expect(page.locator(".school-view")).to_have_attribute("aria-busy", "true")
    at_rest(page)
    assert page.evaluate("drawn") > before
    assert page.evaluate(DRAWN_IN_TEN_FRAMES) == 0


def test_the_words_wait_for_the_film(site):
    page = sit(site, PLACED, script=WITHOUT_WEBGL + FREEZING)
    button(page, "Menu").click()
    page.get_by_label("normal").check()
    button(page, "Close").click()
    page.evaluate("frozen = performance.now()")
    pull_with_the_mouse(page, -60, 0)
    page.mouse.up()
    expect(page.locator(".school-view")).to_have_attribute("data-playback", re.compile("step"))
    expect(page.locator(".log")).not_to_contain_text("Player 2")
    page.evaluate("frozen = undefined")
    expect(page.locator(".log")).to_contain_text("Player 2 slid")


def test_the_lobby_leaves_three_js_to_the_warm_up_where_a_drill_is_passed(site):
    page = site.visit(screen=PHONE)
    fetched = "performance.getEntriesByType('resource').some(({name}) => name.includes('renderer'))"
    link = page.get_by_role("link", name="Warm-up")
    expect(link).to_be_visible()
    assert not page.evaluate(fetched)
    link.tap()
    button(page, "Show me").tap()
    expect(page.locator(".ice-readout")).to_contain_text("Power 32 · 90°")
    assert page.evaluate(fetched)
    button(page, "Flick:").press("Enter")
    button(page, "Next drill").tap()
    expect(page.locator(".ice-lesson")).to_contain_text("yours hooks right")
    expect(button(page, "★ Straight")).to_be_visible()


def test_a_board_file_is_played_on_and_a_bad_one_is_refused(site, tmp_path):
    school = (files("icetable.games.icecool.board") / "school.toml").read_text()
    page = site.visit()
    button(page, "Play ICECOOL2").click()
    page.get_by_label("Who starts").select_option("0")

    def start_on(text):
        (tmp_path / "mine.toml").write_text(text)
        page.get_by_label("Pick a file").set_input_files(tmp_path / "mine.toml")
        expect(page.get_by_role("dialog")).to_contain_text("mine.toml")
        button(page, "Start").click()

    start_on(school.replace("x = [350, 540]", "x = [300, 540]"))
    expect(page.get_by_role("alert")).to_contain_text("overlap")
    button(page, "Use school").click()
    start_on(school.replace('"Kitchen"', '"Galley"'))
    expect(button(page, "Start in the Galley")).to_be_visible()


def test_a_hint_is_aimed_and_a_pull_to_its_ring_is_that_flick(site):
    page = sit(site, PLACED, PHONE, players=("easy", None))
    button(page, "Hint").tap()
    expect(page.locator(".pull-goal circle")).to_be_attached()
    suggestion = page.locator(".unseen", has_text="Suggested").text_content()
    at_rest(page)
    x, y = middle_of(page.locator(".pull-goal circle"))
    drag_a_finger(page, middle_of(button(page, "Flick:")), lambda: (x + 6, y - 6))
    (flick,) = moves_sent(page)
    assert (
        f"at {floor(float(flick.split()[1]) + 0.5)}°, with power {flick.split()[2]}." in suggestion
    )
