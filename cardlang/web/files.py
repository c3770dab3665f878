"""The page and its files, as a browser asks for them."""

from __future__ import annotations

import base64
import gzip
import hashlib
import html
import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Template
from typing import NamedTuple

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _, translated

FOLDER = Path(__file__).with_name("page")
_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}
_HTML = "text/html; charset=utf-8"
_MARKED_TEXT = re.compile(r'\b_\(\s*("(?:[^"\\]|\\.)*")')
# A wrong link can load no file, so its page holds its own style, which the policy allows by its hash.
_OWN_STYLE = "main { max-width: 30em; margin: 15vh auto; padding: 0 1.2em; font: 1.1rem/1.5 system-ui, sans-serif }"


def policy_hash(text: str) -> str:
    """How a content security policy allows one inline script or style."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def inline_json(value: object) -> str:
    """JSON that cannot close the script element that holds it."""
    return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")


HEADERS = {
    "Content-Security-Policy": f"default-src 'none'; script-src 'self'; style-src 'self' {policy_hash(_OWN_STYLE)}; "
    "connect-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}


class File(NamedTuple):
    content: bytes
    type: str
    compressed: bytes | None = None  # by gzip


def language_for(accepted: str) -> str:
    """The first language in an `Accept-Language` header that cardlang has, or else the current one."""
    for tag in (item.partition(";")[0].strip() for item in accepted.split(",")):
        language = messages.of_locale({"LANG": tag})
        if tag and (language != messages.ENGLISH or tag.partition("-")[0].lower() == messages.ENGLISH):
            return language
    return messages.current()


def marked_texts(path: Path) -> Iterator[str]:
    """The texts that a script gives to `_`."""
    return map(json.loads, _MARKED_TEXT.findall(path.read_text(encoding="utf-8")))


@cache
def static_files() -> dict[str, File]:
    """`types.js` holds only comments, and no module imports it."""
    paths = [path for path in sorted(FOLDER.rglob("*")) if path.suffix in _TYPES and path.name != "types.js"]
    contents = {path.relative_to(FOLDER): path.read_bytes() for path in paths}
    return {path.as_posix(): File(one, _TYPES[path.suffix], gzip.compress(one)) for path, one in contents.items()}


@cache
def _words(language: str) -> dict[str, str]:
    texts = {text for path in FOLDER.rglob("*.js") for text in marked_texts(path)}
    with messages.using(language):
        return {text: translated(text) for text in sorted(texts) if translated(text) != text}


def page(folder: str, title: str, *, asks_for_a_name: bool) -> File:
    """It names its files by relative paths, since a tunnel may have put the table under a path."""
    base = html.escape(folder)
    links = [
        f'<link rel="{"stylesheet" if name.endswith(".css") else "modulepreload"}" href="{base}/{name}">'
        for name in static_files()
    ]
    start = {"words": _words(messages.current()), "title": title, "asks_for_a_name": asks_for_a_name}
    fields = {
        "language": messages.current(),
        "title": html.escape(title),
        "folder": base,
        "links": "\n".join(links),
        "start": inline_json(start),
        "no_script": html.escape(_("This table needs JavaScript.")),
    }
    return File(Template((FOLDER / "page.html").read_text(encoding="utf-8")).substitute(fields).encode(), _HTML)


def wrong_link() -> File:
    """It is the same for every wrong link, and loads nothing, since every file needs a token."""
    reasons = [
        _("Part of it may be missing: it ends in 22 letters and digits."),
        _("It may be from an earlier game, since each new table has new links."),
    ]
    fields = {
        "language": messages.current(),
        "style": _OWN_STYLE,
        "heading": html.escape(_("This link does not open a table")),
        "reasons": "".join(f"<li>{html.escape(reason)}</li>" for reason in reasons),
        "advice": html.escape(_("Ask the host to send it again, or scan its QR code on their screen.")),
    }
    return File(Template((FOLDER / "wrong-link.html").read_text(encoding="utf-8")).substitute(fields).encode(), _HTML)
