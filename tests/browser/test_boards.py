"""What holds for every board: it fits a finger and a phone, and needs neither mouse nor sight."""

from functools import cache
from random import Random

import pytest
from playwright.sync_api import expect

import icetable
from tests.support.browser.axe import serious_faults
from tests.support.browser.boards import (
    NOTING_MOVES,
    WITHOUT_WEBGL,
    at_rest,
    moves_sent,
)
from tests.support.browser.clicking import button, tap
from tests.support.browser.harness import PHONE
from tests.support.games.blackice import game as blackice
from tests.support.games.icecool import HOLDS_CARDS
from tests.support.games.icepack import ROW_OF_FIVES, arrived
from tests.support.games.icepack import game as icepack
from tests.support.games.snowman import TILES
from tests.support.rooms import setup_for

FINGER_PX = 44
SCREENS = [(360, 640), (640, 360)]
MISFITS = """least => [...document.querySelectorAll(".stage button:enabled")].flatMap((button) => {
    const { left, top, right, bottom, width, height } = button.getBoundingClientRect();
    const shows = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    const fits = shows && Math.min(width, height) > least - 0.05;
    return fits ? [] : `${button.ariaLabel ?? button.textContent}: ${width} × ${height}`;
})"""
SCROLLS = "document.body.scrollWidth > innerWidth || document.body.scrollHeight > innerHeight"
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
# The page is handed this hint with every update, and its moves stop short of the server.
HINTING = """
    const parse = JSON.parse;
    JSON.parse = (text) => {
        const message = parse(text);
        if (message?.type === "update")
            message.hint = { move: "%s", words: [], reason: [], odds: [] };
        return message;
    };
    const deliver = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        if (!parse(text).move) deliver.call(this, text);
    };"""


def played_until(is_wanted, game, **options):
    random = Random(1)
    match = icetable.Match(game, seed=1, **options)
    while not is_wanted(moves := match.state.legal_moves()):
        match.play(random.choice([move for move in moves if move != "guess"]))
    return match.state.history


def may_steal_from_two(moves):
    pieces = [tuple(move.split()[1:3]) for move in moves if move.startswith("steal")]
    return len(set(pieces)) < len(pieces)


@cache
def tables():
    """Each is a game, its number of players, its steps and its options."""
    most_locks = {"locks": "6", "colors": "8"}
    goals = {"goals": "12-6-4,12-6-4"}
    stealing = played_until(may_steal_from_two, "icedice", players=4)
    setting = played_until(lambda moves: "set 2 pink with wild" in moves, "blackice", **most_locks)
    walking = played_until(bool, "snowman", players=4)
    changing = played_until(lambda moves: " as " in moves[-1], "icepack", players=2, **goals)
    taking = ("icedice", 2, ["rolled red small/large"], {})
    peeking = ("blackice", 2, blackice("rolled peek swap set").history, {})
    starting = ("snowman", 2, TILES.split("; "), {})
    return {
        "fullicedice": ("icedice", 4, stealing, {}),
        "fullblackice": ("blackice", 2, setting, most_locks),
        "fullsnowman": ("snowman", 4, walking, {}),
        "fullicepack": ("icepack", 2, changing, goals),
        "fullicecool": ("icecool", 2, [step.strip() for step in HOLDS_CARDS.split(";")], {}),
        "keysicedice": taking,
        "keysblackice": peeking,
        "keyssnowman": starting,
        "keysicepack": ("icepack", 1, icepack(steps="rolled 1 2 6").history, {}),
        "icedice": taking,
        "blackice": peeking,
        "snowman": starting,
        "icepack": ("icepack", 1, arrived(ROW_OF_FIVES).history, {}),
    }


