"""Watching and touching a board."""

import time

from playwright.sync_api import expect

DOUBLE_TAP_SECONDS = 0.2
NOTING_MOVES = """
    const send = WebSocket.prototype.send;
    window.moves = [];
    WebSocket.prototype.send = function (text) {
        if (JSON.parse(text).move) moves.push(JSON.parse(text).move);
        send.call(this, text);
    };"""
WITHOUT_WEBGL = """
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind) {
        return kind === "2d" ? getContext.call(this, kind) : null;
    };"""
# As a browser treats a tab in the background: it draws no frames.
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  window.requestAnimationFrame = () => 0;
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
NOTING_SOUNDS = """
    const start = OscillatorNode.prototype.start;
    window.tones = 0;
    OscillatorNode.prototype.start = function (when) {
        tones++;
        start.call(this, when);
    };"""


def at_rest(page):
    expect(page.locator(".school-view")).to_have_attribute("aria-busy", "false")


def moves_sent(page):
    return page.evaluate("moves")


def drag_a_finger(page, start, find_end):
    session = page.context.new_cdp_session(page)

    def touch(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    touch("touchStart", start)
    touch("touchMove", find_end())
    touch("touchEnd")


def tap_twice(control, position=None):
    """With real touches, whose clicks each count as a first one, as they do on iOS."""
    session, (x, y) = control.page.context.new_cdp_session(control.page), middle_of(control)
    if position:
        box = control.bounding_box()
        x, y = box["x"] + position[0], box["y"] + position[1]
    control.page.evaluate("Object.defineProperty(UIEvent.prototype, 'detail', { value: 1 })")
    first = time.time()
    for seconds in (0, DOUBLE_TAP_SECONDS):
        for kind, touches in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": touches, "timestamp": first + seconds}
            session.send("Input.dispatchTouchEvent", event)
        control.page.wait_for_timeout(1000 * DOUBLE_TAP_SECONDS)


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
