"""How soon the page answers, in Chromium at a phone's size: `page [taps|reviews]`.

A tap's time runs from the finger's lifting to the frame that shows its effect, which for a move
includes the server. The CPU is slowed four times. The baseline is a page of one button.

A review's time runs from the tap on Review, three seconds after the end, to its first judgements.
"""

import shutil
import sys
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from benchmarks.server.clients import Server, Table, new_table, running, setup_of
from benchmarks.strength.calibration import FIRST_SEED, played
from icetable.core.options import written
from icetable.core.registry import game_names
from icetable.core.views import Json

TAPS = 30  # that are tried. None is made while a bot moves
SLOWDOWN = 4
BETWEEN_TAPS_MS = 600  # for the last move's animation to end
READING_MS = 3_000
OFFERED = ":enabled:not([aria-disabled=true]):not([aria-pressed=true])"
CONTROLS = {
    "icecool": f".ice-presets button{OFFERED}, .ice-area, .ice-actions .primary",
    "snowman": f".pick{OFFERED}, .stage [data-next=true]",
    "blackice": f".dice button{OFFERED}, .stage [data-next=true]{OFFERED}",
}
MIDDLES = """controls => controls.map((control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
})"""
BARE_PAGE = "data:text/html,<button style='padding:99px' onclick='this.textContent++'>0</button>"
TIMING = """
    window.delays = [];
    let lifted = null;
    addEventListener("pointerup", ({ timeStamp }) => { lifted = timeStamp; }, true);
    new MutationObserver(() => {
        if (lifted === null) return;
        const since = lifted;
        lifted = null;
        requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - since)));
    }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
"""


def page_at(browser: Browser, server: Server, table: Table | None = None) -> Page:
    page = browser.new_page(viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True)
    address = f"http://127.0.0.1:{server.port}/"
    if table:
        name, token = server.cookie_name, table.tokens[0]
        page.context.add_cookies([{"name": name, "value": token, "url": address}])
    page.add_init_script(TIMING)
    page.goto(address + (f"#table/{table.id}" if table else ""))
    return page


def delays_ms(page: Page, controls: Locator) -> list[float]:
    random, throttling = Random(1), {"rate": SLOWDOWN}
    controls.first.wait_for()
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", throttling)
    for _ in range(TAPS):
        page.wait_for_timeout(BETWEEN_TAPS_MS)
        # By the screen and not by the element, since Playwright's own checks are slow too.
        if middles := controls.evaluate_all(MIDDLES):
            page.touchscreen.tap(*random.choice(middles))
    page.wait_for_timeout(BETWEEN_TAPS_MS)
    delays = list(page.evaluate("delays"))
    page.close()
    return delays


def measure_taps(browser: Browser, server: Server) -> None:
    def report(name: str, delays: list[float]) -> None:
        slow = quantiles(delays, n=10, method="inclusive")[-1]
        print(f"| {name} | {median(delays):.0f} | {slow:.0f} |", flush=True)

    print("| Tap in | Median, ms | 90th percentile, ms |")
    page = page_at(browser, server)
    page.goto(BARE_PAGE)
    report("a bare page", delays_ms(page, page.locator("button")))
    for game in game_names():
        page = page_at(
            browser, server, new_table(server, setup_of(game, "easy") | {"pace": "fast"})
        )
        offered = CONTROLS.get(game, f".stage [data-next=true]{OFFERED}")
        report(game, delays_ms(page, page.locator(offered)))


def measure_reviews(browser: Browser, server: Server) -> None:
    print("| Review of | Steps | First judgements, s |")
    for game in game_names():
        end = played(game, {"players": "2"}, FIRST_SEED, "easy")
        decided = next(
            n
            for n in reversed(range(end.steps))
            if len(end.rewound(n).legal) != 1 and end.rewound(n).to_move == 0
        )
        before = end.rewound(decided)
        options = written(end.game.options, end.options)
        form: dict[str, Json] = {"game": game, "options": options, "pace": "fast"}
        form |= {"steps": before.history, "names": ["A", "B"], "name": "A", "is_own_seat": True}
        table = new_table(server, form | {"seat": 0}, "/api/reviews/play-on")
        page = page_at(browser, server, table)
        for name in ("Menu", "Resign", "Resign"):
            page.get_by_role("button", name=name).click()
        page.wait_for_timeout(READING_MS)
        began = time.perf_counter()
        page.get_by_role("link", name="Review the game").click()
        page.wait_for_function("() => document.querySelector('.graph svg')")
        print(f"| {game} | {end.steps} | {time.perf_counter() - began:.1f} |", flush=True)
        page.close()


def main(parts: list[str]) -> None:
    with TemporaryDirectory() as folder, running(Path(folder)) as server, sync_playwright() as tool:
        server.wait_until_idle()
        browser = tool.chromium.launch(executable_path=shutil.which("chromium"))
        for name, measure in {"taps": measure_taps, "reviews": measure_reviews}.items():
            if name in parts or not parts:
                measure(browser, server)


if __name__ == "__main__":
    main(sys.argv[1:])
