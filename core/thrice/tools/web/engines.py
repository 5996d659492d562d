"""Each search engine's request, and the hits in its answer."""

import json
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode, urlsplit

from thrice.errors import InputError
from thrice.messages import msg
from thrice.settings import Settings
from thrice.tools.web.fetching import Fetcher, Page, parsed, port_of

_TRY_LATER = msg("Try later, or choose another search engine.")


class Hit(NamedTuple):
    title: str
    url: str
    snippet: str


def search(query: str, settings: Settings, duckduckgo: str, fetcher: Fetcher) -> list[Hit]:
    if settings.search_engine == "searxng":
        return _searxng(query, settings.searxng_url, fetcher)
    return _duckduckgo(query, duckduckgo, fetcher)


def _duckduckgo(query: str, endpoint: str, fetcher: Fetcher) -> list[Hit]:
    from lxml import html

    page = _answered(fetcher.get(f"{endpoint}?{urlencode({'q': query})}"), "DuckDuckGo")
    # The wrapper lets lxml take a page that is only a comment, or that declares its encoding.
    document, hits = html.fromstring(f"<div>{page.content.decode(errors='replace')}</div>"), []
    for result in document.find_class("result"):
        links, snippets = result.find_class("result__a"), result.find_class("result__snippet")
        if links and "result--ad" not in result.classes:
            link = links[0].get("href", "")
            target = parse_qs(urlsplit(link).query).get("uddg", [link])[0]  # past its redirect
            snippet = snippets[0].text_content() if snippets else ""
            hits.append(Hit(links[0].text_content(), target, snippet))
    # Its test for robots can come with status 200, so only its own mark means "no results".
    if not (hits or document.find_class("no-results") or document.find_class("result--no-result")):
        raise InputError(
            msg("DuckDuckGo sent no list of results. It may have taken Thrice for a robot."),
            _TRY_LATER,
        )
    return hits


def _searxng(query: str, server: str | None, fetcher: Fetcher) -> list[Hit]:
    if not server:
        raise InputError(msg("No SearXNG server is set."), msg("The user can set searxng_url."))
    url = parsed(f"{server.rstrip('/').removesuffix('/search')}/search")
    # The user named this server, so it may be on their own network.
    host = f"[{url.host}]" if ":" in url.host else url.raw_host.decode()
    fetcher = replace(fetcher, allowed=[*fetcher.allowed, f"{host}:{port_of(url)}"])
    page = fetcher.get(f"{url}?{urlencode({'q': query, 'format': 'json'})}")
    if page.status == 403:
        raise InputError(
            msg("SearXNG answered 403."), msg("Add json to search.formats in its settings.")
        )
    try:
        results = json.loads(_answered(page, "SearXNG").content).get("results", [])
        fields = ("title", "url", "content")
        return [Hit(*(str(result.get(name) or "") for name in fields)) for result in results]
    except (ValueError, AttributeError, TypeError) as error:
        raise InputError(msg("The search engine's answer is not a list of results.")) from error


def _answered(page: Page, engine: str) -> Page:
    """DuckDuckGo says 202 when it takes the caller for a robot."""
    if page.status != 200 or not page.content.strip():
        raise InputError(
            msg(
                "{engine} gave no results, but status {status}.", engine=engine, status=page.status
            ),
            _TRY_LATER,
        )
    return page
