"""The tools that reach the web."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from thrice.documents import DocumentReader, decode_text
from thrice.errors import InputError
from thrice.messages import msg
from thrice.settings import Settings
from thrice.stopping import StopSignal
from thrice.tools.base import Tool, ToolContext
from thrice.tools.network_log import NetworkLog
from thrice.tools.schemas import shorten
from thrice.tools.waiting import EventLoop
from thrice.tools.web.addresses import Resolver, system_resolver

if TYPE_CHECKING:
    from thrice.tools.web.fetching import Fetcher, Page

WEB = "web"
_MOST_HITS = 5
_MOST_CHARACTERS = 40_000


class Web:
    def __init__(self, settings: Callable[[], Settings], log: NetworkLog, loop: EventLoop) -> None:
        self.resolve: Resolver = system_resolver
        self.duckduckgo = "https://html.duckduckgo.com/html/"
        self._settings, self._log, self._loop = settings, log, loop

    @cached_property
    def tools(self) -> list[Tool]:
        tools = [Tool(self.search_web), Tool(self.read_page)]
        for each in tools:
            each.source = WEB
        return tools

    def search_web(self, query: str, context: ToolContext) -> str:
        """Search the web (the internet) for news and facts that are online."""
        from thrice.tools.web.engines import search

        if not query.strip():
            raise InputError(msg("The query is empty."))
        fetcher = self._fetcher("search_web", context)
        hits = search(query.strip(), self._settings(), self.duckduckgo, fetcher)[:_MOST_HITS]
        shown = [f"{shorten(h.title, 30)}\n{h.url[:300]}\n{shorten(h.snippet, 80)}" for h in hits]
        return "\n\n".join(shown) or "Nothing was found."

    def read_page(self, url: str, context: ToolContext) -> str:
        """Read the web page at a URL."""
        url = url.strip()
        page = self._fetcher("read_page", context).get(url if "://" in url else f"https://{url}")
        if page.status >= 300:
            raise InputError(
                msg("{url} answered with status {status}.", url=page.url, status=page.status)
            )
        text = _text_of(page, context.stop).strip() or "It holds no text."
        is_cut = page.is_cut or len(text) > _MOST_CHARACTERS
        ending = "\n[… the rest of the page is left out …]" if is_cut else ""
        return f"From {page.url}:\n{text[:_MOST_CHARACTERS]}{ending}"

    def _fetcher(self, tool: str, context: ToolContext) -> "Fetcher":
        from thrice.tools.web.fetching import Fetcher

        settings = self._settings()
        if not settings.web:  # it may have been turned off since the run began
            raise InputError(
                msg("The web is turned off."), msg("The user can turn on the setting web.")
            )
        allowed = settings.allowed_private_hosts
        return Fetcher(tool, context, self._log, self._loop, self.resolve, allowed)


def _text_of(page: "Page", stop: StopSignal) -> str:
    if page.kind == "application/pdf":
        if page.is_cut:
            raise InputError(
                msg("The PDF is too large to fetch."), msg("Download it into the folder.")
            )
        with tempfile.TemporaryDirectory() as folder, DocumentReader() as reader:
            (file := Path(folder) / "page.pdf").write_bytes(page.content)
            return reader.read(file, stop).text
    if page.kind and not (page.kind.startswith("text/") or page.kind.endswith(("json", "xml"))):
        raise InputError(msg("{url} is {kind}, which is not text.", url=page.url, kind=page.kind))
    text = _decoded(page)
    if "html" not in page.kind:
        return text
    import trafilatura

    return trafilatura.extract(text, include_comments=False) or trafilatura.html2txt(text)


def _decoded(page: "Page") -> str:
    with suppress(LookupError):
        if page.charset:
            return page.content.decode(page.charset, errors="replace")
    with suppress(InputError):
        if not page.is_cut:
            return decode_text(page.content, "The page").text
    return page.content.decode(errors="replace")