@pytest.fixture
def sit(site):
    def sit(table, script=""):
        """People sit in every seat, but one that would hide cards."""
        game, players, steps, options = tables()[table]
        seats = ["easy", None] if game == "icecool" else [None] * players
        setup = setup_for(game, *seats, options=options)
        page = site.sit_at(setup, steps, PHONE, WITHOUT_WEBGL + script)
        expect(page.locator(".status.mine")).to_be_visible()
        if table.endswith("icecool"):
            at_rest(page)
        return page

    return sit


def assert_fits_a_phone(page):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(TWO_FRAMES)
        assert page.locator(".stage button:enabled").count() > 2
        assert page.evaluate(MISFITS, FINGER_PX) == []
        assert not page.evaluate(SCROLLS)


@pytest.mark.parametrize(
    ("game", "taps"),
    [
        ("icedice", ["[aria-expanded]"]),
        ("blackice", ["[aria-label^='Wild die']", ".chips :text('Set')", "[aria-label='Key 2']"]),
        ("snowman", [".pick"]),
        ("icepack", [":text('Change a die')"]),
        ("icecool", [":text('Move fish')"]),
    ],
)
def test_the_fullest_board_fits_a_finger_both_ways_up_and_passes_axe(sit, game, taps):
    page = sit(f"full{game}")
    for selector in taps:
        expect(page.locator(selector).first).to_be_visible()
        assert_fits_a_phone(page)
        tap(page.locator(selector).first)
    assert_fits_a_phone(page)
    assert serious_faults(page) == []


@pytest.mark.parametrize(
    ("game", "controls", "told"),
    [
        ("icedice", ["Take the small red", "Roll again"], "took the small red"),
        ("blackice", ["Swap die", "Lock 1", "Lock 2", "Peek die"], "swapped"),
        ("snowman", ["snowman on a1", "Move to"], "Player 1"),
        ("icepack", ["Die 1", "Column 1"], "dropped a 1 in column 1"),
    ],
)
def test_the_focus_leads_a_keyboard_through_a_move(sit, game, controls, told):
    page = sit(f"keys{game}")
    button(page, controls[0]).focus()
    for name in controls:
        expect(button(page, name).first).to_be_focused()
        page.keyboard.press("Enter")
    expect(page.locator(".log")).to_contain_text(told)
    expect(page.locator(".stage-frame:focus-within")).to_have_count(1)


@pytest.mark.parametrize(
    ("game", "tries"),
    [
        (
            "icedice",
            {".attempt >> nth=1": "dice show red small/", ":text('Stop')": "must be taken"},
        ),
        ("blackice", {".danger": "cap on every key"}),
        ("snowman", {".pick": "Pick a snowman", ".attempt": "does not lead to"}),
        ("icepack", {".sheet button >> nth=5": "does not show two rows of a kind"}),
    ],
)
def test_trying_what_is_not_on_offer_names_the_rule(sit, game, tries):
    page = sit(game)
    for selector, rule in tries.items():
        tap(page.locator(f".stage {selector}").first, force=True)
        expect(page.locator(".status")).to_contain_text(rule)


@pytest.mark.parametrize(
    ("game", "move", "taps"),
    [
        ("icedice", "steal green large from 3", 2),
        ("blackice", "set 2 pink with wild", 4),
        ("snowman", "move d3/3 d4", 2),
        ("icepack", "drop 6 in 3 as 5", 4),
        ("icecool", "fish 1 from 2-3 to 4-5", 3),
    ],
)
def test_following_the_pointer_plays_the_advised_move(sit, game, move, taps):
    page = sit(f"full{game}", HINTING % move + NOTING_MOVES)
    pointed = page.get_by_role("button").and_(page.locator("[data-advised=now]"))
    for _ in range(taps):
        expect(pointed).to_have_accessible_description("Suggested")
        tap(pointed)
    assert moves_sent(page) == [move]


def test_with_reduced_motion_nothing_glides(sit):
    page = sit("fullicedice")
    expect(page.locator(".piece").first).to_have_css("transition-duration", "0.55s")
    page.emulate_media(reduced_motion="reduce")
    expect(page.locator(".piece").first).to_have_css("transition-duration", "0s")
