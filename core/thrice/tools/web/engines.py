"""Each search engine's request, and the hits in its answer."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode, urlsplit

from thrice.errors import InputError
from thrice.settings import Settings
from thrice.tools.web.fetching import Fetcher, Page, parsed, port_of


class Hit(NamedTuple):
    title: str
    url: str
    snippet: str


def search(
    query: str, settings: Settings, endpoints: Mapping[str, str], fetcher: Fetcher
) -> list[Hit]:
    if settings.search_engine == "searxng":
        return _searxng(query, settings.searxng_url, fetcher)
    engine = _google if settings.search_engine == "google" else _duckduckgo
    return engine(query, endpoints[settings.search_engine], fetcher)


def _duckduckgo(query: str, endpoint: str, fetcher: Fetcher) -> list[Hit]:
    from lxml import html  # type: ignore[import-untyped]

    page = _answered(fetcher.get(f"{endpoint}?{urlencode({'q': query})}"), "DuckDuckGo")
    hits = []
    for result in html.fromstring(page.content.decode(errors="replace")).find_class("result"):
        links, snippets = result.find_class("result__a"), result.find_class("result__snippet")
        if links and "result--ad" not in result.classes:
            link = links[0].get("href", "")
            target = parse_qs(urlsplit(link).query).get("uddg", [link])[0]  # past its redirect
            snippet = snippets[0].text_content() if snippets else ""
            hits.append(Hit(links[0].text_content(), target, snippet))
    return hits


def _searxng(query: str, server: str | None, fetcher: Fetcher) -> list[Hit]:
    if not server:
        raise InputError("No SearXNG server is set.", "The user can set searxng_url.")
    url = parsed(f"{server.rstrip('/').removesuffix('/search')}/search")
    # The user named this server, so it may be on their own network.
    host = f"[{url.host}]" if ":" in url.host else url.raw_host.decode()
    fetcher = replace(fetcher, allowed=[*fetcher.allowed, f"{host}:{port_of(url)}"])
    page = fetcher.get(f"{url}?{urlencode({'q': query, 'format': 'json'})}")
    if page.status == 403:
        raise InputError("SearXNG answered 403.", "Add json to search.formats in its settings.")
    return _hits(_answered(page, "SearXNG"), "results", "title", "url", "content")


def _google(query: str, endpoint: str, fetcher: Fetcher) -> list[Hit]:
    key = fetcher.context.key
    asked = urlencode({"q": query, "cx": key("GOOGLE_CSE_ID")})
    page = fetcher.get(f"{endpoint}?{asked}", {"X-Goog-Api-Key": key("GOOGLE_API_KEY")})
    return _hits(_answered(page, "Google"), "items", "title", "link", "snippet")


def _answered(page: Page, engine: str) -> Page:
    """DuckDuckGo says 202 when it takes the caller for a robot."""
    if page.status != 200 or not page.content.strip():
        raise InputError(
            f"{engine} gave no results, but status {page.status}.",
            "Try later, check the key if it needs one, or choose another search engine.",
        )
    return page


def _hits(page: Page, listed: str, *fields: str) -> list[Hit]:
    try:
        items = json.loads(page.content).get(listed, [])
        return [Hit(*(str(item.get(name) or "") for name in fields)) for item in items]
    except (ValueError, AttributeError, TypeError) as error:
        raise InputError("The search engine's answer is not a list of results.") from error
