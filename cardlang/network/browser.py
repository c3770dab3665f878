"""Serves the web page, and its static files, with which a guest plays in a browser."""

from __future__ import annotations

import html
import importlib.util
from functools import cache
from http import HTTPStatus
from pathlib import Path
from string import Template

from websockets.datastructures import Headers
from websockets.http11 import Response

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _

_PAGE = Path(__file__).with_name("page")
_OWN_FILES = {"page.js": "text/javascript", "page.css": "text/css"}
_TEXTUAL_FILES = {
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
    for directory, files in ((_PAGE, _OWN_FILES), (folder, _TEXTUAL_FILES)):
        if name in files:
            return _response((directory / name).read_bytes(), files[name])
    return _response(b"Not found\n", "text/plain", HTTPStatus.NOT_FOUND)


def _page(folder: str) -> str:
    """The page refers to its files by relative paths, since a tunnel may have put the table under a path."""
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


def _response(body: bytes, content_type: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
    headers = Headers(_HEADERS | {"Content-Type": content_type, "Content-Length": str(len(body))})
    return Response(status, status.phrase, headers, body)
