"""Keep other sites away from a local server, and the page away from other hosts."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from icetable.core.text.files import LARGEST_BYTES
from icetable.server.http.addresses import AddressBook
from icetable.server.limits import LARGEST_MESSAGE_BYTES

RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'; "
        "object-src 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
STRANGER = (
    "This table answers only its own page, at its own address. "
    "Behind a tunnel or a proxy, start it with --public-url."
)
RECORD_ROUTES = "/api/reviews"


class Guard:
    def __init__(self, app: ASGIApp, addresses: AddressBook) -> None:
        self._app, self._addresses = app, addresses

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(RESPONSE_HEADERS)
            await send(message)

        await (self._refusal(scope) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> ASGIApp | None:
        headers = Headers(scope=scope)
        if not self._addresses.is_ours(headers.get("host", ""), headers.get("origin")):
            is_socket = scope["type"] == "websocket"
            return WebSocketClose() if is_socket else PlainTextResponse(STRANGER, 403)
        if scope["type"] == "websocket":
            return None
        if "transfer-encoding" in headers:
            return JSONResponse({"error": "a request must state its length"}, 411)
        most = LARGEST_BYTES if scope["path"].startswith(RECORD_ROUTES) else LARGEST_MESSAGE_BYTES
        if int(headers.get("content-length", 0)) > most:
            return JSONResponse({"error": f"that is too large: the most is {most:,} bytes"}, 413)
        return None
