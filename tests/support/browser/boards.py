"""Watching and touching a board."""

from playwright.sync_api import expect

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


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
