"""What every request passes first: who may ask, how much they may send, and how often."""

import asyncio
from contextlib import ExitStack

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from icetable.core.errors import Error
from icetable.core.text_files import LARGEST_BYTES
from icetable.server import limits
from icetable.server.http.addresses import AddressBook
from icetable.server.refusals import Forbidden, NotFound
from icetable.server.storage.database import StoreError
from icetable.server.views.frames import as_sentence

RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'; "
        "object-src 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
OTHER_SITES = ("cross-site", "same-site")  # a link or an image there sends no Origin
LARGEST_BODIES = {
    "/api/reviews": LARGEST_BYTES,
    "/api/reviews/play-on": limits.LARGEST_PLAY_ON_BYTES,
    "/api/reviews/try": limits.LARGEST_PLAY_ON_BYTES,
}


class TooLarge(Error):
    def __init__(self, most: int) -> None:
        super().__init__(f"that is too large: the most is {most:,} bytes")


class TooSlow(Error):
    pass


STATUSES: dict[type[Error], int] = {
    Forbidden: 403,
    NotFound: 404,
    TooSlow: 408,
    TooLarge: 413,
    limits.LimitReached: 429,
    StoreError: 503,
}


def refusal(error: Error, is_for_the_page: bool = True) -> Response:
    # A lone surrogate is valid in JSON, and cannot be sent back as UTF-8.
    reason = as_sentence(error.message).encode(errors="replace").decode()
    status = STATUSES.get(type(error), 400)
    return (
        JSONResponse({"error": reason}, status)
        if is_for_the_page
        else PlainTextResponse(reason, status)
    )


class Guard:
    def __init__(self, app: ASGIApp, addresses: AddressBook, usage: limits.Usage) -> None:
        self._app, self._addresses, self._usage = app, addresses, usage

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(RESPONSE_HEADERS)
                if scope["path"].startswith("/api/"):  # each answer is for one player
                    MutableHeaders(scope=message)["Cache-Control"] = "no-store"
            elif scope["path"].startswith("/api/"):
                self._usage.charge(
                    scope["visitor"], limits.work_of_bytes(len(message.get("body", b"")))
                )
            await send(message)

        async def receive_once_more() -> Message:
            return {"type": "http.request", "body": body.pop()} if body else await receive()

        asked, answer = scope["path"], self._app
        scope["path"] = self._addresses.without_prefix(asked)
        with ExitStack() as held:
            try:
                body = [await self._admit(scope, receive, held)]
            except ClientDisconnect:
                return
            except Error as error:
                body, answer = [], refusal(error, scope["path"].startswith("/api/"))
                answer.headers["Connection"] = "close"  # the rest of the body is not to be read
                # A refusal too is paid for, or it could be asked for without end.
                wait = self._usage.charge(scope["visitor"], limits.REQUEST_WORK)
                await asyncio.sleep(min(wait, limits.LONGEST_WAIT_SECONDS))
            if not scope["path"]:  # the page's addresses are relative, and so need the slash
                answer = RedirectResponse(f"{asked}/")
            await answer(scope, receive_once_more, send_with_headers)

    async def _admit(self, scope: Scope, receive: Receive, held: ExitStack) -> bytes:
        """The body. It is counted before it is read, and until the request is answered."""
        headers, usage = Headers(scope=scope), self._usage
        peer, forwarded = (scope["client"] or [""])[0], ",".join(headers.getlist("x-forwarded-for"))
        scope["visitor"] = visitor = self._addresses.visitor(peer, forwarded)
        # The page's own files are no secret, and with them it can show what is wrong.
        origin = headers.get("origin", "") if scope["path"].startswith("/api/") else ""
        self._addresses.check_names(headers.get("host", ""), origin)
        if scope["path"].startswith("/api/") and headers.get("sec-fetch-site") in OTHER_SITES:
            raise Forbidden("this server answers only its own page")
        most = LARGEST_BODIES.get(scope["path"], limits.LARGEST_MESSAGE_BYTES)
        size = most if "transfer-encoding" in headers else int(headers.get("content-length", 0))
        if size > most:
            raise TooLarge(most)
        if usage.charge(visitor, work=0) > limits.LONGEST_WAIT_SECONDS:
            raise limits.LimitReached("too much is being asked at once: try again in a moment")
        with usage.upload_bytes.holding(visitor, size):
            if wait := usage.charge(visitor, limits.REQUEST_WORK + limits.work_of_bytes(size)):
                await asyncio.sleep(wait)
            body = await read_body(Request(scope, receive), most) if size else b""
        held.enter_context(usage.upload_bytes.holding(visitor, len(body)))
        return body


async def read_body(request: Request, most: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(limits.UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise TooLarge(most)
    except TimeoutError:
        raise TooSlow(f"the upload took more than {limits.UPLOAD_SECONDS} seconds") from None
    return bytes(body)
