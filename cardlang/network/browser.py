"""Play in a browser. Each tab gets a process of its own, which joins the table as any guest does."""

from __future__ import annotations

import asyncio
import html
import importlib.util
import json
import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from pathlib import Path
from string import Template
from urllib.parse import parse_qs, urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Response

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.network import protocol
from cardlang.network.guest_connection import in_good_time

_PAGE = Path(__file__).with_name("page")
_OWN_FILES = {"page.js": "text/javascript", "page.css": "text/css"}
_BORROWED_FILES = {
    "js/textual.js": "text/javascript",
    "css/xterm.css": "text/css",
    "fonts/RobotoMono-VariableFont_wght.ttf": "font/ttf",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "font-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
    "Connection": "close",
}
_COLUMNS, _ROWS = range(20, 401), range(8, 151)


@cache
def _static_folder() -> Path | None:
    found = importlib.util.find_spec("textual_serve")
    return Path(found.origin).with_name("static") if found and found.origin else None


def is_installed() -> bool:
    return _static_folder() is not None


def file(token: str, name: str, *, is_folder: bool) -> Response:
    folder = _static_folder()
    if folder is None:
        words = _("This host cannot serve browsers. Join from a terminal, with cardlang join and this link.")
        return _response(words.encode(), "text/plain; charset=utf-8", HTTPStatus.NOT_IMPLEMENTED)
    if not name:
        return _response(_page("." if is_folder else token).encode(), "text/html; charset=utf-8")
    for place, files in ((_PAGE, _OWN_FILES), (folder, _BORROWED_FILES)):
        if name in files:
            return _response((place / name).read_bytes(), files[name])
    return _response(b"Not found\n", "text/plain", HTTPStatus.NOT_FOUND)


def _page(folder: str) -> str:
    """It names its files from where it is, since a tunnel may have put the table under a path."""
    texts = {
        "language": messages.current(),
        "folder": folder,
        "joining": _("Joining the table…"),
        "lost": _("The connection is lost. Trying again…"),
        "left": _("You have left the table."),
        "closed": _("The host has closed the table."),
        "replaced": _("This seat has been opened somewhere else."),
        "full": _("The table has no room for another onlooker."),
        "again": _("Join again"),
    }
    template = Template((_PAGE / "page.html").read_text(encoding="utf-8"))
    return template.substitute({name: html.escape(text) for name, text in texts.items()})


def _response(body: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
    headers = Headers(_HEADERS | {"Content-Type": kind, "Content-Length": str(len(body))})
    return Response(status, status.phrase, headers, body)


class Tabs:
    def __init__(self, inner_origin: str) -> None:
        self._inner_origin = inner_origin
        self._open: dict[ServerConnection, int | None] = {}  # with their seats
        self._running: set[asyncio.Task[object]] = set()
        self._starts: dict[int | None, protocol.Allowance] = defaultdict(lambda: protocol.Allowance(*protocol.TABS))

    def __len__(self) -> int:
        return len(self._open)

    async def attend(self, tab: ServerConnection, token: str, seat: int | None) -> None:
        from cardlang.network.tab_process import TabProcess

        others = [other for other, its_seat in self._open.items() if its_seat == seat]
        if seat is None and len(others) >= protocol.MOST_WATCHING_TABS:
            await tab.close(protocol.CloseCode.FULL)
            return
        if not self._starts[seat].take():
            await tab.close(1013)  # try again later
            return
        task = asyncio.current_task()
        assert tab.request and task
        asked = parse_qs(urlsplit(tab.request.path).query)
        size = {name: int(values[0]) for name, values in asked.items() if re.fullmatch("[0-9]{1,9}", values[0])}
        process = TabProcess(tab, f"{self._inner_origin}/{token}")
        self._open[tab] = seat
        self._running.add(task)
        try:
            if seat is not None:
                await _close(others, protocol.CloseCode.REPLACED)
            await process.start(*_fitted(size))
            async for text in tab:
                match _envelope(text):
                    case ["stdin", str(keys)]:
                        await process.send_bytes(keys.encode(errors="replace"))
                    case ["resize", dict(size)]:
                        await process.set_terminal_size(*_fitted(size))
        finally:
            del self._open[tab]
            await process.end()
            self._running.discard(task)

    async def close(self) -> None:
        """The tabs go before their processes, so that each keeps its last picture."""
        await _close(list(self._open), protocol.CloseCode.CLOSED)
        await asyncio.gather(*self._running, return_exceptions=True)


async def _close(tabs: list[ServerConnection], reason: protocol.CloseCode) -> None:
    await asyncio.gather(*(in_good_time(tab, tab.close(reason)) for tab in tabs))


def _envelope(text: str | bytes) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    raise protocol.Malformed


def _fitted(size: dict[str, int]) -> tuple[int, int]:
    width, height = protocol.field(size, "width", int, None) or 80, protocol.field(size, "height", int, None) or 24
    return max(_COLUMNS.start, min(width, _COLUMNS[-1])), max(_ROWS.start, min(height, _ROWS[-1]))
