"""Keep other sites away from a local server, and the page away from other hosts."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

OUR_NAMES = {"127.0.0.1", "localhost", "::1"}
RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(RESPONSE_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "websocket" and not is_ours(Headers(scope=scope)):
            app = WebSocketClose()
        elif scope["type"] == "http" and not is_ours(Headers(scope=scope)):
            app = PlainTextResponse("This table answers only its own page, on 127.0.0.1.", 403)
        await app(scope, receive, send_with_headers)


def is_ours(headers: Headers) -> bool:
    host, origin = headers.get("host", ""), headers.get("origin")
    try:
        return urlsplit(f"//{host}").hostname in OUR_NAMES and origin in (None, f"http://{host}")
    except ValueError:
        return False
