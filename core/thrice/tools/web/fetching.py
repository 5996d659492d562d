"""One GET, with each redirect checked and logged, within limits on size and time."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field

import httpx

from thrice.errors import InputError, Stopped
from thrice.messages import msg
from thrice.tools.base import ToolContext
from thrice.tools.network_log import NetworkLog
from thrice.tools.waiting import EventLoop
from thrice.tools.web.addresses import AddressRefused, Resolver, checked_addresses

MOST_BYTES = 2_000_000
_MOST_REDIRECTS = 5
_PORTS = {"http": 80, "https": 443}
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; Thrice)", "Accept-Encoding": "gzip"}
# The tool's own time limit bounds the whole.
_TIMEOUT = httpx.Timeout(None, connect=10)


@dataclass(frozen=True)
class Page:
    url: str
    status: int
    headers: httpx.Headers
    content: bytes
    charset: str | None = None
    is_cut: bool = False

    @property
    def kind(self) -> str:
        return str(self.headers.get("content-type", "")).partition(";")[0].strip().lower()


@dataclass(frozen=True)
class Fetcher:
    tool: str
    context: ToolContext
    log: NetworkLog
    loop: EventLoop
    resolve: Resolver
    allowed: Sequence[str] = field(default=())

    def get(self, address: str) -> Page:
        url = parsed(address)
        for _ in range(_MOST_REDIRECTS + 1):
            page = self._logged(url)
            if page.status not in (301, 302, 303, 307, 308) or "location" not in page.headers:
                return page
            url = parsed(page.headers["location"], url)
        raise InputError(
            msg(
                "{address} redirects more than {limit} times.",
                address=address,
                limit=_MOST_REDIRECTS,
            )
        )

    def _logged(self, url: httpx.URL) -> Page:
        self.context.stop.raise_if_set()
        shown = str(url.copy_with(userinfo=b""))
        number = self.log.begin(self.context.run_id, self.tool, "GET", shown)
        try:
            address, page = self._from_any_address(url)
        except (InputError, Stopped) as error:
            verdict = "refused" if isinstance(error, AddressRefused) else "failed"
            self.log.end(number, f"{verdict}: {error.cause}")
            raise
        self.log.end(number, str(page.status), address, len(page.content))
        return page

    def _from_any_address(self, url: httpx.URL) -> tuple[str, Page]:
        if url.scheme not in _PORTS or not url.host or url.userinfo or port_of(url) > 65535:
            raise AddressRefused(
                msg("Only an http or https address without a password can be read.")
            )
        host, failure = url.raw_host.decode(), ""
        for address in checked_addresses(host, port_of(url), self.allowed, self.resolve):
            try:
                return address, self.loop.run(_fetch(url, address), self.context.stop)
            except (httpx.HTTPError, httpx.InvalidURL, zlib.error) as error:
                failure = str(error) or type(error).__name__
                if not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
                    break
        raise InputError(
            msg("{host} could not be read: {failure}.", host=host, failure=failure.rstrip("."))
        )


def parsed(address: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        return base.join(address) if base else httpx.URL(address)
    except (httpx.InvalidURL, ValueError) as error:
        raise InputError(msg("{address} is not a web address.", address=address[:200])) from error


def port_of(url: httpx.URL) -> int:
    return url.port or _PORTS.get(url.scheme, 0)


async def _fetch(url: httpx.URL, address: str) -> Page:
    """The name goes only into the Host header and the check of the certificate, so that it
    cannot be looked up a second time. A proxy would do that, so none is used."""
    async with (
        httpx.AsyncClient(trust_env=False, timeout=_TIMEOUT) as client,
        client.stream(
            "GET",
            url.copy_with(host=address),
            headers={**_HEADERS, "Host": url.netloc.decode()},
            extensions={"sni_hostname": url.raw_host.decode()},
        ) as response,
    ):
        content = bytearray()
        async for chunk in response.aiter_raw():
            content += chunk
            if len(content) > MOST_BYTES:
                break
    is_cut = len(content) > MOST_BYTES
    if content and response.headers.get("content-encoding", "").lower() == "gzip":
        content[:] = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(content, MOST_BYTES + 1)
    return Page(
        str(url),
        response.status_code,
        response.headers,
        bytes(content[:MOST_BYTES]),
        response.charset_encoding,
        is_cut or len(content) > MOST_BYTES,
    )
