"""What a request must get past before any route sees it."""

import secrets

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from thrice.service.refusals import Refusal, response_to

MOST_BYTES = 1_000_000


class Gate:
    """A web page can send requests to loopback, and can point a name of its own at it. The first
    shows in Origin, and the second in Host."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app = app
        self._token = token.encode()
        self._hosts = {f"{name}:{port}" for name in ("127.0.0.1", "localhost")}
        self._origins = {f"http://{host}" for host in self._hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        try:
            self._admit(Headers(scope=scope))
            unread = await _whole_body(receive)
        except Refusal as refusal:
            response = response_to(refusal)
            response.headers["Connection"] = "close"  # the rest of the body is never read
            await response(scope, receive, send)
            return

        async def replay() -> Message:
            return unread.pop(0) if unread else await receive()

        await self._app(scope, replay, send)

    def _admit(self, headers: Headers) -> None:
        if headers.get("host", "").lower() not in self._hosts:
            raise Refusal(403, "The Host header is not this service.", "Address it as 127.0.0.1.")
        if not self._origins.issuperset(headers.getlist("origin")):
            raise Refusal(403, "Requests from web pages are refused.", "Call it from a program.")
        scheme, _, given = headers.get("authorization", "").partition(" ")
        matches = secrets.compare_digest(given.strip().encode("latin-1"), self._token)
        if scheme.lower() != "bearer" or not matches:
            remedy = "Send the header `Authorization: Bearer TOKEN`."
            raise Refusal(401, "The token is missing or wrong.", remedy)
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > MOST_BYTES:
            raise _too_large()


async def _whole_body(receive: Receive) -> list[Message]:
    """Counted as it arrives, as a chunked request states no length."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > MOST_BYTES:
            raise _too_large()
        if not message.get("more_body"):
            return [{"type": "http.request", "body": bytes(body)}]
    return [message]  # the client left


def _too_large() -> Refusal:
    return Refusal(
        413,
        f"The request is larger than {MOST_BYTES:,} bytes.",
        "Put long text into a file of the folder, and name that file.",
    )
